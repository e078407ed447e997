"""One stored game in memory. It blocks, and is for one thread at a time: see `GameQueue`."""

import logging
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from dustup.core.commands import Pause, Undo
from dustup.core.history import GMS, Entry, Told, as_news
from dustup.core.roles import Role
from dustup.core.views import View
from dustup.engine.game import Engine
from dustup.engine.history import Query, Reader
from dustup.host import answers
from dustup.host.answers import NO_ROOM, Answer, Request
from dustup.host.commands import decide_all
from dustup.host.loading import load_engine, load_new_rows
from dustup.host.picture_steps import pictures_back
from dustup.host.runtime import Runtime
from dustup.host.seats import Unseated, add_seats, has_left, newcomers, reader_for, seated_readers
from dustup.host.watches import Watches
from dustup.notify.addressing import queue_notices
from dustup.store import StoreDown, marks, pictures, uptime
from dustup.store.failures import DiskFull
from dustup.store.records import GameRecord, Relay, Seat, is_printed
from dustup.store.transaction import Transaction

T = TypeVar("T")

AHEAD = 60_000  # milliseconds; more than the clocks of two servers differ by
RETRY = 2_000  # milliseconds before timers that could not be saved are tried again
TIMER_FAILED = (
    "A countdown ran out, and dustup failed to act on it. Play goes on, but a GM must settle "
    "that by hand, or undo the step that began the countdown."
)

logger = logging.getLogger("dustup")


class _Stored(NamedTuple):
    """What the database holds of a game, besides its log."""

    record: GameRecord
    seats: dict[str, Seat]
    pictures: dict[str, pictures.Listed]
    relay: Relay | None


