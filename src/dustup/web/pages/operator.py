"""The operator's page: the server's address and its games."""

import asyncio
from typing import Any

import msgspec
from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.roles import Role
from dustup.core.system import Systems
from dustup.engine.game import Engine
from dustup.engine.undo import standing
from dustup.host.loading import stored_rows
from dustup.host.runtime import system_dice
from dustup.host.seats import new_game
from dustup.store.transaction import Transaction
from dustup.web.http.addresses import is_loopback, printed_elsewhere, qr
from dustup.web.http.routes import Page
from dustup.web.http.visit import Visit


async def games(visit: Visit) -> Page:
    store, url = visit.host.store, visit.site.url(visit.request)

    def read() -> list[dict[str, Any]]:
        found = []
        for record in reversed(store.games()):
            with store.read(record.id) as tx:
                seats = [seat for seat in tx.seats() if not seat.revoked]
            found.append(
                {
                    "id": record.id,
                    "title": record.title,
                    "system": record.system,
                    "created": record.created,
                    "gms": [seat for seat in seats if seat.role is Role.GM],
                    "players": sum(seat.role is Role.PLAYER for seat in seats),
                    "warning": printed_elsewhere(store, record, url),
                }
            )
        return found

    context = {"url": url, "qr": qr(url), "loopback": is_loopback(url)}
    return Page("operator.html", context | {"games": await asyncio.to_thread(read)})


def _scenario(systems: Systems, tx: Transaction) -> Any:
    """The latest scenario that the game was given, without anything that happened in play."""
    rows, system = standing(stored_rows(systems, tx)), systems[tx.record.system]
    for row in reversed(rows):
        if row.command and row.command["do"] == "revise":
            return msgspec.convert(row.command["scenario"], system.scenario_type)
    engine = Engine(system, tx.record.key, system_dice, tuple)
    engine.fold(rows[:1])
    return system.export(engine.state)


async def run_again(visit: Visit) -> Response:
    host, game = visit.host, visit.text("game")
    if game not in {record.id for record in await host.read_games()}:
        raise HTTPException(404, "There is no such game.")
    scenario = await host.read(game, lambda tx: _scenario(host.systems, tx))
    now = host.runtime.clock()
    started = await asyncio.to_thread(new_game, host.systems, host.store, scenario, now=now)
    return visit.redirect(started=started)
