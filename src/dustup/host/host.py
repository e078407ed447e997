"""Every game that one process serves."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from dustup.core.history import Told
from dustup.core.system import Member, System
from dustup.host.game_queue import GameQueue
from dustup.host.loaded_game import LoadedGame
from dustup.host.loading import system_of
from dustup.host.runtime import Runtime
from dustup.store import StoreDown, sqlite
from dustup.store.failures import BeingRestored, Busy, DiskFull
from dustup.store.records import GameRecord, Query, Reader, Seat
from dustup.store.transaction import NoSuchGame, Transaction

T = TypeVar("T")

POLL = 1.0  # seconds; the poll covers lost wake-ups, other processes and games not in memory
IDLE = 600.0  # seconds after which an unwatched game leaves memory
MOST_MARKS = 5_000


class Host:
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.systems = runtime.systems
        self.store = runtime.store
        self.queues: dict[str, GameQueue] = {}
        self.records: dict[str, GameRecord] = {}
        self.healthy = False
        self.closing = False
        self._seats: dict[str, Seat] = {}
        self._marks: deque[Callable[[], bool]] = deque(maxlen=MOST_MARKS)  # not yet written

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
            raise BeingRestored
        self._seats[token] = seat
        return seat

    async def read_games(self) -> list[GameRecord]:
        records = await asyncio.to_thread(self.store.games)
        self.records |= {record.id: record for record in records}
        return records

    async def history(self, seat: Seat, query: Query) -> list[Told]:
        if query.search:
            cast = await self.queue(seat.game).look(_cast)
            renamed = tuple((each.name, was) for each in cast for was in each.former_names)
            query = replace(query, former_names=renamed)
        return await self.read_as(seat, lambda tx, reader: tx.history(reader, query))

    async def read_as(self, seat: Seat, job: Callable[[Transaction, Reader], T]) -> T:
        """As `read`, with what this seat may read now."""
        reader = await self.queue(seat.game).look(lambda game: game.reader(seat.id))
        return await self.read(seat.game, lambda tx: job(tx, reader))

    async def read(self, game: str, job: Callable[[Transaction], T]) -> T:
        """Query the store without holding up the game."""

        def run() -> T:
            with self.store.read(game) as tx:
                return job(tx)

        return await asyncio.to_thread(run)

    async def reseat(self, game: str, job: Callable[[Transaction], T]) -> T:
        """Change seats under the game's lock. Revoked seats' streams are closed by the end."""

        def run() -> T:
            with self.store.lock(game) as tx:
                return job(tx)

        give_up = time.monotonic() + sqlite.BUSY
        while True:  # waiting here, so that no thread is kept from those who read
            try:
                result = await asyncio.to_thread(sqlite.without_waiting()(run))
                break
            except Busy:
                if time.monotonic() > give_up:
                    raise
                await asyncio.sleep(sqlite.RETRY)
        await self.queue(game).look(_nothing)
        return result

    async def mark(self, game: str, job: Callable[[Transaction], object]) -> None:
        """Note how far someone has read. Reading matters more than its mark, so this never fails,
        and is left to the poll while another process has the lock."""
        write = partial(self._mark, game, job)
        if self._marks or not await asyncio.to_thread(sqlite.without_waiting()(write)):
            self._marks.append(write)

    def _mark(self, game: str, job: Callable[[Transaction], object]) -> bool:
        try:
            with self.store.lock(game) as tx:
                job(tx)
        except (StoreDown, NoSuchGame) as error:
            return not isinstance(error, Busy)
        return True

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
            if queue and queue.idle and time.monotonic() - queue.used > IDLE and not due:
                self._evict(record.id)
            elif due or (queue and _has_work(queue.game, record)):
                self.queue(record.id).refresh()

    def _heartbeat(self) -> None:
        try:
            self.runtime.heartbeat()
        except DiskFull:  # the database still answers, so people can read
            self.runtime.warn_of_full_disk()
        while self._marks:
            self._marks[0]()  # it stays in the queue meanwhile, so that no later one overtakes it
            self._marks.popleft()

    async def keep_polling(self) -> None:
        while True:
            await asyncio.sleep(POLL)
            await self.poll()

    def _evict(self, game: str) -> None:
        self.queues.pop(game).close()
        self._seats = {token: seat for token, seat in self._seats.items() if seat.game != game}

    def close(self) -> None:
        """End every stream, so that the server can stop."""
        self.closing = True
        for queue in self.queues.values():
            queue.close()
            for listeners in queue.listeners.values():
                for wakeup in listeners:
                    wakeup.set()


def _has_work(game: LoadedGame, stored: GameRecord) -> bool:
    return game.uncrossed or game.version != (stored.head, stored.seating)


def _cast(game: LoadedGame) -> list[Member]:
    return game.engine.system.cast(game.engine.state)


def _nothing(_game: Any) -> None:
    pass
