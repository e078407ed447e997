"""One field of a record, as a GM types it and reads it."""

import re
from collections.abc import Iterable
from typing import Any, TypeVar, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dustup.core.names import listed
from dustup.core.records.fields import fields_of
from dustup.core.refusal import Refusal
from dustup.games.edge.rules.model.checks import check
from dustup.games.edge.rules.model.scenario import (
    CardRecord,
    EdgeCharacterRecord,
    EdgeScenario,
    HouseRules,
)

S = TypeVar("S", bound=Struct)

_FLAGS = {"yes": True, "true": True, "no": False, "false": False}
_STAND_IN = EdgeCharacterRecord(name="Someone", ov=0, dv=0)
_USUAL_RULES = HouseRules()


def written(value: object) -> str:
    """A value as text, which `edited` reads back."""
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case tuple():
            return "; ".join(value) + ";" if any("," in v for v in value) else ", ".join(value)
        case _:
            return str(value).replace("\r\n", "\n")


def quoted(value: object) -> str:
    text = written(value)
    return f"'{text[:60]}…'" if len(text) > 60 else f"'{text}'" if text else "nothing"


def check_fresh(what: str, current: object, expected: object, same: bool = False) -> None:
    """Refuse an edit that was made from an old page."""
    if expected is not None and not same and written(expected) != written(current):
        message = f"{what} is now {quoted(current)}, not {quoted(expected)}: look again."
        raise Refusal("stale", "", message)


def edited(record: S, owner: str, field: str, value: object, expect: object) -> tuple[S, str]:
    """The record with this field changed, and the change in words."""
    old, what = getattr(record, field), f"{owner} {field}"
    if expect is not None and written(expect) != written(old):
        check_fresh(what, old, expect, same=_read(record, field, expect) == old)
    new = _read(record, field, value)
    return replace(record, **{field: new}), f"{what} goes from {quoted(old)} to {quoted(new)}"


def _read(record: Struct, field: str, value: Any) -> Any:
    kind = fields_of(type(record))[field].type
    text = written(value).strip()
    if kind is str:
        return text
    if kind == tuple[str, ...] and not isinstance(value, tuple):
        # A name can hold a comma, so semicolons and line breaks come first.
        parts = re.split(r"[;\n]" if re.search(r"[;\n]", text) else ",", text)
        return tuple(part.strip() for part in parts if part.strip())
    plain = value if isinstance(value, tuple) else text.lower().removeprefix("+") or None
    try:
        return msgspec.convert(_FLAGS.get(text.lower(), plain), kind, strict=False)
    except msgspec.ValidationError:
        hint = _wanted(kind)
        raise Refusal("bad_value", "", f"{field} cannot be {quoted(value)}: use {hint}.") from None


def _wanted(kind: Any) -> str:
    kinds = (kind, *get_args(kind))
    words = [word for each in kinds for word in get_args(each) if isinstance(word, str)]
    if words:
        return listed(words, "or")
    return "yes or no" if bool in kinds else "a number" if float in kinds else "a whole number"


def check_parts(
    cards: Iterable[CardRecord] = (),
    character: EdgeCharacterRecord = _STAND_IN,
    house_rules: HouseRules = _USUAL_RULES,
) -> None:
    """Hold an edit to a scenario's standard, without reading the rest of the cast."""
    cast = (replace(character, temporary=False),)
    check_whole(
        EdgeScenario(system="edge", house_rules=house_rules, characters=cast, cards=(*cards,))
    )


def check_whole(scenario: EdgeScenario) -> None:
    if problems := check(scenario):
        more = f" And {len(problems) - 10} more." if len(problems) > 10 else ""
        raise Refusal("bad_value", "", " ".join(each.message for each in problems[:10]) + more)
