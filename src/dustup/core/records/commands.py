"""The shapes of the commands that add and edit records."""

from typing import Annotated, Any, Literal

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
from dustup.core.records.fields import Field, fields_of, tables_of

# Text is read as the field needs it: "3", "yes", "Astral, Robot", or "" for nothing.
Value = bool | int | float | Annotated[str, Meta(max_length=MAX_PROSE)] | Names
Numbers = Annotated[dict[Name, Number], Meta(max_length=MAX_LIST)]
Renames = Annotated[dict[Name, Name], Meta(max_length=10 * MAX_LIST)]


class Correction(Command, frozen=True, kw_only=True):
    """With `expect`, it is refused unless that is the value it replaces."""

    reason: Line = ""
    expect: Value | None = None


class EditField(Correction, frozen=True, kw_only=True):
    outlasts_practice = True
    field: Reason
    value: Value = ""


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


def adding(record: type[Struct]) -> Any:
    """The base of a command that spells out a new record, field by field."""
    fields: list[Any] = [
        (each.name, _typed(each), *([] if each.required else [each.default]))
        for each in fields_of(record).values()
        if each.holds != "texts"
    ]
    return msgspec.defstruct(
        f"Add{record.__name__}",
        fields,
        bases=(Command,),
        namespace={"outlasts_practice": True},
        rename={each.name: each.written for each in fields_of(record).values()}.get,
        frozen=True,
        kw_only=True,
    )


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
