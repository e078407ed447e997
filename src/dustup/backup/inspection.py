"""Looks over a running server's database, so that damage is found while sound copies exist."""

import asyncio
import time
from contextlib import suppress

from dustup.errors import BadInput
from dustup.host.host import Host
from dustup.host.seats import Unseated
from dustup.store import Store, StoreDown
from dustup.store.copies import audit
from dustup.store.copies.backups import remove_unfinished
from dustup.store.failures import Corrupt

EVERY = 60.0  # seconds, or a hundred times as long as one look takes
_ALERT = "This game's saved data is damaged. Play goes on, but tell the operator soon."
_RESTORE = (
    "Play goes on, but restore the game from its latest backup soon, on the Restore page. "
    "This warning stays for a minute or more after that."
)
_REPLACE = "Play goes on, but restore the latest backup into a new database soon."


async def inspect(host: Host) -> None:
    """Tells the operator, and the GMs of the games concerned, of any damage."""
    await asyncio.to_thread(host.runtime.reserve.fill)
    try:
        damage = await host.jobs.start(_damage, host.store)
    except Corrupt as error:
        damage = {"": [str(error)]}
    except (StoreDown, BadInput):
        return  # the poll reports a database that is down, and a failed worker is replaced
    found = " ".join(audit.sentence(game, faults[0]) for game, faults in damage.items())
    # Writing over a game mends its own rows, and nothing else.
    text = found and f"The database is damaged. {found} {_REPLACE if '' in damage else _RESTORE}"
    host.damaged = damage.keys() & host.records.keys()
    if host.runtime.warnings.report("damage", text):
        for each in host.damaged:
            with suppress(StoreDown, BadInput, Unseated):
                await host.queue(each).change(lambda game, _: game.tell_gms(_ALERT, as_alert=True))


def _damage(store: Store) -> dict[str, list[str]]:
    with store.database.instant() as connection:
        return audit.damage(connection)


async def keep_inspecting(host: Host) -> None:
    await asyncio.to_thread(lambda: remove_unfinished(host.store.local_path("kept")))
    try:
        while True:
            began = time.monotonic()
            await inspect(host)
            await asyncio.sleep(max(EVERY, 100 * (time.monotonic() - began)))
    finally:
        host.runtime.reserve.remove()
