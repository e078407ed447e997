"""Users' text on its way to the page."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from dustup.errors import BadInput

MOST_NAMED = 30

# Control characters and the byte order mark have no shape.
_SHAPELESS = {code: " " for code in (*range(32), *range(127, 160)) if code != 10} | {0xFEFF: ""}


class MissingGlyphs(BadInput):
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
    return f"{shown}U+{ord(letter):04X} {unicodedata.name(letter, '(unnamed)')}"


def printable(text: str) -> str:
    lines = "\n".join(text.splitlines())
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
    """Each character beyond ASCII, and the first place that has it."""
    places: dict[str, str] = {}
    for place, text in _texts(data, "", ""):
        if not text.isascii():
            for letter in text:
                if not letter.isascii():
                    places.setdefault(letter, place)
    return places


def _texts(data: Any, owner: str, field: str) -> Iterator[tuple[str, str]]:
    if isinstance(data, str):
        yield f"In the {field} of {owner or 'the game'}", data
    elif isinstance(data, dict):
        if data.get("name"):
            owner = f"{'the card ' if 'kind' in data else ''}'{data['name']}'"
        for key, value in data.items():
            yield from _texts(value, owner, key)
    elif isinstance(data, list):
        for value in data:
            yield from _texts(value, owner, field)
