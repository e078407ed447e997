"""A record as a flat row of cells: the unit that a GM reads and edits, and that is merged."""

from collections.abc import Container
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from dustup.core.records.fields import Field, fields_of

S = TypeVar("S", bound=Struct)

Cells = dict[str, Any]

MAPPINGS = ("ratings", "texts")  # these get a cell for each key, such as "skills.Stealth"


def field_of(record: Struct, cell: str) -> Field:
    return fields_of(type(record))[cell.partition(".")[0]]


def spoken(record: Struct, cell: str) -> str:
    """The cell as a GM calls it, where its name is an abbreviation or a programmer's."""
    field = field_of(record, cell)
    if field.holds in MAPPINGS:
        return cell.partition(".")[2] or cell
    if field.label.isupper():
        return field.label
    return (field.noun or cell) if field.label.lower() == cell else f"“{field.label}”"


def in_words(field: Field, value: Any) -> Any:
    """A choice as a GM would say it. Any other value is left as it is."""
    return dict(field.words).get(value, value) if field.words else value


def cells_of(record: Struct) -> Cells:
    cells = {name: getattr(record, name) for name in record.__struct_fields__}
    for name, field in fields_of(type(record)).items():
        if field.holds in MAPPINGS:
            cells |= {f"{name}.{key}": value for key, value in cells.pop(name).items()}
    return cells


def editable_cells(record: Struct) -> Cells:
    cells = cells_of(record).items()
    return {cell: value for cell, value in cells if field_of(record, cell).editable}


def with_cell(record: S, cell: str, value: Any) -> S:
    """None takes a key out of its mapping."""
    name, dot, key = cell.partition(".")
    if dot:
        pairs = getattr(record, name) | {key: value}
        value = {each: held for each, held in pairs.items() if held is not None}
    return replace(record, **{name: value})


def written(value: object) -> str:
    """A value as text, which an edit reads back."""
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case tuple():
            return "; ".join(value) + ";" if any("," in v for v in value) else ", ".join(value)
        case dict():
            return "; ".join(f"{key}: {each}" for key, each in value.items())
        case _:
            return str(value).replace("\r\n", "\n")


def quoted(value: object) -> str:
    text = written(value)
    return f"'{text[:80]}…'" if len(text) > 80 else f"'{text}'" if text else "nothing"


def other_fields(record: Struct, placed: Container[str], *, for_gm: bool) -> dict[str, str]:
    """By label, the fields that this reader may see and that their view has not `placed` itself."""
    return {
        field.label: written(getattr(record, name))
        for name, field in fields_of(type(record)).items()
        if name not in placed and (for_gm or field.seen_by != "gm")
    }
