"""The streams that are open on a game, and which of them a change concerns."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any

from dustup.core.events import Event
from dustup.core.roles import Role
from dustup.core.state import whole_table
from dustup.engine.game import Engine
from dustup.engine.history import Item
from dustup.engine.log import Row
from dustup.host.seats import Unseated
from dustup.store import StoreDown
from dustup.store.records import Seat

STAFF_INTERVAL = 0.25  # seconds between updates of a staff seat's view, which spans the whole game
STAFF_REST = 40  # or this many times what it took to make, in a very large game
DESK_HASTE = 4  # a game's own staff rest this many times less, since players queue for them
FEW = 8  # a change that concerns more streams than this, as an announcement does, can wait
PRESENCE = "presence"  # a watch that reads this key is woken when a player comes or goes
_ANY_ROW = "any row"  # the key by which a GM's watches are woken


class Watch:
    """One open stream. `read` gives what it shows, and is run again when that may have changed."""

    def __init__(self, seat: Seat, read: Callable[[], Any]) -> None:
        self.seat = seat
        self.read = read
        self.latest: Any = None  # it holds only what is on disk
        self.over = False
        self.keys: set[str] = set()  # of the state, of history's readers, and the seat's id
        self.not_before = 0.0
        self.haste = 1 if seat.role in (Role.GM, Role.WALL) else DESK_HASTE


class Watches:
    def __init__(self) -> None:
        self.open: set[Watch] = set()
        self._by_key: defaultdict[str, set[Watch]] = defaultdict(set)
        self._urgent: set[Watch] = set()  # players whom a command concerns directly
        self._waiting: dict[Watch, float] = {}  # the other stale ones, and since when

    def add(self, watch: Watch, engine: Engine) -> None:
        """Raises what its first `read` does."""
        self._update(watch, engine)
        self.open.add(watch)
        self._came_or_went(watch)

    def close(self, watch: Watch) -> None:
        self.open.discard(watch)
        self._urgent.discard(watch)
        self._waiting.pop(watch, None)
        self._index(watch, set())
        watch.over = True
        self._came_or_went(watch)

    @property
    def await_presence(self) -> bool:
        return PRESENCE in self._by_key

    def _came_or_went(self, watch: Watch) -> None:
        if watch.seat.character:
            self.touch([PRESENCE])

    def touch(self, keys: Iterable[str]) -> None:
        for key in keys:
            if watches := self._by_key.get(key):
                self._mark(watches)

    def touch_rows(self, rows: Sequence[Row[Event]], items: Sequence[Item]) -> None:
        writes = {key for row in rows for key in row.writes}
        readers = {reader for item in items for reader in item.entry.to}
        self.touch({_ANY_ROW, *writes, *map(whole_table, writes), *readers})

    def touch_all(self) -> None:
        """Staff pages skip their rest, since a seat may have been revoked."""
        for watch in self.open:
            watch.not_before = 0
        self._mark(self.open)

    def _mark(self, watches: set[Watch]) -> None:
        now = time.monotonic()
        for watch in watches:
            if len(watches) <= FEW and watch.seat.role is Role.PLAYER:
                self._urgent.add(watch)
            else:
                self._waiting.setdefault(watch, now)

    def update(self, engine: Engine, most: int | None = None) -> list[Watch]:
        """Read again for those that were touched. Gives those that have changed, or are over.

        With `most`, only that many follow the urgent ones, so that no tap waits for a whole room.
        """
        now, changed = time.monotonic(), []
        urgent, self._urgent = self._urgent, set()
        overdue = now - STAFF_INTERVAL if urgent and most else now  # steady play starves nobody
        ready = (
            w for w, since in self._waiting.items() if since <= overdue and w.not_before <= now
        )
        for watch in dict.fromkeys([*urgent, *islice(ready, most)]):
            before = watch.latest
            try:
                self._update(watch, engine)
            except StoreDown:
                self._waiting[watch] = watch.not_before = now + 1
            except Unseated:
                self.close(watch)
            except Exception:
                logging.getLogger("dustup").exception("A view failed")
                self.close(watch)
            if watch.over or watch.latest is not before:
                changed.append(watch)
        return changed

    def next_due(self) -> float | None:
        """When `update` has more to do."""
        if any(not watch.not_before for watch in self._waiting):  # no need to go through a crowd
            return 0
        return min((watch.not_before for watch in self._waiting), default=None)

    def _update(self, watch: Watch, engine: Engine) -> None:
        began = time.thread_time()
        engine.state.trace.reset()
        if (latest := watch.read()) != watch.latest:
            watch.latest = latest
        readers, reads = engine.readers(watch.seat.viewer), engine.state.trace.reads
        keys = readers | reads if readers else {_ANY_ROW} | {PRESENCE} & reads
        self._index(watch, {watch.seat.id, *keys})
        self._waiting.pop(watch, None)
        if watch.seat.role is not Role.PLAYER:
            rest = min(2, STAFF_REST * (time.thread_time() - began))
            watch.not_before = time.monotonic() + max(STAFF_INTERVAL, rest) / watch.haste

    def _index(self, watch: Watch, keys: set[str]) -> None:
        for key in watch.keys - keys:
            self._by_key[key].discard(watch)
            if not self._by_key[key]:
                del self._by_key[key]
        for key in keys - watch.keys:
            self._by_key[key].add(watch)
        watch.keys = keys
