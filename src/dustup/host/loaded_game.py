"""One stored game, in memory. It blocks, and is for one thread at a time: see `GameQueue`."""

import logging
from collections.abc import Sequence

from dustup.core.events import Event
from dustup.core.history import EVERYONE, GMS, Entry, Told, as_news
from dustup.core.refusal import Refusal
from dustup.core.views import View
from dustup.engine.game import RECENT, Engine
from dustup.engine.log import Item, Row, Step
from dustup.engine.recorder import Sender
from dustup.host import answers, loading
from dustup.host.answers import Answer, Request
from dustup.host.runtime import Runtime
from dustup.host.seats import newcomers, seats_wanted
from dustup.host.watches import Watch, Watches, has_left, reader_for
from dustup.notify.addressing import queue_notices
from dustup.store import StoreDown, news
from dustup.store.records import Query, Reader, Receipt, Seat
from dustup.store.transaction import Transaction

SNAPSHOT_EVERY = 2_000  # rows

logger = logging.getLogger("dustup")


class Unseated(Exception):
    """The seat was revoked, or its character is no longer in the game."""


class _Crash(Exception):
    """The rules raised something other than a refusal, on the request at this index."""


class LoadedGame:
    def __init__(self, runtime: Runtime, game: str) -> None:
        self.runtime = runtime
        self.systems = runtime.systems
        self.store = runtime.store
        self.id = game
        self.seats: dict[str, Seat] = {}
        self.watches = Watches()
        self.version = (0, -1)  # the stored head and seating that memory stands at
        self._engine: Engine | None = None
        self._tx: Transaction | None = None
        self._snapshot_at = 0
        self._restores = 0

    @property
    def engine(self) -> Engine:
        if self._engine is None:
            raise StoreDown("the game must be read again")
        return self._engine

    def refresh(self) -> None:
        """Catch up with the disk, and fire any timer that is due. Raises `StoreDown`."""
        self._read()
        deadline = self.engine.deadline()
        due = deadline is not None and (deadline <= self.runtime.clock() or self._slept())
        if due or newcomers(self.engine, self.seats.values()):
            self._commit((), set())

    def _slept(self) -> bool:
        """Whether downtime has put the deadlines off, which views must show at once."""
        engine, downtime = self.engine, self.runtime.downtime
        since_last_row = downtime and downtime[-1][1] > engine.progress.clock.wall
        return bool(engine.system.downtime_pauses and since_last_row)

    def run(self, requests: Sequence[Request]) -> list[Answer]:
        """Decide these commands in order, and commit them together."""
        broken: set[int] = set()
        while True:
            try:
                if self._engine is None:
                    self._read()  # not under the lock, which other games may be waiting for
                return self._commit(requests, broken)
            except StoreDown as error:
                logger.error("Game %s could not be saved: %s", self.id, error)
                return [answers.UNSAVED] * len(requests)
            except _Crash as crash:
                logger.exception("A command failed in game %s", self.id)
                broken.add(crash.args[0])

    def publish(self) -> set[Watch]:
        """The watches whose view has changed, or that are over."""
        return self.watches.publish(self._engine, self._told) if self._engine else set()

    def seat(self, seat: str) -> Seat:
        found, engine = self.seats.get(seat), self.engine
        if found is None or found.revoked or has_left(engine, found):
            raise Unseated
        return found

    def reader(self, seat: str) -> Reader:
        return reader_for(self.engine, self.seat(seat))

    def view(self, seat: str) -> View:
        view = self.engine.view(self.seat(seat).viewer)
        view.history = self._recent(self.reader(seat))
        return view

    def watch(self, seat: str) -> Watch:
        return self.watches.open(self.seat(seat), self.engine, self._told)

    def news(self, seat: str) -> list[Told]:
        reader = self.reader(seat)
        with self.store.read(self.id) as tx:
            waiting = news.waiting(tx, self.seats[seat], reader, self.version[0])
        self.watches.set_news(seat, waiting)  # another process may have taken a dismissal
        return waiting

    def dismiss_news(self, seat: str, through: str) -> None:
        found = self.seat(seat)
        with self.store.lock(self.id) as tx:
            news.dismiss(tx, found, through)
        self.news(seat)

    def alert_gms(self, text: str) -> None:
        """Something that the server has noticed, for their log and their news."""
        self._commit((), set(), as_news(Entry(text, kind="gm"), [GMS]))

    def log_for_gms(self, text: str) -> None:
        """Something that was done outside the rules, such as a change of seats."""
        self._commit((), set(), Entry(text, kind="gm"))

    def _told(self, seat: Seat, reader: Reader) -> tuple[list[Told], list[Told]]:
        with self.store.read(self.id) as tx:
            waiting = news.waiting(tx, seat, reader, self.version[0])
        return self._recent(reader), waiting

    def _recent(self, reader: Reader) -> list[Told]:
        with self.store.read(self.id) as tx:
            return tx.history(reader, Query(limit=RECENT), self.version[0])

    def _past(self) -> list[Row[Event]]:
        if self._tx:
            return loading.stored_rows(self.systems, self._tx)
        with self.store.read(self.id) as tx:
            return loading.stored_rows(self.systems, tx)[: self.version[0]]

    def _forget(self) -> None:
        """Memory may not match the disk. Nothing is shown until the game is read again."""
        self._engine, self.version = None, (0, -1)

    def _read(self) -> None:
        try:
            with self.store.read(self.id) as self._tx:
                self._catch_up(self._tx)
        except BaseException:
            self._forget()
            raise
        finally:
            self._tx = None

    def _catch_up(self, tx: Transaction) -> None:
        record, (head, seating) = tx.record, self.version
        if self._engine is None or record.head < head or record.restores != self._restores:
            self._restores = record.restores
            self._engine = engine = loading.start_engine(
                self.systems, tx, self.runtime.dice, self._past
            )
            self._snapshot_at = engine.progress.head
            engine.fold(loading.stored_outcomes(self.systems, tx, self._snapshot_at))
            self.watches.touch_all(reread=[EVERYONE])
        elif record.head > head:
            rows = loading.stored_rows(self.systems, tx, head)
            self._engine.fold(rows)
            self._touch(rows, tx.items(head))
        if record.seating != seating:
            self.seats = {seat.id: seat for seat in tx.seats()}
            self.watches.reseat(self.seats)
        self.version = record.head, record.seating

    def _touch(self, rows: Sequence[Row[Event]], items: Sequence[Item]) -> None:
        self.watches.touch({key for row in rows for key in row.writes}, items)
        if fixed := [row for row in rows if row.kind == "fixed"]:
            # All who read what an undo crosses out are told of it.
            told = {reader for item in items for reader in item.entry.to}
            self.watches.touch_all(reread=told if any(row.voids for row in fixed) else None)

    def _commit(
        self, requests: Sequence[Request], broken: set[int], *alerts: Entry
    ) -> list[Answer]:
        now = self.runtime.now()
        try:
            with self.store.lock(self.id) as tx:
                self._tx = tx
                self._catch_up(tx)
                engine = self.engine
                for seat in newcomers(engine, self.seats.values()):  # before any timer fires
                    engine.hand_over(seat.character, seat.private_from)
                for since, until in self.runtime.downtime:
                    if until <= now:
                        engine.sleep(since, until)
                engine.advance(now)
                given = self._decide(tx, requests, broken, now)
                if alerts:
                    engine.record([], now, kind="fixed", entries=alerts)
                if steps := engine.take():
                    self._write(tx, steps, now)
        except BaseException:
            self._forget()
            raise
        finally:
            self._tx = None
        self.version = engine.progress.head, tx.record.seating
        if steps:
            self._touch([s.row for s in steps], [item for s in steps for item in s.items])
        return given

    def _decide(
        self, tx: Transaction, requests: Sequence[Request], broken: set[int], now: int
    ) -> list[Answer]:
        keys = [request.receipt_key for request in requests]
        known = tx.receipts([key for key in keys if key])
        given, receipts = [], []
        for index, (request, key) in enumerate(zip(requests, keys, strict=True)):
            seat = self.seats.get(request.seat)
            if seat is None or seat.revoked:
                answer = answers.NO_SEAT
            elif index in broken:
                answer = answers.BROKEN
            elif receipt := known.get(key):
                same = receipt.digest == request.digest
                answer = Answer(receipt.status, receipt.body) if same else answers.KEY_REUSED
            else:
                answer = self._apply(index, request, seat, now)
                if key:
                    known[key] = Receipt(key, request.digest, answer.status, answer.body)
                    receipts.append(known[key])
            given.append(answer)
        tx.keep_receipts(receipts)
        return given

    def _apply(self, index: int, request: Request, seat: Seat, now: int) -> Answer:
        try:
            self.engine.apply(request.command, Sender(seat.viewer, seat.id, seat.name), now)
        except Refusal as refusal:
            return answers.refused(refusal)
        except StoreDown:
            raise
        except Exception as error:
            raise _Crash(index) from error
        return answers.DONE

    def _write(self, tx: Transaction, steps: Sequence[Step], now: int) -> None:
        engine = self.engine
        tx.append(steps, engine.deadline(), engine.state.title.get())
        undone = any(step.row.voids for step in steps)
        if undone or engine.progress.head - self._snapshot_at >= SNAPSHOT_EVERY:
            loading.keep_snapshot(tx, engine)
            self._snapshot_at = engine.progress.head
        cast = engine.system.cast_table + "/"
        if undone or any(key.startswith(cast) for step in steps for key in step.row.writes):
            wanted = seats_wanted(engine, self.id, list(self.seats.values()))
            tx.keep_seats(wanted)
            self.seats.update({seat.id: seat for seat in wanted})
        queue_notices(tx, steps, self._reader_if_seated, now)

    def _reader_if_seated(self, seat: str) -> Reader | None:
        try:
            return self.reader(seat)
        except Unseated:
            return None
