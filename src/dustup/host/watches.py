"""The seats that are looking at a game, and which of them a change concerns."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence, Set
from itertools import islice

import msgspec

from dustup.core.history import WITHDRAWAL, Entry, Told
from dustup.core.roles import Role
from dustup.core.stages.rules import revealed_readers
from dustup.core.state import whole_table
from dustup.core.views import View
from dustup.engine.game import RECENT, Engine, may_read
from dustup.engine.log import Item
from dustup.store import StoreDown, news
from dustup.store.records import Reader, Seat

WIDE_INTERVAL = 0.25  # seconds between updates of a view that spans the whole game
WIDE_REST = 40  # or this many times what it took to make, in a very large game
FEW = 8  # a change to what more seats than this have read is for the crowd, and can wait
MOST_AT_ONCE = 64  # and so can a commit that concerns more seats than this, each in its own way
_GM = "gm"  # stands in the index for the reader keys that a GM does not need

Recent = Callable[[Seat, Reader], tuple[list[Told], list[Told]]]  # the latest history, and news


def has_left(engine: Engine, seat: Seat) -> bool:
    """Whether the seat's character is gone, as when their arrival was undone."""
    return bool(seat.character) and engine.system.playing(engine.state, seat.character) is None


def reader_for(engine: Engine, seat: Seat) -> Reader:
    revealed = revealed_readers(engine.state) - {seat.character}
    return Reader(engine.readers(seat.viewer), seat.private_from, seat.shared, revealed)


def _is_news(entry: Entry, reader: Reader) -> bool:
    return not news.keys_of(reader).isdisjoint(entry.to)


class Watch:
    """One seat's latest view, shared by all its streams. It holds only what is on disk."""

    __slots__ = (
        "as_json",
        "history",
        "keys",
        "latest",
        "news",
        "not_before",
        "over",
        "reader",
        "seat",
    )

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.reader: Reader | None = None  # None when `history` must be read again
        self.history: list[Told] = []
        self.news: list[Told] = []
        self.keys: set[str] = set()
        self.as_json = False  # pages do without, and a GM's view can come to megabytes
        self.latest: tuple[View, bytes] = (View(), b"")  # a new tuple for each change
        self.not_before = 0.0
        self.over = False


