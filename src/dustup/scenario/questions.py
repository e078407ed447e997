"""What only the GM can say about their files: the encoding, and which columns players may see."""

import re
from collections import Counter
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from dustup.core.checks import shown
from dustup.core.names import fold, listed
from dustup.scenario.decode import OFFERED, UNICODE, decode

_SAMPLES = 6
_PHRASE = re.compile(r'[^,;:|\t\r\n"{}\[\]]+')
_CELL = re.compile(r'[^,;\t\r\n"]+')


class Doubt(NamedTuple):
    """A column or some documents that players would see, but that may be the GM's own."""

    table: str
    field: str
    header: str
    place: str
    effect: str  # of letting players see it
    cells: list[str]

    @property
    def id(self) -> str:
        """An answer about one sheet says nothing of the same header in another."""
        return fold(f"{self.place}: {self.header}")

    def is_shown_in(self, scenario: Any) -> bool:
        """Whether this game has been given the column before."""
        cells = {fold(cell) for cell in self.cells}
        cells |= {fold(piece) for cell in self.cells for piece in _CELL.findall(cell)}
        for row in getattr(scenario, self.table, ()):
            had = getattr(row, self.field, ())
            names = set(map(fold, [had] if isinstance(had, str) else had)) - {""}
            if names & ({fold(self.header)} if isinstance(had, dict) else cells):
                return True
        return False


class Guess(NamedTuple):
    """A file that is not Unicode."""

    name: str
    raw: bytes
    encoding: str


class Choice(NamedTuple):
    encoding: str
    label: str
    sample: str


@dataclass
class Questions:
    """Holds the GM's answers, and collects what there is to ask while the files are read."""

    encoding: str = ""  # of the files that are not Unicode
    for_players: Container[str] | None = None  # the ids of doubts, once the GM has answered
    guesses: list[Guess] = field(default_factory=list)
    doubts: dict[str, Doubt] = field(default_factory=dict)

    def text(self, name: str, raw: bytes, notices: list[str]) -> str:
        text, encoding = decode(name, raw, self.encoding)
        if encoding not in UNICODE:
            self.guesses.append(Guess(name, raw, encoding))
            if not self.encoding:
                notices.append(
                    f"{name}: read as {OFFERED[encoding]}, which gives {_sample([text])}. "
                    "If that looks wrong, save the file as UTF-8."
                )
        return text

    def shows(self, doubt: Doubt, advice: str, notices: list[str]) -> bool:
        """Only if the GM has said so. `advice` is how to say so in the file."""
        self.doubts.setdefault(doubt.id, doubt)
        if self.for_players is None:
            cause = f"'{shown(doubt.header)}' may be your own notes, so only GMs see it"
            notices.append(f"{doubt.place}: {cause}. If it is for players, {advice}.")
        return doubt.id in (self.for_players or ())

    def choices(self) -> list[Choice]:
        """The encodings that can read all those files, with the chosen or likeliest one first."""
        weights: Counter[str] = Counter()
        for each in self.guesses:
            weights[each.encoding] += sum(byte > 127 for byte in each.raw[:100_000])
        found = []
        for encoding in sorted(OFFERED, key=lambda each: -weights[each]) if self.guesses else ():
            with suppress(UnicodeDecodeError):
                texts = [each.raw.decode(encoding) for each in self.guesses]
                found.append(Choice(encoding, OFFERED[encoding], _sample(texts)))
        return found


def _sample(texts: list[str]) -> str:
    """The first cells that depend on the encoding, or the part of a long one that does."""
    cells = (match[0] for text in texts for match in _PHRASE.finditer(text))
    found: dict[str, None] = {}
    for cell in islice((cell for cell in cells if not cell.isascii()), 100):
        at = next(at for at, letter in enumerate(cell) if not letter.isascii())
        start = cell.rfind(" ", 0, max(0, at - 20)) + 1
        found[f"'{shown(cell[max(start, at - 40) :])}'"] = None
    return listed(list(found)[:_SAMPLES]) or "no accents"
