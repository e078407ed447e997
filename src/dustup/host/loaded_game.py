"""A game that takes commands. It blocks, and is for one thread at a time: see `GameQueue`."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from math import inf

from dustup.core.commands import Pause, Undo
from dustup.core.history import EVERYONE, GMS, Entry, as_news
from dustup.core.records.commands import ReviseScenario
from dustup.core.refusal import Refusal
from dustup.core.roles import Role
from dustup.engine.game import TimerFailed
from dustup.engine.log import Step
from dustup.engine.recorder import Sender
from dustup.host import answers, loading
from dustup.host.answers import Answer, Request
from dustup.host.game_in_memory import GameInMemory, Unseated
from dustup.host.runtime import Runtime
from dustup.host.seats import newcomers, seats_wanted
from dustup.host.stored_rows import TooLong
from dustup.notify.addressing import queue_notices
from dustup.store import StoreDown, news, sqlite
from dustup.store.failures import Busy, DiskFull
from dustup.store.large.settling import Paced
from dustup.store.records import Reader, Receipt, Seat
from dustup.store.transaction import NewRows, Transaction, new_rows

SNAPSHOT_EVERY = 2_000  # rows
READ_UNDER_LOCK = 300  # rows; a batch that needs more of the log is decided before it locks
TRIES_BEFORE_LOCK = 3  # then it keeps the lock throughout, or a busy server could starve it
AHEAD = 60_000  # milliseconds; more than the clocks of two servers differ by
RETRY = 2_000  # milliseconds
SOON = 20  # milliseconds
TIMER_FAILED = (
    "A countdown ran out, and dustup failed to act on it. Play goes on, but a GM must settle "
    "that by hand, or undo the step that began the countdown."
)

logger = logging.getLogger("dustup")


class _Crash(Exception):
    """The rules raised something other than a refusal, on the request at this index."""


class _Overtaken(Exception):
    """Another process wrote while a batch was being decided."""


class LoadedGame(GameInMemory):
    def __init__(self, runtime: Runtime, game: str) -> None:
        super().__init__(runtime, game)
        self._not_before = 0  # after a failed commit, timers wait for this time of day
        self._lag = loading.LAG

    def seat(self, seat: str) -> Seat:
        found = super().seat(seat)
        if newcomers(self.engine, [found]):  # its view would still be the earlier player's
            raise Busy("the hand-over has not been saved yet")
        return found

    def refresh(self) -> None:
        """Catch up with the disk, and fire any timer that is due. Raises `StoreDown`."""
        self._read()
        due, now = self.next_due(), self.runtime.clock()
        overdue = due is not None and (due <= now or self._slept())
        overdue |= self._dated_ahead(now)
        if self._not_before > now + RETRY:  # the calendar was set back
            self._not_before = 0
        if now >= self._not_before and (overdue or newcomers(self.engine, self.seats.values())):
            try:
                self._commit((), {})
            except Busy:
                self._not_before = now + SOON
            except StoreDown as error:  # people can still read what is on disk
                self._failed(error)
                self._not_before = now + RETRY
                self._read()
        self._finish_crossing_out()

    def _finish_crossing_out(self) -> None:
        """In short commits, so that other games get in between. What fails is left for later."""
        if not self.uncrossed:
            return
        with suppress(StoreDown, loading.Unreadable):
            with self.store.read(self.id) as tx:
                span = tx.uncrossed()
            voids = sorted(self.engine.reading.voids(span[0])) if span else []
            write = Paced(self.store.database)
            while span:
                with write() as connection:
                    tx = Transaction(connection, self.id, lock=True)
                    if span := tx.uncrossed():
                        if span[1] > self.version[0] or tx.record.restores != self._restores:
                            return  # memory must catch up first
                        tx.cross_out_more(voids)
            self.uncrossed = False
            self.watches.touch_all(reread=[EVERYONE])

    def next_due(self) -> int | None:
        """The time of day at which `refresh` has a timer to fire."""
        due = self.engine.deadline(but_failed=True)
        return None if due is None else max(due, self._not_before)

    def _failed(self, error: StoreDown) -> None:
        logger.error("Game %s could not be saved: %s", self.id, error)
        if isinstance(error, DiskFull):
            self.runtime.warn_of_full_disk()

    def _dated_ahead(self, now: int) -> bool:
        """Whether it was last played by a calendar that was ahead, as a restored game can be."""
        return self.engine.progress.clock.wall > now + AHEAD

    def _slept(self) -> bool:
        """Whether downtime has put the deadlines off, which views must show at once."""
        engine, downtime = self.engine, self.runtime.downtime
        since_last_row = downtime and downtime[-1][1] > engine.progress.clock.wall
        return bool(engine.system.downtime_pauses and since_last_row)

    def run(self, requests: Sequence[Request]) -> list[Answer]:
        """Decide these commands in order, and commit them together."""
        given: dict[int, Answer] = {}  # by index, to those that are left out
        while True:
            try:
                answered = self._commit(requests, given)
                self._finish_crossing_out()
                return answered
            except Busy:
                raise
            except StoreDown as error:
                self._failed(error)
                others = [n for n, request in enumerate(requests) if not self._is_urgent(request)]
                urgent = isinstance(error, DiskFull) and len(others) < len(requests)
                if not (urgent and self.runtime.reserve.release()):
                    return [answers.UNSAVED] * len(requests)
                given |= dict.fromkeys(others, answers.UNSAVED)
            except _Crash as crash:
                logger.exception("A command failed in game %s", self.id)
                given[crash.args[0]] = answers.BROKEN

    def _is_urgent(self, request: Request) -> bool:
        """Whether it may use the disk space that is set aside."""
        seat = self.seats.get(request.seat)
        return bool(seat and seat.role is Role.GM and isinstance(request.command, Pause | Undo))

    def dismiss_news(self, seat: str, through: str) -> None:
        found = self.seat(seat)
        with self.store.lock(self.id) as tx:
            news.dismiss(tx, found, through)
        self.news(seat)

    def alert_gms(self, text: str) -> None:
        """Something that the server has noticed, for their log and their news."""
        self._commit((), {}, as_news(Entry(text, kind="gm"), [GMS]))

    def snapshot_soon(self) -> None:
        """The log is damaged, so the game may never be read from it again."""
        self._snapshot_at, self._lag = -SNAPSHOT_EVERY, 0

    def log_for_gms(self, text: str) -> None:
        """Something that was done outside the rules, such as a change of seats."""
        self._commit((), {}, Entry(text, kind="gm"))

    def _commit(
        self, requests: Sequence[Request], left_out: Mapping[int, Answer], *alerts: Entry
    ) -> list[Answer]:
        # Merging a whole scenario takes long, however little of the log it reads.
        tries = int(any(isinstance(request.command, ReviseScenario) for request in requests))
        while True:
            if self._engine is None:
                self._read()  # not under the lock, which other games may be waiting for
            try:
                return self._try_commit(requests, left_out, alerts, tries)
            except (TooLong, _Overtaken):
                tries += 1
            except TimerFailed as failure:
                logger.exception("A timer failed in game %s", self.id)
                self._failed_timers.add(failure.args[0])
                alert = as_news(Entry(TIMER_FAILED, kind="gm"), [GMS])
                if self.runtime.warnings.report(
                    f"timer {self.id}", f"Game {self.id}: {TIMER_FAILED}"
                ):
                    alerts += (alert,)

    def _try_commit(
        self,
        requests: Sequence[Request],
        left_out: Mapping[int, Answer],
        alerts: Sequence[Entry],
        tries: int,
    ) -> list[Answer]:
        self.runtime.catch_up()
        early, engine = 0 < tries <= TRIES_BEFORE_LOCK, self.engine
        try:
            if early:
                with self.store.database.write():
                    pass  # if it is `Busy` already, wait in the queue, where readers get past
                with self.store.read(self.id) as seen:
                    given, receipts, now = self._play(seen, requests, left_out, alerts)
                engine = self.engine
            ready = new_rows(self.id, engine.fresh) if early else None
            snapshot = self._snapshot_if_due()  # packing it takes a while
            # So much work is not thrown away for a moment's wait.
            with sqlite.waiting() if early else nullcontext(), self.store.lock(self.id) as tx:
                if not early:
                    self._past.allowance = inf if tries else READ_UNDER_LOCK
                    given, receipts, now = self._play(tx, requests, left_out, alerts)
                    if self.engine is not engine or self._outdates_snapshot():
                        engine, snapshot = self.engine, self._snapshot_if_due()
                elif tx.record != seen.record or tx.receipts([each.key for each in receipts]):
                    raise _Overtaken
                tx.keep_receipts(receipts)
                if steps := engine.take():
                    self._write(tx, steps, now, ready)
                if snapshot:
                    tx.keep_snapshot(*snapshot[1:])
                    self._snapshot_at = snapshot[0]
        except BaseException as error:
            untouched = self._engine is engine and engine.progress.head == self.version[0]
            if not (isinstance(error, Busy | TooLong) and untouched):
                self._forget()
            raise
        finally:
            self._tx, self._past.allowance = None, inf
        self.version = engine.progress.head, tx.record.seating
        self._not_before = 0
        if any(step.row.voids for step in steps):
            self._failed_timers.clear()
            self.runtime.warnings.report(f"timer {self.id}", "")
        if steps:
            if not any(map(self._is_urgent, requests)):
                self.runtime.warn_of_full_disk(full=False)
            self._touch([s.row for s in steps], [item for s in steps for item in s.items])
        return given

    def _play(
        self,
        tx: Transaction,
        requests: Sequence[Request],
        left_out: Mapping[int, Answer],
        alerts: Sequence[Entry],
    ) -> tuple[list[Answer], list[Receipt], int]:
        """It writes nothing: the new rows wait in the engine. Gives the time of day too."""
        self._tx = tx
        self._catch_up(tx)
        engine, now = self.engine, self.runtime.clock()
        if self._dated_ahead(now):
            engine.move_clock(now - engine.progress.clock.wall)
        for seat in newcomers(engine, self.seats.values()):  # before any timer fires
            engine.hand_over(seat.character, seat.private_from)
        for since, until in self.runtime.downtime:
            if until <= now:
                engine.sleep(since, until)
        engine.advance(now)
        given, receipts = self._decide(tx, requests, left_out, now)
        if alerts:
            engine.record([], now, kind="fixed", entries=alerts)
        return given, receipts, now

    def _decide(
        self, tx: Transaction, requests: Sequence[Request], left_out: Mapping[int, Answer], now: int
    ) -> tuple[list[Answer], list[Receipt]]:
        keys = [request.receipt_key for request in requests]
        known = tx.receipts([key for key in keys if key])
        given, receipts = [], []
        for index, (request, key) in enumerate(zip(requests, keys, strict=True)):
            seat = self.seats.get(request.seat)
            if seat is None or seat.revoked:
                answer = answers.NO_SEAT
            elif index in left_out:
                answer = left_out[index]
            elif receipt := known.get(key):
                same = receipt.digest == request.digest
                answer = Answer(receipt.status, receipt.body) if same else answers.KEY_REUSED
            else:
                answer = self._apply(index, request, seat, now)
                if key and answer is not answers.UNREADABLE:
                    known[key] = Receipt(key, request.digest, answer.status, answer.body)
                    receipts.append(known[key])
            given.append(answer)
        return given, receipts

    def _apply(self, index: int, request: Request, seat: Seat, now: int) -> Answer:
        try:
            self.engine.apply(request.command, Sender(seat.viewer, seat.id, seat.name), now)
        except Refusal as refusal:
            return answers.refused(refusal)
        except loading.Unreadable as error:  # the log is read before anything changes
            self.runtime.warnings.report(f"log {self.id}", str(error))
            self.snapshot_soon()
            return answers.UNREADABLE
        except (StoreDown, TimerFailed, TooLong):
            raise
        except Exception as error:
            raise _Crash(index) from error
        return answers.DONE

    def _outdates_snapshot(self) -> bool:
        """Whether the new rows undo one that is in it, or in a later one of another server's."""
        engine = self.engine
        within = max(self._snapshot_at, engine.progress.head - loading.LAG)
        return any(seq <= within for step in engine.fresh for seq in step.row.voids)

    def _snapshot_if_due(self) -> tuple[int, str, bytes] | None:
        behind = self.engine.progress.head - self._snapshot_at
        due = behind >= SNAPSHOT_EVERY or self._outdates_snapshot()
        return loading.snapshot_of(self.engine, self._lag) if due else None

    def _write(
        self, tx: Transaction, steps: Sequence[Step], now: int, ready: NewRows | None
    ) -> None:
        engine = self.engine
        tx.append(steps, engine.deadline(), engine.state.title.get(), ready)
        undone = any(step.row.voids for step in steps)
        cast = engine.system.cast_table + "/"
        if undone or any(key.startswith(cast) for step in steps for key in step.row.writes):
            wanted = seats_wanted(engine, self.id, list(self.seats.values()))
            tx.keep_seats(wanted)
            self.seats.update({seat.id: seat for seat in wanted})
        queue_notices(tx, steps, self._reader_if_seated, now, self.engine.system.mailed_once)

    def _reader_if_seated(self, seat: str) -> Reader | None:
        try:
            return self.reader(seat)
        except Unseated:
            return None
