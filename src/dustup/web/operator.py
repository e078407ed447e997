"""The operator's page: the server's address and its games."""

import asyncio
from typing import Any

import msgspec
from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.engine.game import Engine
from dustup.engine.undo import standing
from dustup.host.loading import stored_rows
from dustup.host.seating import new_game
from dustup.host.setting import system_dice
from dustup.rules.core.roles import Role
from dustup.rules.systems import system_named
from dustup.store.ledger import Ledger
from dustup.web.addresses import is_loopback, printed_elsewhere, qr
from dustup.web.doors import Page, operator_door
from dustup.web.visit import Visit


@operator_door("", nav=(0, "Games"))
async def games(visit: Visit) -> Page:
    store, url = visit.host.store, visit.site.url(visit.request)

    def read() -> list[dict[str, Any]]:
        found = []
        for record in reversed(store.games()):
            with store.read(record.id) as ledger:
                seats = [seat for seat in ledger.seats() if not seat.revoked]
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


def _scenario(ledger: Ledger) -> Any:
    """The latest sheet that the game was given, without anything that happened in play."""
    system, rows = system_named(ledger.record.system), standing(stored_rows(ledger))
    for row in reversed(rows):
        if row.command and row.command["do"] == "revise":
            return msgspec.convert(row.command["scenario"], system.scenario_type)
    engine = Engine(system, ledger.record.key, system_dice, tuple)
    engine.fold(rows[:1])
    return system.export(engine.state)


@operator_door("again", "POST")
async def run_again(visit: Visit) -> Response:
    host, game = visit.host, visit.text("game")
    if game not in {record.id for record in await host.read_games()}:
        raise HTTPException(404, "There is no such game.")
    scenario, now = await host.read(game, _scenario), host.setting.clock()
    return visit.redirect(started=await asyncio.to_thread(new_game, host.store, scenario, now=now))
