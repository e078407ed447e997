"""Single values, as people type them."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from dustup.core.checks import shown
from dustup.core.names import did_you_mean, fold, listed

_MINUS = str.maketrans(dict.fromkeys("−‐‑‒–—―﹣－", "-"))
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_NUMBER = re.compile(r"([+-]?) ?([0-9]{0,18})(?:[.,]([0-9]{0,20}))?")
_SCIENTIFIC = re.compile(r"[+-]?[0-9]([.,][0-9]{1,20})?[eE][+-][0-9]{1,3}")
_YES = {"yes", "y", "x", "true", "t", "1", "on", "✓", "✔", "☑", "☒", "✅", "×"}
_YES |= {"wahr", "vrai", "verdadero", "vero", "waar", "ja", "oui"}
_NO = {"no", "n", "false", "f", "0", "off", "☐"}
_NO |= {"falsch", "faux", "falso", "onwaar", "nein", "non"}


class Unreadable(ValueError):
    """Its message goes on from "Ada's rating ...": what is wrong, and what to write."""


def _unreadable(value: object, hint: str) -> Unreadable:
    if isinstance(value, list | dict):
        return Unreadable(f"is a {'list' if isinstance(value, list) else 'mapping'}: {hint}")
    return Unreadable(f"is '{shown(value)}': {hint}")


def text(value: object) -> str:
    if isinstance(value, str):
        return value.replace("\r\n", "\n").replace("\r", "\n").replace("\v", "\n").strip()
    if isinstance(value, int | float):
        return str(value).lower()
    raise _unreadable(value, "write text, in quotes if it holds brackets or a colon.")


def name(value: object) -> str:
    if isinstance(value, str) and value.isascii():
        return " ".join(value.split())
    return " ".join(_INVISIBLE.sub("", text(value)).split())


def plain(value: str) -> str:
    """Without typographic dashes, wide digits or the apostrophe that marks a cell as text."""
    if not (value := name(value)).isascii():
        value = unicodedata.normalize("NFKC", value.translate(_MINUS))
    return value.removeprefix("'")


@lru_cache(maxsize=8192)
def key(header: str) -> str:
    """A header or a word as it is matched: case, spaces and punctuation do not count."""
    word = re.sub(r"[\W_]+", "", fold(header[:100]))
    return word.replace("armor", "armour").replace("fense", "fence")


def is_nothing(value: str) -> bool:
    return plain(value).lower().strip("-") in ("", "none", "(none)", "n/a", "nil", "nothing")


def number(value: object, *, decimals: bool = True) -> int | float:
    if isinstance(value, str):
        value = _typed_number(value, decimals)
    if isinstance(value, float) and math.isfinite(value):
        return int(value) if value.is_integer() else value
    if isinstance(value, int) and not isinstance(value, bool):
        return value
    raise _unreadable(value, "write a number, such as 3.")


def _typed_number(typed: str, decimals: bool) -> object:
    digits = plain(typed)
    if _SCIENTIFIC.fullmatch(digits):
        return float(digits.replace(",", "."))
    if not (match := _NUMBER.fullmatch(digits)) or not (match[2] or match[3]):
        return typed
    sign, units, fraction = match.groups("")
    if len(fraction) == 3 and 0 < len(units) <= 3 and units[0] != "0":
        if int(fraction) and not decimals:
            raise _unreadable(typed, f"if that is thousands, write {sign}{units}{fraction}.")
        small = f"{units}.{fraction}0" if int(fraction) else units
        hint = f"write {sign}{units}{fraction} or {sign}{small}."
        raise _unreadable(typed, f"that could be thousands or decimals, so {hint}")
    return float(f"{sign}{units}.{fraction}") if fraction else int(sign + units)


def whole(value: object) -> int:
    if isinstance(found := number(value, decimals=False), float):
        raise _unreadable(value, "write a whole number.")
    return found


def flag(value: object) -> bool:
    word = fold(str(value)).replace("\ufe0f", "") if isinstance(value, str | int) else ""
    if (word := re.sub(r"^([01])[.,]0+$", r"\1", word)) in _YES | _NO:
        return word in _YES
    raise _unreadable(value, "write yes or no.")


def choice(value: object, choices: Sequence[str], synonyms: Iterable[tuple[str, str]] = ()) -> str:
    word = fold(name(value))
    for form in (word, word.removesuffix("s"), re.sub("[ -]", "_", word)):
        if (found := dict(synonyms).get(form, form)) in choices:
            return choices[choices.index(found)]  # the same object, which a default is known by
    hint = did_you_mean(word[:50], choices) or f"write {listed(choices, 'or')}."
    raise _unreadable(value, hint)