class LoadedGame:
    """It has no `engine` until its first `refresh` or `commit`."""

    engine: Engine

    def __init__(self, runtime: Runtime, game: str) -> None:
        self.runtime, self.store, self.id = runtime, runtime.store, game
        self.record: GameRecord | None = None  # the stored one that memory stands at
        self.seats: dict[str, Seat] = {}
        self.pictures: dict[str, pictures.Listed] = {}
        self.relay: Relay | None = None
        self.watches = Watches()
        self._marks: dict[str, marks.Marks] = {}  # by seat
        self._not_before = 0  # the time of day until which timers wait, after a failed commit

    def commit(self, decide: Callable[[Transaction], T]) -> T:
        """The one way to change a game. `decide` may play on the engine, and write to the store.

        If anything raises, memory goes back to what is on disk, and nobody has seen otherwise.
        """
        self.runtime.catch_up()
        if self.record is None:
            self._read()  # opening takes a while, and other games may want the lock
        try:
            with self.store.lock(self.id) as tx:  # lock
                self._catch_up(tx)  # catch up
                self._keep_time()
                result = decide(tx)  # decide
                self._append(tx)  # append
                stored = self._as_stored(tx)
        except BaseException:  # the commit, at the end of that block, may have failed too
            if self.record and self.engine.progress.head > self.record.head:
                self._forget_rows_after(self.record.head)
            raise
        self._not_before = 0
        self._publish(stored)  # publish
        return result

    def run(self, requests: Sequence[Request]) -> list[Answer]:
        """Decide these commands in order, and commit them together."""

        def decide(tx: Transaction) -> list[Answer]:
            edits = any(each.command.outlasts_practice for each in requests)
            self.engine.printed = edits and is_printed(tx.notes(""))
            return decide_all(self.engine, tx, self.seats, requests, self.now())

        try:
            given = self.commit(decide)
        except StoreDown as error:
            self._report(error)
            urgent = list(filter(self._is_urgent, requests))
            if not isinstance(error, DiskFull):
                return [answers.UNSAVED] * len(requests)
            retried = iter(self.run(urgent) if urgent and self.runtime.reserve.release() else ())
            return [next(retried, NO_ROOM) if each in urgent else NO_ROOM for each in requests]
        if answers.DONE in given and not any(map(self._is_urgent, requests)):
            self.runtime.warn_of_full_disk(full=False)
        return given

    def refresh(self) -> None:
        """Catch up with the disk, and fire any timer that is due. Raises `StoreDown`."""
        self._read()
        now = self.runtime.clock()
        if self._not_before > now + RETRY:  # the calendar was set back
            self._not_before = 0
        if now >= self._not_before and self._is_behind_time(now):
            try:
                self.commit(lambda _tx: None)
            except StoreDown as error:  # people can still read what is on disk
                self._report(error)
                self._not_before = now + RETRY
                self._read()
            else:
                self.runtime.warn_of_full_disk(full=False)

    def next_due(self) -> int | None:
        """The time of day at which `refresh` has a timer to fire."""
        due = self.engine.deadline(but_failed=True)
        return None if due is None or self.relay else max(due, self._not_before)

    def now(self) -> int:
        """The time of day for a new row. Call it within `commit`."""
        now = self.runtime.clock()
        if self.relay:  # a command that was typed in time may still be on its way
            self.engine.stop_short(now)
        return now

    def tell_gms(self, text: str, *, as_alert: bool = False) -> None:
        """Log something that happened outside the rules. Call it within `commit`."""
        entry = Entry(text, kind="gm")
        entries = [as_news(entry, [GMS]) if as_alert else entry]
        self.engine.record([], self.now(), kind="fixed", entries=entries)

    def seat(self, seat: str) -> Seat:
        found = self.seats.get(seat)
        if found is None or found.revoked or has_left(self.engine, found):
            raise Unseated
        if newcomers(self.engine, [found]):  # its view would still be the earlier player's
            raise StoreDown("the hand-over has not been saved yet")
        return found

    def reader(self, seat: str) -> Reader:
        return reader_for(self.engine, self.seat(seat))

    def view(self, seat: str) -> View:
        return self.engine.view(self.seat(seat).viewer, self.reader(seat))

    def history(self, reader: Reader, query: Query) -> list[Told]:
        """A search also finds what was signed with a character's former name."""
        if query.search:
            cast = self.engine.system.cast(self.engine.state)
            renamed = tuple((each.name, was) for each in cast for was in each.former_names)
            query = replace(query, former_names=renamed)
        return self.engine.history.find(reader, query)

    def marks(self, seat: Seat) -> marks.Marks:
        if seat.id not in self._marks:
            self._marks[seat.id] = marks.of_seat(self.store, seat)
        return self._marks[seat.id]

    def reread_marks(self, seat: Seat) -> None:
        """After they have moved, or may have been moved on another server."""
        if self._marks.pop(seat.id, None) != self.marks(seat):
            self.watches.touch({seat.id})

    def _read(self) -> None:
        with self.store.read(self.id) as tx:
            self._catch_up(tx)

    def _catch_up(self, tx: Transaction) -> None:
        """Take in what another process has stored, or what a commit that seemed to fail did."""
        known, record = self.record, tx.record
        if known == record:
            return
        self.record = None  # if this fails halfway, the game is opened afresh
        if known is None or known.restores != record.restores or known.head > record.head:
            self.engine, known = load_engine(self.runtime.systems, tx, self.runtime.dice), None
            self.engine.on_failed_timer = self._timer_failed
            self._marks.clear()
        else:
            load_new_rows(self.engine, tx)
        self.runtime.follow(uptime.jumps(tx.connection))  # a jump adds a row to every game
        self.record = known
        self._publish(self._as_stored(tx))

    def _is_behind_time(self, now: int) -> bool:
        """Whether `_keep_time` has anything to log."""
        engine, due, downtime = self.engine, self.next_due(), self.runtime.downtime
        slept = not self.relay and downtime and downtime[-1][1] > engine.progress.clock.wall
        moves_timers = due is not None and (due <= now or (slept and engine.system.downtime_pauses))
        dated_ahead = engine.progress.clock.wall > now + AHEAD
        held = slept and any(engine.holds_handouts(*span) for span in downtime)
        return bool(moves_timers or held or dated_ahead or newcomers(engine, self.seats.values()))

    def _keep_time(self) -> None:
        """Log what has happened by itself since the last row: downtime, and timers."""
        engine, now = self.engine, self.runtime.clock()
        if engine.progress.clock.wall > now + AHEAD:  # as a game that was restored can be
            engine.move_clock(now - engine.progress.clock.wall)
        # First, so that no timer acts on an earlier player's plans.
        for seat in newcomers(engine, self.seats.values()):
            engine.hand_over(seat.character, seat.private_from)
        if self.relay:  # its players go on while the server sleeps
            return
        for since, until in self.runtime.downtime:
            if until <= now:
                engine.sleep(since, until)
        engine.advance(now)

    def _append(self, tx: Transaction) -> None:
        """Store the engine's new rows, with the seats and the notices that they call for."""
        engine, stored = self.engine, tx.record.head
        if engine.progress.head > stored:
            pictures_back(engine, tx, stored)
            tx.append(engine)
            add_seats(tx, engine, engine.log.rows[stored:])
            queue_notices(
                tx, engine, stored, seated_readers(engine, self.seats), self.runtime.clock()
            )

    def _forget_rows_after(self, head: int) -> None:
        engine = self.engine
        if any(item.entry.text == TIMER_FAILED for item in engine.history.after(head)):
            engine.failed_timers.clear()  # so that it fails again, and the GMs are told then
            self.runtime.warnings.report(f"timer {self.id}", "")
        engine.rewind(head)

    def _as_stored(self, tx: Transaction) -> _Stored:
        if self.record and self.record.seating == tx.record.seating:
            return _Stored(tx.record, self.seats, self.pictures, self.relay)
        seats = {seat.id: seat for seat in tx.seats()}
        return _Stored(tx.record, seats, pictures.catalogue(tx), tx.relay())

    def _publish(self, stored: _Stored) -> None:
        """Memory now stands for what is on disk, so mark the open pages that this may change."""
        before, (self.record, self.seats, self.pictures, self.relay) = self.record, stored
        rows = self.engine.log.rows[before.head :] if before else []
        if any(row.voids for row in rows) and not self.engine.failed_timers:
            self.runtime.warnings.report(f"timer {self.id}", "")
        # A fixed row, such as a pause or an undo, does not note which keys it wrote.
        reseated = before is None or before.seating != stored.record.seating
        if reseated or any(row.kind == "fixed" for row in rows):
            self.watches.touch_all()
        elif rows:
            self.watches.touch_rows(rows, self.engine.history.after(rows[0].seq - 1))

    def _timer_failed(self) -> None:
        logger.exception("A timer failed in game %s", self.id)
        if self.runtime.warnings.report(f"timer {self.id}", f"Game {self.id}: {TIMER_FAILED}"):
            self.tell_gms(TIMER_FAILED, as_alert=True)

    def _report(self, error: StoreDown) -> None:
        logger.error("Game %s could not be saved: %s", self.id, error)
        if isinstance(error, DiskFull):
            self.runtime.warn_of_full_disk()

    def _is_urgent(self, request: Request) -> bool:
        """Whether it may use the disk space that is set aside."""
        seat = self.seats.get(request.seat)
        return bool(seat and seat.role is Role.GM and isinstance(request.command, Pause | Undo))
