"""Hears of other processes' commits on PostgreSQL. The log is the truth; this only saves time."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import closing, suppress

import sqlalchemy as sa

from dustup.host.host import Host
from dustup.store import StoreDown, postgresql
from dustup.store.transaction import CHANNEL

RETRY = 0.5  # seconds


async def keep_listening(host: Host) -> None:
    loop, stop = asyncio.get_running_loop(), threading.Event()

    def wake(game: str | None) -> None:
        for each in list(host.queues) if game is None else [game]:
            host.wake(each)

    def report(game: str | None) -> None:
        with suppress(RuntimeError):  # the loop has just closed
            loop.call_soon_threadsafe(wake, game)

    # A thread, since psycopg's async connections do not run on Windows's event loop.
    arguments = host.store.database.engine, report, stop
    threading.Thread(target=_listen, args=arguments, name="wake-ups", daemon=True).start()
    try:
        await asyncio.Event().wait()
    finally:
        stop.set()


def _listen(engine: sa.Engine, report: Callable[[str | None], None], stop: threading.Event) -> None:
    while not stop.is_set():
        heard = postgresql.listen(engine, CHANNEL, RETRY)
        with suppress(StoreDown), closing(heard):  # the host's poll reports a failure
            next(heard)
            report(None)  # any game may have changed while nobody was listening
            for game in heard:
                if stop.is_set():
                    return
                if game:
                    report(game)
        stop.wait(RETRY)
