"""Every game that one process serves."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from dustup.core.system import System
from dustup.host.game_queue import GameQueue
from dustup.host.loaded_game import LoadedGame
from dustup.host.loading import system_of
from dustup.host.runtime import Runtime
from dustup.host.seats import Unseated
from dustup.jobs.pool import Jobs
from dustup.store import StoreDown
from dustup.store.failures import DiskFull
from dustup.store.records import GameRecord, Seat
from dustup.store.transaction import Transaction

T = TypeVar("T")

POLL = 1.0  # seconds; the poll covers lost wake-ups, other processes and games not in memory
IDLE = 600.0  # seconds after which an unwatched game leaves memory


class Host:
    def __init__(self, runtime: Runtime, jobs: Jobs | None = None) -> None:
        self.jobs = jobs or Jobs()
        self.runtime = runtime
        self.systems = runtime.systems
        self.store = runtime.store
        self.queues: dict[str, GameQueue] = {}
        self.records: dict[str, GameRecord] = {}
        self.damaged: set[str] = set()  # these stay in memory, since they may not open again
        # By game, what a command waits for, so that those typed elsewhere earlier come first.
        self.catching_up: dict[str, Callable[[], Awaitable[None]]] = {}
        self.healthy = False
        self.closing = False
        self._seats: dict[str, Seat] = {}

    def queue(self, game: str) -> GameQueue:
        if game not in self.queues:
            self.queues[game] = GameQueue(LoadedGame(self.runtime, game))
        return self.queues[game]

    def system(self, seat: Seat) -> System:
        return system_of(self.systems, self.records[seat.game])

    async def seat(self, token: str, *, cached: bool = False) -> Seat | None:
        """A cached seat may be revoked by now: use one only for what its queue checks again."""
        if cached and (seat := self._seats.get(token)) and (queue := self.queues.get(seat.game)):
            known = queue.game.seats.get(seat.id)
            if known and not known.revoked:
                return known
        seat = await asyncio.to_thread(self.store.seat, token=token)
        if seat is None:
            self._seats.pop(token, None)
            return None
        if seat.game not in self.records:
            await self.read_games()
        if seat.game not in self.records:
            raise Unseated  # its game was deleted just now
        self._seats[token] = seat
        return seat

    async def read_games(self) -> list[GameRecord]:
        records = await asyncio.to_thread(self.store.games)
        self.records |= {record.id: record for record in records}
        return records

    async def read(self, game: str, job: Callable[[Transaction], T]) -> T:
        """Query the store without holding up the game."""

        def run() -> T:
            with self.store.read(game) as tx:
                return job(tx)

        return await asyncio.to_thread(run)

    def wake(self, game: str) -> None:
        """Another process may have changed this game."""
        if queue := self.queues.get(game):
            queue.refresh()

    async def poll(self) -> None:
        try:
            await asyncio.to_thread(self._heartbeat)
            records = await self.read_games()
        except StoreDown as error:
            if self.healthy:
                logging.getLogger("dustup").error("The database is not answering: %s", error)
            self.healthy = False
            return
        self.healthy, now = True, self.runtime.clock()
        for game in self.queues.keys() - {record.id for record in records}:  # deleted, or just made
            if self.queues[game].idle:
                self._evict(game)
            else:
                self.queues[game].refresh()
        for record in records:
            queue = self.queues.get(record.id)
            due = record.deadline is not None and record.deadline <= now
            unused = queue and queue.idle and time.monotonic() - queue.used > IDLE
            if unused and not (due or record.id in self.damaged):
                self._evict(record.id)
            elif due or (queue and queue.is_behind(record)):
                self.queue(record.id).refresh()

    def _heartbeat(self) -> None:
        try:
            self.runtime.heartbeat()
        except DiskFull:  # the database still answers, so people can read
            self.runtime.warn_of_full_disk()

    async def keep_polling(self) -> None:
        while True:
            await asyncio.sleep(POLL)
            try:
                await self.poll()
            except Exception:  # without the poll, no timer of an unwatched game would ever fire
                logging.getLogger("dustup").exception("A poll failed")

    def _evict(self, game: str) -> None:
        self.queues.pop(game).close()
        self._seats = {token: seat for token, seat in self._seats.items() if seat.game != game}

    def close(self) -> None:
        """End every stream, so that the server can stop."""
        self.closing = True
        for queue in self.queues.values():
            queue.close()
            for wakeup in queue.listeners.values():
                wakeup.set()
