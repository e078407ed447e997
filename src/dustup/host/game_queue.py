"""A game's queue. All work on the game happens here, a turn at a time, on a thread."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from dustup.host.answers import Answer, Request
from dustup.host.loaded_game import LoadedGame
from dustup.host.seats import Unseated
from dustup.host.watches import Watch
from dustup.store import StoreDown
from dustup.store.records import GameRecord
from dustup.store.transaction import NoSuchGame, Transaction

T = TypeVar("T")
Task = Callable[[LoadedGame], Any]

MAX_BATCH = 500

# Their own, so that no game waits for a thread while pages are being drawn.
_THREADS = ThreadPoolExecutor(32, thread_name_prefix="turn")


class GameQueue:
    def __init__(self, game: LoadedGame) -> None:
        self.game = game
        self.used = time.monotonic()
        self.listeners: dict[Watch, asyncio.Event] = {}  # one for each open stream
        self.last_seen: dict[str, int] = {}  # by seat, the time of day of its latest page
        self._requests: list[tuple[Request, asyncio.Future[Answer]]] = []
        self._tasks: list[tuple[Task, asyncio.Future[Any]]] = []
        self._left: list[Watch] = []
        self._refresh = False
        self._busy = False  # whether the last turn had several commands
        self._failed = False  # whether the last turn could not read the game
        self._runner: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None

    @property
    def idle(self) -> bool:
        return not (self.listeners or self._runner)

    def is_behind(self, stored: GameRecord) -> bool:
        return self._failed or self.game.record != stored

    def online(self) -> list[str]:
        """The id of each open stream's seat. Any thread may ask."""
        return [watch.seat.id for watch in list(self.listeners)]

    def send(self, request: Request) -> asyncio.Future[Answer]:
        """The answer comes once the command is on disk. Commands that wait share a commit."""
        future: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._requests.append((request, future))
        self._start()
        return future

    def look(self, task: Callable[[LoadedGame], T]) -> asyncio.Future[T]:
        """Run `task` on the game as it stands on disk. The game waits, so keep it short."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._tasks.append((task, future))
        self.refresh()
        return future

    def change(self, task: Callable[[LoadedGame, Transaction], T]) -> asyncio.Future[T]:
        """Run `task` in a commit of its own, so that all that it does is kept, or none of it."""
        return self.look(lambda game: game.commit(lambda tx: task(game, tx)))

    def refresh(self) -> None:
        """The disk may have moved on, or a timer may be due."""
        self._refresh = True
        self._start()

    def listen(self, watch: Watch, wakeup: asyncio.Event) -> asyncio.Future[None]:
        """`wakeup` is set whenever the watch changes, until `leave`."""
        self.listeners[watch] = wakeup

        def begin(game: LoadedGame) -> None:
            game.reread_marks(watch.seat)
            game.watches.add(watch, game.engine)

        return self.look(begin)

    def leave(self, watch: Watch) -> None:
        del self.listeners[watch]
        self._left.append(watch)
        self.last_seen[watch.seat.id] = self.game.runtime.clock()
        if watch.seat.character and self.game.watches.await_presence:
            self.refresh()

    def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    def _start(self) -> None:
        self.used = time.monotonic()
        if self._runner is None:
            self._runner = asyncio.create_task(self._take_turns())

    async def _take_turns(self) -> None:
        try:
            while self._requests or self._refresh or self._has_stale_watches():
                await self._gather()
                requests, self._requests = self._requests[:MAX_BATCH], self._requests[MAX_BATCH:]
                self._busy = len(requests) > 1
                tasks, left, self._tasks, self._left = self._tasks, self._left, [], []
                refresh, self._refresh = bool(tasks) or (self._refresh and not requests), False
                sent, asked = [r for r, _ in requests], [t for t, _ in tasks]
                turn = partial(self._turn, sent, asked, left, refresh=refresh)
                results, changed = await asyncio.get_running_loop().run_in_executor(_THREADS, turn)
                senders = {request.seat for request in sent}  # they know what is coming
                for watch in sorted(changed, key=lambda each: each.seat.id in senders):
                    if wakeup := self.listeners.get(watch):
                        wakeup.set()
                for (_, future), result in zip([*requests, *tasks], results, strict=True):
                    _resolve(future, result)
            self._set_alarm()
        finally:
            self._runner = None

    async def _gather(self) -> None:
        """Commands that arrive together share a commit. A lone one waits for nothing."""
        await asyncio.sleep(0)
        known = -1
        while self._busy and known < len(self._requests) < MAX_BATCH:
            known = len(self._requests)
            for _ in range(4):  # the event loop's rounds from a socket's bytes to `send`
                await asyncio.sleep(0)

    def _has_stale_watches(self) -> bool:
        due = None if self._failed or not self.game.record else self.game.watches.next_due()
        return due is not None and due <= time.monotonic()

    def _turn(
        self,
        requests: Sequence[Request],
        tasks: Sequence[Task],
        left: Sequence[Watch],
        *,
        refresh: bool,
    ) -> tuple[list[Any], list[Watch]]:
        """The result or error of each request and task, and the watches that have changed."""
        game, results, self._failed = self.game, list[Any](), True
        try:
            results += game.run(requests) if requests else []
            if refresh:
                game.refresh()
            self._failed = False
        except NoSuchGame:  # it has been deleted
            game.record, game.seats, ended = None, {}, list(game.watches.open)
            for watch in ended:
                game.watches.close(watch)
            return [Unseated() for _ in (*requests, *tasks)], ended
        except Exception as error:
            trace = not isinstance(error, StoreDown | ValueError | LookupError)
            logging.getLogger("dustup").error("Game %s: %s", game.id, error, exc_info=trace)
            results += [error] * (len(requests) + len(tasks) - len(results))
            tasks = ()
        for task in tasks:
            try:
                results.append(task(game))
            except Exception as error:
                results.append(error)
        for watch in left:
            game.watches.close(watch)
        return results, game.watches.update(game.engine, most=2) if game.record else []

    def _set_alarm(self) -> None:
        self.close()
        game, delays = self.game, []
        if self._failed or game.record is None:
            return  # the host's poll tries again
        if (due := game.watches.next_due()) is not None:
            delays.append(due - time.monotonic())
        if (deadline := game.next_due()) is not None:
            delays.append((deadline - game.runtime.clock()) / 1000)
        if delays:
            delay = min(max(min(delays), 0.005), 3600)
            self._alarm = asyncio.get_running_loop().call_later(delay, self.refresh)


def _resolve(future: asyncio.Future[Any], result: Any) -> None:
    if future.done():  # the caller has gone
        return
    if isinstance(result, Exception):
        future.set_exception(result)
    else:
        future.set_result(result)
