"""How a game's bridge is faring: how far it has read, and what the GM is told."""

import asyncio
import time
from contextlib import suppress

from msgspec.structs import replace

from dustup.host.host import Host
from dustup.host.loaded_game import LoadedGame
from dustup.store import StoreDown
from dustup.store.records import GameRecord
from dustup.store.transaction import Transaction

STALE = 90_000  # milliseconds without a reading, after which a page's command waits for one...
PATIENCE = 15.0  # ...for this many seconds
FIRST_RETRY, LAST_RETRY = 0.25, 30.0  # seconds
PASSING = 20.0  # seconds for which a lost connection is not worth a word


class Restored(Exception):
    """What the bridge remembers has gone back in time."""


class Progress:
    def __init__(self, host: Host, game: str) -> None:
        self.host, self.game = host, game
        self.wake = asyncio.Event()
        self._read = 0  # all that was typed before this time of day has counted
        self._news = asyncio.Event()
        self._failing_since: float | None = None
        self._retry = FIRST_RETRY
        self.take_charge()  # a command can come before it is known whether there is a bridge

    def take_charge(self) -> None:
        self.host.catching_up[self.game] = self._caught_up

    def stand_by(self) -> None:
        """This server does not read Discord for the game, so its commands wait for nothing."""
        self.host.catching_up.pop(self.game, None)
        self._news.set()

    @property
    def record(self) -> GameRecord:
        queue = self.host.queues.get(self.game)
        return (queue and queue.game.record) or self.host.records[self.game]

    def is_behind(self, most: int) -> bool:
        """Whether a timer is due, or Discord has gone unread for this long."""
        now, due = self.host.runtime.clock(), self.record.deadline
        return not 0 <= now - self._read <= most or (due is not None and self._read < due <= now)

    def have_read(self, until: int) -> None:
        self._read = until
        self._news.set()

    async def _caught_up(self) -> None:
        """For a page's command, which does not wait for a bridge that is in trouble."""
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while self.game in self.host.catching_up and self.is_behind(STALE):
                    if self._failing_since is not None:
                        return
                    self._news.clear()
                    self.wake.set()
                    await self._news.wait()

    async def rest(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.wake.wait()
        self.wake.clear()

    async def succeed(self, warning: str) -> None:
        self._failing_since, self._retry = None, FIRST_RETRY
        await self._report(warning)

    async def fail(self, trouble: str, *, may_pass: bool = False) -> None:
        """Tells the GM, and waits until it is time to try again, or the GM has clicked."""
        self._failing_since = self._failing_since or time.monotonic()
        self._news.set()
        seating = self.record.seating
        if not may_pass or time.monotonic() - self._failing_since > PASSING:
            with suppress(StoreDown):
                seating += await self._report(trouble)
        until, self._retry = time.monotonic() + self._retry, min(2 * self._retry, LAST_RETRY)
        while time.monotonic() < until and self.record.seating == seating:
            await asyncio.sleep(FIRST_RETRY / 2)

    async def _report(self, trouble: str) -> bool:
        """In the database, so that every server's pages show it. Gives whether it is new."""

        def keep(game: LoadedGame, tx: Transaction) -> None:
            if game.relay:
                tx.keep_relay(replace(game.relay, trouble=trouble))

        queue = self.host.queue(self.game)
        if is_new := bool(queue.game.relay and queue.game.relay.trouble != trouble):
            await queue.change(keep)
        return is_new
