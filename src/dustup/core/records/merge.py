"""A corrected scenario, merged into a running game.

Each cell is compared three ways: as last imported, as play has left it, and as corrected. What
the GM did not correct stays as play left it, and so does what both have changed.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.records.cells import cells_of, field_of, quoted, with_cell
from dustup.core.scenario import Change, Record

S = TypeVar("S", bound=Struct)
R = TypeVar("R", bound=Record)

Find = Callable[[str], R | None]  # by folded name


class Merge:
    """Gathers `changes`, for the GM to read. Each game adds the `events` that make them."""

    changed = "{owner}'s {cell} goes from {now} to {new}"
    clashed = "{owner}'s {cell} is to be {new}, but is {now} in play, so this is left as it is"

    def __init__(self) -> None:
        self.changes: list[Change] = []
        self.events: list[Event] = []

    def say(self, text: str, *, conflict: bool = False) -> None:
        self.changes.append(Change(text, conflict))

    def record(self, owner: str, base: S | None, live: S, new: S, locked: Container[str] = ()) -> S:
        """With no `base`, play and the file each added this row, so any difference clashes."""
        if new in (base, live):
            return live
        rows = [cells_of(each) for each in (base or new, new, live)]
        # Play may have respelt a rating's name: two spellings would be two cells for one rating.
        spelt = {_key(live, cell): cell for row in rows for cell in row}
        before, after, cells = ({spelt[_key(live, c)]: v for c, v in row.items()} for row in rows)
        for cell in spelt.values():
            was, wanted, now = (_meant(live, cell, row.get(cell)) for row in (before, after, cells))
            if wanted == now or (base and wanted == was):
                continue
            clash = now != was or cell in locked
            words = {"now": quoted(cells.get(cell)), "new": quoted(after.get(cell))}
            text = self.clashed if clash else self.changed
            self.say(text.format(owner=owner, cell=cell, **words), conflict=clash)
            if not clash:
                live = with_cell(live, cell, after.get(cell))
        return live

    def table(self, base: Find[R], live: Find[R], rows: Iterable[R], added: str) -> list[R]:
        """The rows to write, of a table that is kept by name. `added` is like "{} is added"."""
        written = []
        for row in rows:
            if now := live(fold(row.name)):
                row = self.record(now.name, base(fold(row.name)), now, row)
            else:
                self.say(added.format(row.name))
            if row != now:
                written.append(row)
        return written


def match_rows(
    rows: Sequence[R], *finders: Callable[[str], str | None]
) -> tuple[dict[str, R], list[R]]:
    """The rows that are already in the game, by id, and those that are new.

    Each finder gives an id for a folded name, and the first has first pick: so the old name of
    someone who was renamed in play is free, if the file has their new name too.
    """
    ids: dict[str, int] = {}
    for find in finders:
        taken = set(ids.values())
        for index, row in enumerate(rows):
            if index not in taken and (found := find(fold(row.name))):
                ids.setdefault(found, index)
    by_index = {index: found for found, index in ids.items()}
    known = {by_index[index]: rows[index] for index in sorted(by_index)}
    return known, [row for index, row in enumerate(rows) if index not in by_index]


def _key(record: Struct, cell: str) -> str:
    return fold(cell) if field_of(record, cell).holds == "ratings" else cell


def _meant(record: Struct, cell: str, value: Any) -> Any:
    """Names of other rows mean the same in any order and spelling."""
    if not field_of(record, cell).refers:
        return value
    return sorted(map(fold, value)) if isinstance(value, tuple) else fold(value)
