"""Carries out the commands that add and edit records, for every table of every game.

A game's `Records` supplies what differs: its checks, its events and its words for the history.
"""

from typing import Any

from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.records import values
from dustup.core.records.commands import Add, Edit, EditCell
from dustup.core.records.fields import noun_of
from dustup.core.records.tables import Records
from dustup.core.refusal import Refusal


def add_or_edit(records: Records[Any], command: Add | Edit) -> list[Event]:
    if isinstance(command, Add):
        return add(records, command)
    return edit(records, command.table, command.row_name, command)


def add(records: Records[Any], command: Add) -> list[Event]:
    name = values.name(getattr(command, "name", ""))
    if records.get(command.table, fold(name)):
        taken = f"The name '{name}' is already taken"
        message = f"{taken}: edit that {noun_of(command.table)}, or choose another name."
        raise Refusal("name_taken", "", message)
    records.add(command, records.editor(command).added(command))
    return records.events


def edit(records: Records[Any], table: str, name: str, command: Edit) -> list[Event]:
    old, editor = records.named(table, name), records.editor(command)
    if isinstance(command, EditCell):
        new, change = editor.edited(old, f"{old.name}'s", command)
    else:
        new, change = editor.with_changes(old, command)
    records.edit(table, old, new)
    return records.report(command, change)
