"""The GM's commands that add and edit fields, groups and handouts."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from dustup.core.checks import MAX_ROWS
from dustup.core.codes import keyed_id
from dustup.core.commands import MAX_LIST, Command
from dustup.core.events import Event
from dustup.core.handouts import commands as c
from dustup.core.handouts.checks import check_field
from dustup.core.handouts.events import Noted, ValueSet
from dustup.core.handouts.records import FieldRecord, GroupRecord, HandoutRecord, column_of
from dustup.core.handouts.tables import HandoutRecords, check_count
from dustup.core.names import fold
from dustup.core.records import values
from dustup.core.records.cells import contrasted, with_cell
from dustup.core.records.checks import check_record
from dustup.core.records.edit import Editor, check_fresh
from dustup.core.records.fields import fields_of
from dustup.core.refusal import Refusal, UnknownName
from dustup.core.scenario import Record

ADDS: dict[type[Command], tuple[str, type[Record]]] = {
    c.AddField: ("fields", FieldRecord),
    c.AddGroup: ("groups", GroupRecord),
    c.AddHandout: ("handouts", HandoutRecord),
}
EDITS: dict[type[Command], str] = {
    c.EditField: "fields",
    c.EditGroup: "groups",
    c.EditHandout: "handouts",
}


class _Rows:
    def __init__(self, records: HandoutRecords[Any], table: str) -> None:
        self._records, self._table = records, table

    def get(self, key: str) -> Record | None:
        # Only the name is wanted, so the command must not rest on the rest of the sheet.
        state = self._records.state
        if self._table == "groups":
            id_ = state.group_names.get(key)
            return Record(name=state.groups.rows[id_].record.name) if id_ else None
        id_, reads = state.names.get(key), set(state.trace.reads)
        row = Record(name=state.name(id_)) if id_ else None
        state.trace.reads = reads
        return row

    def values(self) -> list[Record]:
        return self._records.rows(self._table)


def version(record: Record) -> str:
    """What an edit's `expect` holds."""
    return keyed_id("", msgspec.json.encode(record))


def _editor(records: HandoutRecords[Any]) -> Editor:
    return Editor({table: _Rows(records, table) for table in ("characters", "groups")}, check_field)


def add(records: HandoutRecords[Any], command: Command) -> Iterator[Event]:
    table, kind = ADDS[type(command)]
    new, noun = _editor(records).added(kind, command), table.removesuffix("s")
    if records.get(table, fold(new.name)):
        message = f"There is already a {noun} called '{new.name}': edit it, or choose another name."
        raise Refusal("name_taken", "", message)
    most = MAX_LIST if table == "fields" else MAX_ROWS
    if len(records.state.tables[table].rows) >= most:
        raise Refusal("too_many", "", f"A game can have {most:,} {table}: remove one first.")
    _check_counter(records, new, new)
    records.write(table, None, new)
    yield Noted(f"Added the {noun} '{new.name}'.")
    yield from records.events


def edit(records: HandoutRecords[Any], command: c.EditRow) -> Iterator[Event]:
    table = EDITS[type(command)]
    noun, old = table.removesuffix("s"), records.get(table, fold(command.row))
    if old is None:
        raise UnknownName(noun, command.row, (row.name for row in records.rows(table)))
    if command.expect not in (None, version(old)):
        message = f"'{old.name}' has been changed since you opened it: look at it again."
        raise Refusal("stale", "", message)
    fields, editor = fields_of(dict(ADDS.values())[table]), _editor(records)
    given = {name: value for name in fields if (value := getattr(command, name, None)) is not None}
    new = editor.checked(editor.cleaned(replace(old, **given)))
    _check_counter(records, old, new)
    if (body := replace(new, name=old.name)) != old:
        records.write(table, old, body)
    if new.name != old.name:
        records.rename(table, {fold(old.name): new.name})
    changes = [
        f"{field.written} goes from {' to '.join(contrasted(was, now))}"
        for name, field in fields.items()
        if (was := getattr(old, name)) != (now := getattr(new, name))
    ]
    reason = f" Reason: {command.reason}" if command.reason else ""
    yield Noted(f"The {noun} '{old.name}': {'; '.join(changes) or 'nothing changes'}.{reason}")
    yield from records.events


def set_field(records: HandoutRecords[Any], character: str, command: c.SetField) -> Iterator[Event]:
    old = records.get("characters", fold(records.state.name(character)))
    field = records.get("fields", fold(command.field))
    column = column_of(old.extra, field.name if field else values.name(command.field))
    was, now = old.extra.get(column, ""), values.text(command.value)
    check_fresh(f"{old.name}'s {column}", was, command.expect)
    new = with_cell(old, f"extra.{column}", now or None)
    Editor({}).refuse(list(check_record((), new)))
    records.edit("characters", old, new)
    reason = f" Reason: {command.reason}" if command.reason else ""
    yield Noted(f"{old.name}'s {column} goes from {' to '.join(contrasted(was, now))}.{reason}")
    yield from records.events
    if now != was:
        yield ValueSet(character, column)


def _check_counter(records: HandoutRecords[Any], old: Record, new: Record) -> None:
    """A column becomes a counter only if everyone has a whole number in it, or nothing."""
    if isinstance(new, FieldRecord) and new.counter and (old is new or not old.counter):  # type: ignore[attr-defined]
        trace = records.state.trace
        reads = set(trace.reads)  # a later change to a sheet can be undone without this
        for row in records.rows("characters"):
            check_count(row, old.name, row.extra.get(column_of(row.extra, old.name), ""))
        trace.reads = reads
