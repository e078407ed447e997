"""A record as a flat row of cells: the unit that a GM edits and a corrected sheet is merged by."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from dustup.core.refusal import Refusal

S = TypeVar("S", bound=Struct)

Cells = dict[str, Any]

_SPREAD = ("skills", "extra")  # these mappings get a cell for each key, such as "skills.Stealth"


def cells_of(record: Struct) -> Cells:
    cells = msgspec.structs.asdict(record)
    for name in _SPREAD:
        cells |= {f"{name}.{key}": value for key, value in cells.pop(name, {}).items()}
    return cells


def record_of(kind: type[S], cells: Mapping[str, Any]) -> S:
    """A cell of None takes its default. Text is read as a number or a flag where one is due."""
    data: dict[str, Any] = {}
    for field, value in cells.items():
        name, dot, key = field.partition(".")
        if value is not None:
            data[name] = {**data.get(name, {}), key: value} if dot else value
    try:
        return msgspec.convert(data, kind, strict=False)
    except msgspec.ValidationError as error:
        cause = str(error).partition(" - at ")[0].replace("`", "")
        raise Refusal("bad_value", "", f"That value does not fit. {cause}: try again.") from None


def shown(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(value)
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value).replace("\r\n", "\n")


def as_text(cells: Cells) -> dict[str, str]:
    return {field: shown(value) for field, value in cells.items()}


def typed(text: str, like: object) -> Any:
    """What a GM typed, for a cell that holds `like` at present."""
    if isinstance(like, tuple):
        return tuple(filter(None, map(str.strip, re.split(r"[,;\n]", text))))
    return text.strip() or None
