"""A field is declared once, on its record, as `Annotated[its type, Column(...)]`.

Importing, the checks, the commands, their forms, merging and exporting all follow from that.
"""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec

from dustup.core.commands import MAX_NAME, MAX_NUMBER

Holds = Literal[
    "name", "text", "whole", "number", "flag", "choice", "names", "ratings", "texts", "row", "rows"
]

_HOLDS: dict[Any, Holds] = {
    str: "name",
    int: "whole",
    int | float: "number",
    bool: "flag",
    tuple[str, ...]: "names",
    dict[str, int]: "ratings",
    dict[str, str]: "texts",
}


@dataclass(frozen=True, kw_only=True)
class Column:
    """What a field's type and default leave unsaid."""

    label: str = ""  # by default, the field's name as words
    heading: str = ""  # its header in an export; by default, the field's name with a capital
    help: str = ""
    # Other headers that GMs write, with commas between. Those after a "/" are second choices:
    # they count only if the spreadsheet has none from before the "/".
    headers: str = ""
    prose: bool = False  # text of many lines, not one name
    capitals: bool = False  # a code, which is stored in capitals
    lowercase: bool = False
    duration: bool = False  # text that `read_duration` can read
    pronouns: bool = False  # text that `read_pronouns` can read
    synonyms: tuple[tuple[str, str], ...] = ()  # other words for its choices, each with its choice
    words: tuple[tuple[str, str], ...] = ()  # choices that a GM would not say, each with its words
    longest: int = MAX_NAME  # prose can always have MAX_PROSE
    least: int = -MAX_NUMBER
    most: int = MAX_NUMBER
    noun: str = ""  # for messages, where the name reads badly: "Ada's number of clones is 0"
    refers: str = ""  # the table whose rows it names
    # Kinds of name that it shares with other fields, and that get one spelling. A table can be
    # among them, but the names need no row.
    shares: tuple[str, ...] = ()
    verb: str = "holds"  # for messages: "Ada holds 'Crowbar'"
    seen_by: Literal["everyone", "player", "gm"] = "gm"
    editable: bool = True  # False if `edit` leaves it to another command


@dataclass(frozen=True)
class Field(Column):
    """A column, with all that follows from its type."""

    holds: Holds
    required: bool
    choices: tuple[str, ...] = ()
    row: Any = None  # the type of its row or rows
    name: str = ""
    default: Any = None
    type: Any = None
    written: str = ""  # its name in files and commands, which is nearly always `name`

    @property
    def kinds(self) -> tuple[str, ...]:
        """The tables and the other kinds of name that its values come from."""
        return (self.refers, *self.shares) if self.refers else self.shares


@cache
def fields_of(record: type[msgspec.Struct]) -> dict[str, Field]:
    """The required fields come first, then the other short ones, then prose, and `extra` last."""
    fields = sorted(
        map(_field, msgspec.structs.fields(record)),
        key=lambda each: (each.holds == "texts", each.prose, not each.required),
    )
    return {each.name: each for each in fields}


@cache
def tables_of(scenario: type[msgspec.Struct]) -> dict[str, dict[str, Field]]:
    fields = fields_of(scenario)
    return {name: fields_of(field.row) for name, field in fields.items() if field.holds == "rows"}


def noun_of(table: str) -> str:
    """What one row is called, in messages and in the names of commands: "card" for "cards"."""
    return table.removesuffix("ies") + "y" if table.endswith("ies") else table.removesuffix("s")


def _field(info: msgspec.structs.FieldInfo) -> Field:
    kind, column = get_args(info.type) if get_origin(info.type) is Annotated else (info.type, None)
    said = vars(column or Column()).copy()
    said["label"] = said["label"] or info.name.replace("_", " ").capitalize()
    said["heading"] = said["heading"] or info.name.capitalize()
    made = None if info.default_factory is msgspec.NODEFAULT else info.default_factory()
    default = made if info.default is msgspec.NODEFAULT else info.default
    holds, choices, row = _shape(kind)
    return Field(
        "text" if said["prose"] else holds,
        info.required,
        choices,
        row,
        info.name,
        default,
        kind,
        info.encode_name,
        **said,
    )


def _shape(kind: Any) -> tuple[Holds, tuple[str, ...], Any]:
    parts = get_args(kind)
    if type(None) in parts:
        return _shape(parts[0])
    if get_origin(kind) is Literal:
        return "choice", parts, None
    if kind in _HOLDS:
        return _HOLDS[kind], (), None
    return ("rows", (), parts[0]) if get_origin(kind) is tuple else ("row", (), kind)
