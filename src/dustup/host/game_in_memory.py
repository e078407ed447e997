"""One stored game as it stands on disk, and what each seat may see of it."""

from collections.abc import Iterator, Sequence, Set
from contextlib import contextmanager

from dustup.core.events import Event
from dustup.core.history import EVERYONE, Told
from dustup.core.views import View
from dustup.engine.game import RECENT, Engine
from dustup.engine.log import Item, Row
from dustup.host import loading
from dustup.host.replaying import Replayed, replay_if_long
from dustup.host.runtime import Runtime
from dustup.host.stored_rows import StoredRows
from dustup.host.watches import Watch, Watches, has_left, reader_for
from dustup.store import StoreDown, news, pictures, transaction, uptime
from dustup.store.failures import as_store_down
from dustup.store.records import Query, Reader, Seat
from dustup.store.transaction import Transaction


class Unseated(Exception):
    """The seat was revoked, or its character is no longer in the game."""


class GameInMemory:
    """It only reads. `LoadedGame` adds all that writes."""

    def __init__(self, runtime: Runtime, game: str) -> None:
        self.runtime = runtime
        self.systems = runtime.systems
        self.store = runtime.store
        self.id = game
        self.seats: dict[str, Seat] = {}
        self.pictures: dict[str, pictures.Listed] = {}
        self.watches = Watches()
        self.version = (0, -1)  # the stored head and seating that memory stands at
        self._engine: Engine | None = None
        self._tx: Transaction | None = None
        self._past = StoredRows(self.systems, self._reading)
        self._snapshot_at = 0  # the last row in the stored snapshot
        self._restores = 0
        self.uncrossed = False  # whether a large undo may have history left to cross out
        self._failed_timers: set[str] = set()  # passed over until the next undo

    @property
    def engine(self) -> Engine:
        if self._engine is None:
            raise StoreDown("the game must be read again")
        return self._engine

    def publish(self, most: int | None = None) -> Set[Watch]:
        """The watches whose view has changed, or that are over."""
        if self._engine is None:
            return set()
        return self.watches.publish(self._engine, self._told, most)

    def is_behind(self) -> bool:
        """Whether `publish` has left views that it could make now."""
        return self._engine is not None and self.watches.is_behind()

    def seat(self, seat: str) -> Seat:
        found, engine = self.seats.get(seat), self.engine
        if found is None or found.revoked or has_left(engine, found):
            raise Unseated
        return found

    def reader(self, seat: str) -> Reader:
        return reader_for(self.engine, self.seat(seat))

    def view(self, seat: str) -> View:
        found, reader = self.seat(seat), self.reader(seat)
        view = self.engine.view(found.viewer)
        if (recent := self.watches.history(seat, reader)) is None:
            with self.store.read(self.id) as tx:
                recent = self._recent(tx, reader)
        view.history = recent
        return view

    def watch(self, seat: str, *, as_json: bool = True) -> Watch:
        return self.watches.open(self.seat(seat), self.engine, self._told, as_json=as_json)

    def news(self, seat: str) -> list[Told]:
        reader = self.reader(seat)
        with self.store.read(self.id) as tx:
            waiting = news.waiting(tx, self.seats[seat], reader, self.version[0])
        self.watches.set_news(seat, waiting)  # another process may have taken a dismissal
        return waiting

    def _told(self, seat: Seat, reader: Reader) -> tuple[list[Told], list[Told]]:
        with self.store.read(self.id) as tx:
            return self._recent(tx, reader), news.waiting(tx, seat, reader, self.version[0])

    def _recent(self, tx: Transaction, reader: Reader) -> list[Told]:
        return tx.history(reader, Query(limit=RECENT), self.version[0])

    @contextmanager
    def _reading(self) -> Iterator[Transaction]:
        if self._tx:
            with as_store_down():
                yield self._tx
        else:
            with self.store.read(self.id) as tx:
                yield tx

    def _forget(self) -> None:
        """Memory may not match the disk. Nothing is shown until the game is read again."""
        self._engine, self.version = None, (0, -1)

    def _read(self) -> None:
        try:
            replayed = None if self._engine else replay_if_long(self.systems, self.store, self.id)
            with self.store.read(self.id) as self._tx:
                self._catch_up(self._tx, replayed)
        except BaseException:
            self._forget()
            raise
        finally:
            self._tx = None

    def _catch_up(self, tx: Transaction, replayed: Replayed | None = None) -> None:
        record, (head, seating) = tx.record, self.version
        if self._engine is None or record.head < head or record.restores != self._restores:
            self._restores = record.restores
            made = replayed.snapshot if replayed and replayed.restores == record.restores else b""
            self._engine = engine = loading.start_engine(
                self.systems, tx, self.runtime.dice, self._past, made=made
            )
            engine.failed_timers = self._failed_timers
            self._snapshot_at = engine.progress.head
            engine.catch_up(record.head)
            self.uncrossed = bool(tx.uncrossed())
            self.watches.touch_all(reread=[EVERYONE])
        elif record.head > head:
            rows = loading.stored_rows(self.systems, tx, head)
            self._engine.fold(rows)
            self._touch(rows, tx.items(head))
        if record.head != head:  # a jump of the calendar adds a row to every game
            self.runtime.follow(uptime.jumps(tx.connection))
        if record.seating != seating:
            self.seats = {seat.id: seat for seat in tx.seats()}
            self.watches.reseat(self.seats)
            self.pictures = pictures.catalogue(tx)
        self.version = record.head, record.seating

    def _touch(self, rows: Sequence[Row[Event]], items: Sequence[Item]) -> None:
        self.watches.touch({key for row in rows for key in row.writes}, items)
        if fixed := [row for row in rows if row.kind == "fixed"]:
            self.uncrossed |= sum(len(row.voids) for row in fixed) > transaction.MOST_CROSSED
            # All who read what an undo crosses out are told of it.
            told = {reader for item in items for reader in item.entry.to}
            self.watches.touch_all(reread=told if any(row.voids for row in fixed) else None)
