"""The operator's first page: the server's address and its games."""

import asyncio
import secrets
from contextlib import suppress
from typing import Any, NamedTuple

from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.roles import Role
from dustup.core.system import Systems
from dustup.engine.fresh_start import files_again, opening, second_run
from dustup.errors import BadInput
from dustup.host.loaded_game import LoadedGame
from dustup.host.loading import load_engine
from dustup.host.new_games import new_game
from dustup.host.seats import Unseated, has_left
from dustup.store import Store
from dustup.store.pictures import of_gms
from dustup.store.records import GameRecord, Seat
from dustup.store.transaction import NoSuchGame, Transaction
from dustup.web.http.addresses import is_loopback, printed_elsewhere, qr
from dustup.web.http.routes import Page
from dustup.web.http.visit import Visit
from dustup.web.pages.fresh_start import described, told_in


def _in_use(game: LoadedGame) -> list[Seat]:
    """A seat outlives a character who is removed or undone, in case they come back."""
    return [seat for seat in game.seats.values() if not has_left(game.engine, seat)]


async def _listed(visit: Visit, record: GameRecord, url: str) -> dict[str, Any]:
    host, store = visit.host, visit.host.store
    try:
        seats = await host.queue(record.id).look(_in_use)
    except BadInput:  # a game that will not open must not hide the others
        seats = await host.read(record.id, Transaction.seats)
    seats = [seat for seat in seats if not seat.revoked]
    return {
        "id": record.id,
        "title": record.title,
        "system": record.system,
        "created": record.created,
        "gms": [seat for seat in seats if seat.role is Role.GM],
        "players": sum(seat.role is Role.PLAYER for seat in seats),
        "demo": "demo" in await asyncio.to_thread(store.notes, record.id),
        "warning": await asyncio.to_thread(printed_elsewhere, store, record, url),
    }


async def games(visit: Visit, error: str = "") -> Page:
    url, found = visit.site.url(visit.request), []
    for record in reversed(await visit.host.read_games()):
        with suppress(NoSuchGame, Unseated):  # it was deleted just now
            found.append(await _listed(visit, record, url))
    context: dict[str, Any] = {
        "url": url,
        "qr": qr(url),
        "loopback": is_loopback(url),
        "error": error,
        "games": found,
    }
    return Page("operator/games.html", context, 400 if error else 200)


class _SecondRun(NamedTuple):
    """What the operator's form asks for."""

    game: str
    ticked: set[str]
    offered: set[str]
    ask: bool


def _plan_second_run(systems: Systems, store: Store, asked: _SecondRun) -> Page | dict[str, Any]:
    """What to show first, or else the arguments of `new_game`."""
    unticked = asked.offered - asked.ticked
    numbers = (int(each) for each in unticked if each.isdecimal() and len(each) < 10)
    with store.read(asked.game) as tx:
        without = {seq for seq in numbers if 0 < seq <= tx.record.head}
        engine = load_engine(systems, tx)
        start = second_run(engine, without)
        # A change that is ticked may need one that is not.
        stranded = [row for row in start.lost if str(row) in asked.ticked]
        if stranded or (asked.ask and (start.kept or start.lost or start.played)):
            left_out = {"unticked": told_in(engine, sorted(without)), "stranded": stranded}
            context = described(engine, start) | left_out | {"game": asked.game}
            return Page("fresh_start/second_run.html", context, long=True)
        pictures = of_gms(tx)
    key = secrets.token_hex(16)
    first = opening(systems[start.scenario.system], start.state, key)
    carried = {"pictures": pictures, "files": files_again(engine, key)}
    return {"scenario": start.scenario, "key": key, "opening": first} | carried


async def run_again(visit: Visit) -> Page | Response:
    """With `ask`, a game that its GM has changed first gets a page of what is kept."""
    host, game = visit.host, visit.text("game")
    if game not in {record.id for record in await host.read_games()}:
        raise HTTPException(404, "There is no such game.")
    ticked, offered = set(map(str, visit.form.getlist("keep"))), set(visit.text("offered").split())
    asked = _SecondRun(game, ticked, offered, "ask" in visit.form)
    plan = await host.jobs.start(_plan_second_run, host.systems, host.store, asked)
    if isinstance(plan, Page):
        return plan
    now = host.runtime.clock()
    started = await asyncio.to_thread(new_game, host.systems, host.store, now=now, **plan)
    return visit.redirect(started=started)
