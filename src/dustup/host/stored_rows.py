"""A stored game's log, read a part at a time."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from math import inf
from typing import Any

import msgspec

from dustup.core.events import Event
from dustup.core.system import System, Systems
from dustup.engine.log import Row, row_decoder
from dustup.engine.reading import Log, Past, tags
from dustup.errors import BadInput
from dustup.store.records import GameRecord
from dustup.store.transaction import Transaction

CHUNK = 256  # rows
SEARCHED = 0.05  # the cost of a row that the database only looks through, over one that is read


class Unreadable(BadInput):
    """A stored game is damaged, or comes from a newer release."""


class TooLong(Exception):
    """This would read more of the log than is allowed."""


def system_of(systems: Systems, record: GameRecord) -> System:
    if record.system not in systems:
        cause = f"this release of dustup has no rules called {record.system!r}"
        raise Unreadable(f"Game {record.id}: {cause}. Upgrade dustup.")
    return systems[record.system]


@cache
def _old_tags(system: System) -> list[str]:
    """A row with an old kind of event can mean anything."""
    return tags(*(kind for kind in system.events if kind.upcast is not Event.upcast))


class StoredRows(Past):
    def __init__(
        self, systems: Systems, reading: Callable[[], AbstractContextManager[Transaction]]
    ) -> None:
        self.allowance = inf  # the rows that may still be read
        self._systems, self._reading = systems, reading

    @classmethod
    def within(cls, systems: Systems, tx: Transaction) -> "StoredRows":
        return cls(systems, lambda: nullcontext(tx))

    def read(
        self, after: int, until: int, holding: Sequence[str] = (), shape: type = Row
    ) -> Iterator[Any]:
        """Raises `Unreadable`, and `TooLong` before the first row."""
        self.allowance -= (until - after) * (SEARCHED if holding else 1)
        if self.allowance < 0:
            raise TooLong
        stride = until - after if holding else CHUNK
        for start in range(after, until, stride):
            yield from self._part(start, min(start + stride, until), holding, shape)

    def _part(self, after: int, until: int, holding: Sequence[str], shape: type) -> Iterator[Any]:
        with self._reading() as tx:
            game, system = tx.game, system_of(self._systems, tx.record)
            words = (*holding, *_old_tags(system)) if holding else ()
            bodies = tx.rows(after, until, [msgspec.json.encode(word) for word in words])
        if not holding and len(bodies) != until - after:
            raise Unreadable(f"Game {game}: rows are missing from its log. Restore a backup.")
        try:
            yield from map(row_decoder(system, shape).decode, bodies)
        except (msgspec.DecodeError, UnicodeError, TypeError) as error:
            cause = f"its log is damaged, or a newer release wrote it ({error})"
            cause += ". The operator can restore a sound copy"
            raise Unreadable(f"Game {game}: {cause}.") from None


def stored_log(systems: Systems, tx: Transaction) -> Log:
    return Log(StoredRows.within(systems, tx), tx.record.head)
