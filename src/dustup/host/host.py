"""Every game that one process serves."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any, TypeVar

from dustup.host.live import LiveGame
from dustup.host.room import Room
from dustup.host.setting import Setting
from dustup.rules.core.history import Told
from dustup.rules.core.system import System
from dustup.rules.systems import system_named
from dustup.store import StoreDown
from dustup.store.ledger import Ledger
from dustup.store.records import GameRecord, Query, Reader, Seat

T = TypeVar("T")

POLL = 1.0  # seconds; the poll covers lost wake-ups, other processes and games not in memory
IDLE = 600.0  # seconds after which an unwatched game leaves memory


class Host:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.store = setting.store
        self.rooms: dict[str, Room] = {}
        self.records: dict[str, GameRecord] = {}
        self.healthy = False
        self.closing = False
        self._seats: dict[str, Seat] = {}

    def room(self, game: str) -> Room:
        if game not in self.rooms:
            self.rooms[game] = Room(LiveGame(self.setting, game))
        return self.rooms[game]

    def system(self, seat: Seat) -> System:
        return system_named(self.records[seat.game].system)

    async def seat(self, token: str, *, cached: bool = False) -> Seat | None:
        """A cached seat may be revoked by now: use one only for what its room checks again."""
        if cached and (seat := self._seats.get(token)) and (room := self.rooms.get(seat.game)):
            known = room.game.seats.get(seat.id)
            if known and not known.revoked:
                return known
        seat = await asyncio.to_thread(self.store.seat, token=token)
        if seat is None:
            self._seats.pop(token, None)
            return None
        if seat.game not in self.records:
            await self.read_games()
        self._seats[token] = seat
        return seat

    async def read_games(self) -> list[GameRecord]:
        records = await asyncio.to_thread(self.store.games)
        self.records |= {record.id: record for record in records}
        return records

    async def history(self, seat: Seat, query: Query) -> list[Told]:
        return await self.read_as(seat, lambda ledger, reader: ledger.history(reader, query))

    async def read_as(self, seat: Seat, job: Callable[[Ledger, Reader], T]) -> T:
        """As `read`, with what this seat may read now."""
        reader = await self.room(seat.game).look(lambda game: game.reader(seat.id))
        return await self.read(seat.game, lambda ledger: job(ledger, reader))

    async def read(self, game: str, job: Callable[[Ledger], T]) -> T:
        """Query the store without holding up the game."""

        def run() -> T:
            with self.store.read(game) as ledger:
                return job(ledger)

        return await asyncio.to_thread(run)

    async def reseat(self, game: str, job: Callable[[Ledger], T]) -> T:
        """Change seats under the game's lock. Revoked seats' streams are closed by the end."""

        def run() -> T:
            with self.store.lock(game) as ledger:
                return job(ledger)

        result = await asyncio.to_thread(run)
        await self.room(game).look(_nothing)
        return result

    def wake(self, game: str) -> None:
        """Another process may have changed this game."""
        if room := self.rooms.get(game):
            room.nudge()

    async def poll(self) -> None:
        try:
            now = await asyncio.to_thread(self.setting.pulse)
            records = await self.read_games()
        except StoreDown as error:
            if self.healthy:
                logging.getLogger("dustup").error("The database is not answering: %s", error)
            self.healthy = False
            return
        self.healthy = True
        for record in records:
            room = self.rooms.get(record.id)
            due = record.deadline is not None and record.deadline <= now
            if room and room.idle and time.monotonic() - room.used > IDLE and not due:
                self._evict(record.id)
            elif due or (room and room.game.version != (record.head, record.seating)):
                self.room(record.id).nudge()

    async def keep_polling(self) -> None:
        while True:
            await asyncio.sleep(POLL)
            await self.poll()

    def _evict(self, game: str) -> None:
        self.rooms.pop(game).close()
        self._seats = {token: seat for token, seat in self._seats.items() if seat.game != game}

    def close(self) -> None:
        """End every stream, so that the server can stop."""
        self.closing = True
        for room in self.rooms.values():
            room.close()
            for bells in room.bells.values():
                for bell in bells:
                    bell.set()


def _nothing(_game: Any) -> None:
    pass