class Watches:
    """Dictionaries stand for sets here, where the order matters."""

    def __init__(self) -> None:
        self.by_seat: dict[str, Watch] = {}
        self._by_key: defaultdict[str, set[Watch]] = defaultdict(set)
        self._stale: dict[Watch, None] = {}
        self._urgent: set[Watch] = set()  # those of the stale that go first
        self._changed: dict[Watch, None] = {}

    def open(self, seat: Seat, engine: Engine, recent: Recent, *, as_json: bool) -> Watch:
        watch = self.by_seat.get(seat.id) or Watch(seat)
        watch.as_json |= as_json
        if watch.reader is None or watch in self._stale or (as_json and not watch.latest[1]):
            self._look(watch, engine, recent)
        self.by_seat[seat.id] = watch
        return watch

    def close(self, watch: Watch) -> None:
        if self.by_seat.get(watch.seat.id) is watch:
            del self.by_seat[watch.seat.id]
        self._index(watch, set())
        self._settle(watch)
        self._changed[watch] = None
        watch.over = True

    def reseat(self, seats: dict[str, Seat]) -> None:
        for watch in list(self.by_seat.values()):
            seat = seats.get(watch.seat.id)
            if seat is None or seat.revoked:
                self.close(watch)
            elif seat != watch.seat:
                watch.seat = seat
                self._stale[watch] = None

    def touch(self, writes: Set[str], items: Sequence[Item]) -> None:
        index = self._by_key
        keys = {_GM, *writes, *map(whole_table, writes)}
        touched = [index[key] for key in keys if key in index]
        for item in items:
            readers = [index[key] for key in (_GM, *item.entry.to) if key in index]
            touched += readers
            wordings: dict[bool, Told] = {}
            for watch in set().union(*readers):
                if watch.reader and may_read(watch.reader.keys, item.entry):
                    gm = watch.reader.keys is None
                    told = wordings[gm] = wordings.get(gm) or item.told(gm=gm)
                    watch.history = [*watch.history[1 - RECENT :], told]
                    if _is_news(item.entry, watch.reader) and len(watch.news) < news.MOST:
                        watch.news = [*watch.news, told]
                    if told.kind == WITHDRAWAL or (told.ref and watch.reader.private_from):
                        watch.reader = None  # it turns on older entries, so the store decides
        self._stale |= dict.fromkeys(set().union(*touched))
        concerned = set().union(*(each for each in touched if len(each) <= FEW))
        if len(concerned) <= MOST_AT_ONCE:
            self._urgent |= concerned

    def history(self, seat: str, reader: Reader) -> list[Told] | None:
        """The seat's latest history, if an open page has kept it up to date."""
        watch = self.by_seat.get(seat)
        return watch.history if watch and watch.reader == reader else None

    def set_news(self, seat: str, waiting: list[Told]) -> None:
        """A dismissal changes a seat's pages, though not its view."""
        if (watch := self.by_seat.get(seat)) and watch.news != waiting:
            view, encoded = watch.latest
            watch.news, watch.latest = waiting, (view, encoded)
            self._changed[watch] = None

    def touch_all(self, *, reread: Iterable[str] | None = None) -> None:
        """With `reread`, the GMs and those readers get their history from the disk again."""
        self._stale |= dict.fromkeys(self.by_seat.values())
        for key in () if reread is None else (_GM, *reread):
            for watch in self._by_key.get(key, ()):
                watch.reader = None

    def publish(self, engine: Engine, recent: Recent, most: int | None = None) -> Set[Watch]:
        """Look again for the seats that may see a change, and give those that do.

        Only `most` of a crowd follow the seats that a command concerns, so that no
        command waits for a whole crowd. Call it again for as long as `is_behind`.
        """
        now = time.monotonic()
        first = [watch for watch in self._urgent if watch.not_before <= now]
        crowd = (w for w in self._stale if w.not_before <= now and w not in self._urgent)
        for watch in [*first, *islice(crowd, most)]:
            try:
                self._look(watch, engine, recent)
            except StoreDown:
                watch.not_before = now + 1
            except Exception:
                logging.getLogger("dustup").exception("A view failed")
                self.close(watch)
        changed, self._changed = self._changed, {}
        return changed.keys()

    def is_behind(self) -> bool:
        now = time.monotonic()
        return any(watch.not_before <= now for watch in self._stale)

    def next_due(self) -> float | None:
        """When a view that was put off should be looked at."""
        return min((watch.not_before for watch in self._stale), default=None)

    def _look(self, watch: Watch, engine: Engine, recent: Recent) -> None:
        seat, wide = watch.seat, watch.seat.role is not Role.PLAYER
        began = time.thread_time() if wide else 0
        if has_left(engine, seat):
            self.close(watch)
            return
        view = engine.view(seat.viewer)
        reader = reader_for(engine, seat)
        if reader != watch.reader:
            (watch.history, watch.news), watch.reader = recent(seat, reader), reader
        self._index(watch, engine.state.trace.reads | (reader.keys or {_GM}))
        self._settle(watch)
        view.history = watch.history
        encoded = msgspec.json.encode(view) if watch.as_json else b""
        if encoded != watch.latest[1] if watch.as_json else view != watch.latest[0]:
            watch.latest = view, encoded
            self._changed[watch] = None
        if wide:
            rest = min(2, WIDE_REST * (time.thread_time() - began))
            watch.not_before = time.monotonic() + max(WIDE_INTERVAL, rest)

    def _settle(self, watch: Watch) -> None:
        self._stale.pop(watch, None)
        self._urgent.discard(watch)

    def _index(self, watch: Watch, keys: set[str]) -> None:
        if keys == watch.keys:
            return
        for key in watch.keys - keys:
            self._by_key[key].discard(watch)
            if not self._by_key[key]:
                del self._by_key[key]
        for key in keys - watch.keys:
            self._by_key[key].add(watch)
        watch.keys = keys
