"""Looks over a running server's database, so that damage is found while sound copies exist."""

import asyncio
import threading
import time
from contextlib import suppress

from dustup.aside import jobs
from dustup.aside.pool import WorkerFailed
from dustup.host.host import Host
from dustup.host.loaded_game import LoadedGame
from dustup.store import Store, StoreDown, audit
from dustup.store.failures import Corrupt
from dustup.store.large import settling
from dustup.store.pictures import owed
from dustup.store.transaction import NoSuchGame

EVERY = 60.0  # seconds, or a hundred times as long as one look takes
STALLED = 5  # seconds without progress after which a transfer is taken over
_RESTORE = (
    "Play goes on, but restore the game from its latest backup soon, on the Restore page. "
    "This warning stays for a minute or more after that."
)
_REPLACE = "Play goes on, but restore the latest backup into a new database soon."


def inspect(host: Host) -> list[str]:
    """Tells the operator of any damage. Gives the damaged games, if that is news."""
    host.runtime.reserve.fill()
    try:
        damage = jobs.run(_damage, host.store, small=host.store.small())
    except Corrupt as error:
        damage = {"": [str(error)]}
    except (StoreDown, WorkerFailed):
        return []  # the host's poll reports the one, and the next look may get past the other
    found = " ".join(audit.sentence(game, faults[0]) for game, faults in damage.items())
    # Writing over a game mends its own rows, and nothing else.
    text = found and f"The database is damaged. {found} {_REPLACE if '' in damage else _RESTORE}"
    return list(damage) if host.runtime.warnings.report("damage", text) else []


def _damage(store: Store) -> dict[str, list[str]]:
    with store.database.instant() as connection:
        return audit.damage(connection)


def _settle(store: Store) -> None:
    settling.settle(store.database, idle=STALLED)


def finish_transfers(store: Store) -> None:
    """A restore or a deletion whose own process was killed, or found the disk full."""
    with suppress(StoreDown, WorkerFailed):
        if settling.unsettled(store.database, idle=STALLED):
            jobs.run(_settle, store)


def finish_corrections(store: Store) -> None:
    """Store the pictures of any correction that was cut short in the same way."""
    with suppress(StoreDown, WorkerFailed, NoSuchGame):
        for game, preview in owed.overdue(store, idle=STALLED):
            jobs.run(owed.deliver, store, game, preview)


def _rescue(game: LoadedGame) -> None:
    game.snapshot_soon()
    game.alert_gms("This game's saved data is damaged. Play goes on, but tell the operator soon.")


async def keep_inspecting(host: Host) -> None:
    loop, stop = asyncio.get_running_loop(), threading.Event()

    async def tell_gms(game: str) -> None:
        await host.queue(game).look(_rescue)

    def work() -> None:
        while not stop.is_set():
            began = time.monotonic()
            for game in host.records.keys() & inspect(host):
                with suppress(RuntimeError):  # the loop has just closed
                    asyncio.run_coroutine_threadsafe(tell_gms(game), loop)
            stop.wait(max(EVERY, 100 * (time.monotonic() - began)))

    def watch_transfers() -> None:
        while not stop.wait(STALLED):
            finish_transfers(host.store)
            finish_corrections(host.store)

    threading.Thread(target=watch_transfers, name="transfers", daemon=True).start()
    # A thread of its own, so that Ctrl-C does not wait for a long look.
    threading.Thread(target=work, name="inspection", daemon=True).start()
    try:
        await asyncio.Event().wait()
    finally:
        stop.set()
        host.runtime.reserve.remove()
