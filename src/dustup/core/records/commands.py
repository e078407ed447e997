"""The commands that add and edit records. Their names and fields follow from the tables.

`editing.py` carries them out.
"""

from typing import Annotated, Any, ClassVar, Literal, TypeVar, cast

import msgspec
from msgspec import Meta, Struct

from dustup.core.commands import (
    MAX_LIST,
    MAX_PROSE,
    Command,
    Line,
    Name,
    Names,
    Number,
    Prose,
    Reason,
)
from dustup.core.records.cells import MAPPINGS
from dustup.core.records.fields import Field, fields_of, noun_of, tables_of

C = TypeVar("C", bound=Command)

# Text is read as the field needs it: "3", "yes", "Astral, Robot", or "" for nothing.
Value = bool | int | float | Annotated[str, Meta(max_length=MAX_PROSE)] | Names
Numbers = Annotated[dict[Name, Number], Meta(max_length=MAX_LIST)]
Renames = Annotated[dict[Name, Name], Meta(max_length=10 * MAX_LIST)]

# A field of a command that its record does not have: the name, the type and the default.
Extra = tuple[str, Any, Any]
WITH_REASON: Extra = ("reason", Line, "")


class Correction(Command, frozen=True, kw_only=True):
    """With `expect`, it is refused unless that is the value it replaces."""

    reason: Line = ""
    expect: Value | None = None


class Add(Command, frozen=True, kw_only=True):
    """Spells out a new row, field by field. `add_command` makes these."""

    outlasts_practice = True
    table: ClassVar[str]
    record: ClassVar[type[Struct]]


class Edit(Correction, frozen=True, kw_only=True):
    outlasts_practice = True
    table: ClassVar[str] = ""  # empty where the game's own rule finds what is to be edited

    @property
    def row_name(self) -> str:
        """It is in the field that is named after the table, such as `card`."""
        name: str = getattr(self, noun_of(self.table))
        return name


class EditCell(Edit, frozen=True, kw_only=True):
    """Gives one `field` a new `value`. `expect` is its old value."""

    field: Reason
    value: Value = ""


class EditRow(Edit, frozen=True, kw_only=True):
    """Changes the fields that are given. `expect` is the old row's `version`."""

    expect: Line | None = None


class RemoveRow(Command, frozen=True, kw_only=True):
    outlasts_practice = True
    table: str
    name: Name
    reason: Line = ""


class ReviseScenario(Command, frozen=True, kw_only=True):
    outlasts_practice = True
    scenario: Any
    reason: Line = ""
    renames: Renames = {}  # from a name in the game to the name that the scenario has for it


def table_name(scenario: type[Struct]) -> Any:
    """The type of a command's `table`."""
    return Literal[tuple(tables_of(scenario))]


def editable(record: type[Struct]) -> tuple[str, ...]:
    """The fields that are edited whole."""
    fields = fields_of(record).values()
    return tuple(each.name for each in fields if each.editable and each.holds not in MAPPINGS)


def field_name(record: type[Struct]) -> Any:
    """The type of an edit's `field`, for a command that takes no others."""
    return Literal[editable(record)]


def add_command(table: str, record: type[Struct], doc: str, *extra: Extra) -> type[Add]:
    """Makes `add_card` for the table "cards". `doc` goes into the OpenAPI schema."""
    fields = [
        (each.name, _typed(each)) if each.required else (each.name, _typed(each), each.default)
        for each in _spelt_out(record)
    ]
    return _command(Add, f"add_{noun_of(table)}", table, record, doc, [*fields, *extra])


def edit_cell_command(table: str, record: type[Struct], doc: str, do: str = "") -> type[EditCell]:
    """Makes `edit_card` for the table "cards", unless `do` gives it another name."""
    fields = [(noun_of(table), Name), ("field", field_name(record))]
    return _command(EditCell, do or f"edit_{noun_of(table)}", table, record, doc, fields)


def edit_row_command(table: str, record: type[Struct], doc: str) -> type[EditRow]:
    """Makes `edit_group` for the table "groups"."""
    changes = [(each.name, _changed(each), None) for each in _spelt_out(record) if each.editable]
    fields = [(noun_of(table), Name), *changes]
    doc += " What is left out stays as it is."
    return _command(EditRow, f"edit_{noun_of(table)}", table, record, doc, fields)


def _command(
    base: type[C], do: str, table: str, record: type[Struct], doc: str, fields: list[Any]
) -> type[C]:
    made = msgspec.defstruct(
        do.title().replace("_", ""),
        fields,
        bases=(base,),
        module=record.__module__,  # tells two games' commands apart in the OpenAPI schema
        namespace={"__doc__": doc, "table": table, "record": record},
        tag=do,
        rename={each.name: each.written for each in fields_of(record).values()}.get,
        frozen=True,
        kw_only=True,
    )
    return cast(type[C], made)


def _spelt_out(record: type[Struct]) -> list[Field]:
    """All but `extra`, which holds the GM's own columns."""
    return [each for each in fields_of(record).values() if each.holds != "texts"]


def _changed(field: Field) -> Any:
    """The type of a field that can be left out."""
    if field.holds == "names" and not field.refers:
        return Names | Prose | None  # the list first, so that a form can tick several names
    return _typed(field) | None


def _typed(field: Field) -> Any:
    kinds: dict[str, Any] = {
        "name": Name if field.required or field.default else Line,
        "text": Annotated[str, Meta(max_length=max(field.longest, MAX_PROSE))],
        "whole": Number,
        "flag": bool | Literal["yes", "no"],
        # A box of free text is sent whole, so that it is split as an edit's value is.
        "names": Names if field.refers else Prose | Names,
        "ratings": Numbers,
    }
    kind = kinds.get(field.holds, field.type)
    return kind | None if field.default is None and not field.required else kind
