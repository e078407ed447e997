"""The game's own notation: "W3K energy" for a weapon, and "E1" for armour."""

import re
from typing import Any

from dustup.core.checks import shown
from dustup.core.names import fold
from dustup.core.records import values

_TYPES = {"e": "energy", "i": "impact", "b": "bio"}
_FLAGS = {
    "ap": re.compile(r"(?i)\bap\b|\barmou?r[ -]piercing\b"),
    "hardened": re.compile(r"(?i)\bhardened\b"),
}
_DAMAGE = re.compile(r"(?i)([a-z0])[ -]?([0-9]+)[ -]?([a-z])\b(.*)")
_TYPE_FIRST = re.compile(r"(?i)([a-z]+) ?([0-9]+)(?![.,]?[0-9])(.*)")
_RATING_FIRST = re.compile(r"([0-9]+)(?![.,]?[0-9])(.*)")


def expand(table: str, row: dict[str, Any]) -> tuple[str, str] | None:
    """Spreads the shorthand over the row's fields. Gives a field and a message if two disagree."""
    field, flag = ("damage", "ap") if table == "weapons" else ("rating", "hardened")
    text = values.plain(row.get(field, ""))[:200]
    if table == "weapons" and (match := _DAMAGE.fullmatch(text)):
        value, rest = "".join(match.group(1, 2, 3)), match[4]
    elif table == "armour" and (match := _TYPE_FIRST.fullmatch(text)):
        value, rest = match[2], f"{match[1]} {match[3]}"
    elif table == "armour" and (match := _RATING_FIRST.fullmatch(text)):
        value, rest = match[1], match[2]
    else:
        return None
    rest, flagged = _FLAGS[flag].subn("", rest)
    kinds = {_TYPES.get(word, word) for word in re.findall(r"[^\s,;/()\[\]-]+", fold(rest))}
    if len(kinds) > 1 or not all(kind.isalpha() and len(kind) > 1 for kind in kinds):
        return None  # left whole, to be reported as a bad value
    row[field] = value
    given = fold(row.get("type", ""))
    for kind in kinds:
        if given and _TYPES.get(given, given) != kind:
            return (
                field,
                f"'{shown(text)}' says {kind}, but the type is '{shown(given)}': keep one.",
            )
        row["type"] = "" if kind in ("all", "any") else kind
    if flagged and fold(str(row.setdefault(flag, "yes"))) in ("no", "n", "false", "0"):
        return field, f"'{shown(text)}' says {flag}, but its own column says no: keep one."
    return None
