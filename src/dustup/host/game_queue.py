"""A game's queue. All work on the game happens here, a turn at a time."""

import asyncio
import logging
import time
from collections.abc import Callable, Set
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from dustup.host.answers import UNSAVED, Answer, Request
from dustup.host.game_in_memory import Unseated
from dustup.host.loaded_game import LoadedGame
from dustup.host.watches import Watch
from dustup.store import StoreDown, sqlite
from dustup.store.failures import Busy
from dustup.store.transaction import NoSuchGame

T = TypeVar("T")
Job = Callable[[LoadedGame], Any]

MAX_BATCH = 500
SLICE = 2  # of a crowd's views, in a turn for which nobody is waiting
COMMIT_DELAY = 0.003  # seconds, at most

# Their own, so that no game waits for a thread while pages are being made.
_THREADS = ThreadPoolExecutor(32, thread_name_prefix="turn")

logger = logging.getLogger("dustup")


class GameQueue:
    def __init__(self, game: LoadedGame) -> None:
        self.game = game
        self.used = time.monotonic()
        self.listeners: dict[str, set[asyncio.Event]] = {}  # by seat; one for each open stream
        self._requests: list[tuple[Request, asyncio.Future[Answer]]] = []
        self._jobs: list[tuple[Job, asyncio.Future[Any]]] = []
        self._left: set[str] = set()
        self._refresh = False
        self._expected = 0  # commands, for the next commit
        self._gathered = asyncio.Event()
        self._worker: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None

    @property
    def idle(self) -> bool:
        return not (self.listeners or self._worker)

    def send(self, request: Request) -> asyncio.Future[Answer]:
        """The answer comes once the command is on disk. Commands that wait share a commit."""
        future: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._requests.append((request, future))
        if len(self._requests) >= self._expected:
            self._gathered.set()
        self._work()
        return future

    def look(self, job: Callable[[LoadedGame], T]) -> asyncio.Future[T]:
        """Run `job` on the game as it stands on disk. The game waits, so keep it short."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.append((job, future))
        self.refresh()
        return future

    def refresh(self) -> None:
        """The disk may have moved on, or a timer may be due."""
        self._refresh = True
        self._gathered.set()
        self._work()

    def listen(self, seat: str, wakeup: asyncio.Event, *, as_json: bool) -> asyncio.Future[Watch]:
        """`wakeup` is set whenever the seat's view changes, until `leave`."""
        self.listeners.setdefault(seat, set()).add(wakeup)
        self._left.discard(seat)
        return self.look(lambda game: game.watch(seat, as_json=as_json))

    def leave(self, seat: str, wakeup: asyncio.Event) -> None:
        self.listeners[seat].discard(wakeup)
        if not self.listeners[seat]:
            del self.listeners[seat]
            self._left.add(seat)

    def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    def _work(self) -> None:
        self.used = time.monotonic()
        if self._worker is None:
            self._worker = asyncio.create_task(self._turns())

    async def _turns(self) -> None:
        loop, locked_at = asyncio.get_running_loop(), None
        try:
            while self._requests or self._refresh or self.game.is_behind():
                await asyncio.sleep(0)  # commands that arrived together get in, and others a turn
                requests, self._requests = self._requests[:MAX_BATCH], self._requests[MAX_BATCH:]
                jobs, self._jobs = self._jobs, []
                left, self._left = self._left, set()
                refresh, self._refresh = self._refresh, False
                batch, work = [request for request, _ in requests], [job for job, _ in jobs]
                # Always on a thread, since any turn can wait for the disk.
                results, changed = await loop.run_in_executor(
                    _THREADS, self._turn, batch, work, left, refresh
                )
                for watch in changed:
                    for wakeup in self.listeners.get(watch.seat.id, ()):
                        wakeup.set()
                if not any(isinstance(result, Busy) for result in results):
                    locked_at = None
                elif loop.time() - (locked_at := locked_at or loop.time()) > sqlite.BUSY:
                    logger.error("Game %s could not be saved: %s", self.game.id, sqlite.LOCKED)
                    results, locked_at = _given_up(results, len(requests)), None
                self._requests[:0] = _settle(requests, results[: len(requests)])
                self._jobs[:0] = _settle(jobs, results[len(requests) :])
                if locked_at:  # writes wait their turn, while those who only read are answered
                    self._refresh |= bool(self._jobs)
                    await asyncio.sleep(sqlite.RETRY)
                elif requests and not self.game.is_behind():
                    await self._gather(len(requests) + len(self._requests))
            self._set_alarm()
        finally:
            self._worker = None

    async def _gather(self, expected: int) -> None:
        """In a rush, let the answers go out and more commands come in, so that they share a commit.

        It is a database's commit delay. It also keeps a turn and the event loop from taking turns
        at the interpreter's lock, which slows both.
        """
        self._expected = min(expected, MAX_BATCH)
        await asyncio.sleep(0)
        if expected > 1 and len(self._requests) < self._expected and not self._refresh:
            self._gathered.clear()
            timer = asyncio.get_running_loop().call_later(COMMIT_DELAY, self._gathered.set)
            await self._gathered.wait()
            timer.cancel()

    @sqlite.without_waiting()
    def _turn(
        self, requests: list[Request], jobs: list[Job], left: set[str], refresh: bool
    ) -> tuple[list[Any], Set[Watch]]:
        game = self.game
        for seat in left & game.watches.by_seat.keys():
            game.watches.close(game.watches.by_seat[seat])
        results: list[Any] = []
        try:
            fresh = False
            try:
                if requests:
                    results += game.run(requests)
                    fresh = bool(game.version[0])  # a failed commit unloads it
            except Busy as busy:
                results += [busy] * len(requests)
            if refresh and not fresh:
                game.refresh()
        except NoSuchGame:  # it has been deleted
            game.seats, watches = {}, set(game.watches.by_seat.values())
            game.watches.reseat(game.seats)
            return [Unseated() for _ in (*requests, *jobs)], watches
        except Exception as error:
            trace = not isinstance(error, StoreDown | ValueError | LookupError)
            logger.error("Game %s: %s", game.id, error, exc_info=trace)
            return [error] * (len(requests) + len(jobs)), set()
        for job in jobs:
            try:
                results.append(job(game))
            except Exception as error:
                results.append(error)
        return results, game.publish(1 if requests or jobs else SLICE)

    def _set_alarm(self) -> None:
        self.close()
        game = self.game
        if not game.version[0]:
            return  # the store is down; the host's poll tries again
        delays = []
        if (due := game.watches.next_due()) is not None:
            delays.append(due - time.monotonic())
        if (deadline := game.next_due()) is not None:
            delays.append((deadline - game.runtime.clock()) / 1000)
        if delays:
            delay = min(max(min(delays), 0.005), 3600)
            self._alarm = asyncio.get_running_loop().call_later(delay, self.refresh)


def _given_up(results: list[Any], commands: int) -> list[Any]:
    down = StoreDown(sqlite.LOCKED)
    return [
        (UNSAVED if n < commands else down) if isinstance(result, Busy) else result
        for n, result in enumerate(results)
    ]


def _settle(
    asked: list[tuple[T, asyncio.Future[Any]]], results: list[Any]
) -> list[tuple[T, asyncio.Future[Any]]]:
    """Gives those that must be tried again."""
    again = []
    for (what, future), result in zip(asked, results, strict=True):
        if isinstance(result, Busy):
            again.append((what, future))
        elif future.done():
            continue  # the caller has gone
        elif isinstance(result, Exception):
            future.set_exception(result)
        else:
            future.set_result(result)
    return again
