"""How a thread is laid out for reading: outcomes hold their sums, and bookkeeping is folded."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any

from msgspec import Struct

from dustup.core.history import Told
from dustup.core.names import fold
from dustup.core.views import View
from dustup.games.paranoia.rules.views.types import GmView, PlayerView, PublicView
from dustup.web.story_entries import Line, StoryEntry

_QUOTABLE = {"post", "note", "declaration", "narration"}
_BOOKKEEPING = {"round", "spend", "sheet", "reminder", "gm", "edit"}
_COMPUTER = {"the computer", "friend computer", "computer"}

# Stored entries have only their words to tell these apart.
_OPENING = re.compile(r"Round \d+ opens")
_ONLY_SUMS = re.compile(r"(Open check|Your roll|[^:]*'s roll|The damage to [^:]*): ")
_BEFORE_SUMS = re.compile(r"(?<=[.!]) (?=(?:Your|[^.]*'s) roll: )")


class Block(Struct, frozen=True):
    """One line of the story, or a run of bookkeeping."""

    lines: list[Line]

    @property
    def ids(self) -> list[str]:
        return [id_ for line in self.lines for id_ in (line.entry.told.id, *line.sums)]

    @property
    def gist(self) -> str:
        """What a run's last line says, which is how things stand."""
        told = self.lines[-1].entry.told
        return f"An edit to {told.author}'s words." if told.kind == "edit" else told.text


def is_computer(author: str) -> bool:
    return fold(author) in _COMPUTER


def opens_round(told: Told) -> bool:
    return told.kind == "round" and bool(_OPENING.match(told.text))


def is_quotable(entry: StoryEntry) -> bool:
    """Not where the thread's other readers may lack the original."""
    return entry.told.kind in _QUOTABLE and not (entry.told.undone or entry.withdrawn)


def line_of(entry: StoryEntry) -> Line:
    told = entry.told
    return Line(entry, _BEFORE_SUMS.split(told.text)[0] if told.kind == "roll" else "", {})


def _explains(told: Told, outcome: Told) -> bool:
    together = (told.time, told.undone) == (outcome.time, outcome.undone)
    kinds = told.kind == "roll" and outcome.kind == "result"
    return together and kinds and bool(_ONLY_SUMS.match(told.text))


def _is_bookkeeping(line: Line) -> bool:
    told = line.entry.told
    return told.kind in _BOOKKEEPING and not opens_round(told)


def lines_of(entries: Iterable[StoryEntry]) -> list[Line]:
    lines: list[Line] = []
    for entry in entries:
        if lines and _explains(entry.told, lines[-1].entry.told):
            lines[-1].sums[entry.told.id] = entry.told.text
        else:
            lines.append(line_of(entry))
    return lines


def blocks(entries: Iterable[StoryEntry]) -> Iterator[Block]:
    for folded, run in groupby(lines_of(entries), _is_bookkeeping):
        found = list(run)
        yield from [Block(found)] if folded else (Block([line]) for line in found)


def portraits(view: View) -> dict[str, str]:
    """By name, for the characters whom the reader knows of."""
    if isinstance(view, GmView):
        return {name: each.portrait for name, each in view.characters.items()}
    assert isinstance(view, PlayerView | PublicView)
    return {face.name: face.portrait for face in view.cast}


FILTERS: dict[str, Callable[..., Any]] = {
    each.__name__: each
    for each in (blocks, is_computer, is_quotable, line_of, opens_round, portraits)
}
