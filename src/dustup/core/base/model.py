"""The commands and events that the tables of fields, groups and handouts have in common."""

from typing import Any

from dustup.core.events import Event
from dustup.core.fields.model import FieldRecord
from dustup.core.groups.model import Group, GroupRecord
from dustup.core.handouts.model import Handout, HandoutRecord
from dustup.core.records.commands import add_command, edit_row_command
from dustup.core.records.events import Renaming

TABLES = ("fields", "groups", "handouts")

ADD_COMMANDS = (
    add_command(
        "fields",
        FieldRecord,
        "Say who sees one of the cast's own columns, and whether it is a counter.",
    ),
    add_command("groups", GroupRecord, "Add a group of characters."),
    add_command("handouts", HandoutRecord, "Add a handout."),
)
EDIT_COMMANDS = (
    edit_row_command("fields", FieldRecord, "Change a field. A new `name` renames its column too."),
    edit_row_command("groups", GroupRecord, "Change a group."),
    edit_row_command("handouts", HandoutRecord, "Change a handout. Its printed code stays good."),
)


class Prepared(Event, frozen=True, tag="handouts_prepared"):
    """The rows that the game began with."""

    fields: tuple[FieldRecord, ...] = ()
    groups: tuple[Group, ...] = ()
    handouts: tuple[Handout, ...] = ()


class RowsRenamed(Renaming, frozen=True, tag="handout_rows_renamed"):
    pass


class RowDropped(Event, frozen=True, tag="handout_row_dropped"):
    table: str
    key: str  # a field's folded name, or an id


class Noted(Event, frozen=True, tag="handouts_noted"):
    """Words for the GMs' history alone."""

    text: str
    offer: dict[str, Any] = {}  # the label and command of a button, which makes it news


def noted(change: str, reason: str) -> Noted:
    return Noted(f"{change}. Reason: {reason}" if reason else f"{change}.")
