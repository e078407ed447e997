"""Users' text on its way to the page."""

import html
import re
import unicodedata
from collections.abc import Callable, Container, Iterator, Mapping
from typing import Any

from dustup.errors import BadInput

MOST_NAMED = 30

# Control characters and the byte order mark have no shape.
_SHAPELESS = {code: " " for code in (*range(32), *range(127, 160)) if code != 10} | {0xFEFF: ""}


class Unprintable(BadInput):
    """Names what cannot be printed. The rest can be, with `anyway`."""


class MissingGlyphs(Unprintable):
    """No font has these characters. `places` gives, for each, where it is first used."""

    def __init__(self, places: Mapping[str, str]) -> None:
        messages = [
            f"{place}: no font on this machine has {_describe(letter)}."
            for letter, place in list(places.items())[:MOST_NAMED]
        ]
        if len(places) > MOST_NAMED:
            messages.append("More characters are missing too.")
        super().__init__(*messages)


def _describe(letter: str) -> str:
    shown = f"'{letter}', " if letter.isprintable() else ""
    names = (f"U+{ord(part):04X} {unicodedata.name(part, '(unnamed)')}" for part in letter)
    return shown + " with ".join(names)


def printable(text: str) -> str:
    lines = "\n".join(text.splitlines()).expandtabs(4)  # tabs can nest a list, or lay out code
    return unicodedata.normalize("NFC", lines.translate(_SHAPELESS)).strip()


def rewritten(data: Any, change: Callable[[str], str]) -> Any:
    """Plain data, with every text in it changed."""
    if isinstance(data, str):
        return change(data)
    if isinstance(data, dict):
        return {key: rewritten(value, change) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [rewritten(value, change) for value in data]
    return data


def unusual_letters(data: Any) -> dict[str, str]:
    """Each letter beyond ASCII, and the first place that has it."""
    places: dict[str, str] = {}
    for place, _field, text in texts_of(data):
        shown = html.unescape(text)  # a document can name a letter, as in &hearts;
        if not shown.isascii():
            for letter in _unusual(shown).findall(shown):
                places.setdefault(letter, place)
    return places


def without_letters(text: str, lacking: Container[str]) -> str:
    return _unusual(text).sub(lambda found: "?" if found[0] in lacking else found[0], text)


def _unusual(text: str) -> re.Pattern[str]:
    """A letter counts with its accents, because one font must have them all."""
    marks = "".join(sorted(each for each in set(text) if unicodedata.category(each)[0] == "M"))
    return re.compile(rf".[{marks}]+|[^\0-\x7f]" if marks else r"[^\0-\x7f]")


def texts_of(data: Any, owner: str = "", field: str = "") -> Iterator[tuple[str, str, str]]:
    """Every text in plain data, after its place in words and its key."""
    if isinstance(data, str):
        called = "text" if field == "body" else field
        yield f"In the {called} of {owner or 'the game'}", field, data
    elif isinstance(data, dict):
        if data.get("name"):
            owner = f"{'the card ' if 'kind' in data else ''}'{data['name']}'"
        for key, value in data.items():
            yield from texts_of(value, owner, key)
    elif isinstance(data, list):
        for value in data:
            yield from texts_of(value, owner, field)
