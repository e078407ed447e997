"""The GM's command that writes in one character's column."""

from collections.abc import Iterator
from typing import Any

from dustup.core.base.model import noted
from dustup.core.events import Event
from dustup.core.fields.model import SetField, column_of
from dustup.core.names import fold
from dustup.core.records import values
from dustup.core.records.cells import with_cell
from dustup.core.records.checks import check_record
from dustup.core.records.differences import contrasted
from dustup.core.records.editor import Editor, check_fresh
from dustup.core.records.tables import Records


def set_field(records: Records[Any], character: str, command: SetField) -> Iterator[Event]:
    old = records.get("characters", fold(records.state.name(character)))
    field = records.get("fields", fold(command.field))
    column = column_of(old.extra, field.name if field else values.name(command.field))
    was, now = old.extra.get(column, ""), values.text(command.value)
    check_fresh(f"{old.name}'s {column}", was, command.expect)
    new = with_cell(old, f"extra.{column}", now or None)
    Editor({}).refuse(list(check_record((), new)))
    records.edit("characters", old, new)
    change = f"{old.name}'s {column} goes from {' to '.join(contrasted(was, now))}"
    yield noted(change, command.reason)
    yield from records.events
