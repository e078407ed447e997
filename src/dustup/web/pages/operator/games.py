"""The operator's first page: the server's address and its games."""

import asyncio
import secrets
from typing import Any, NamedTuple

from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.roles import Role
from dustup.core.system import Systems
from dustup.engine.fresh_start import opening, second_run
from dustup.errors import BadInput
from dustup.host.loading import load_engine, read_game
from dustup.host.replaying import replay_if_long
from dustup.host.seats import new_game
from dustup.store import Store
from dustup.store.failures import BeingRestored
from dustup.store.pictures import of_gms
from dustup.store.transaction import NoSuchGame
from dustup.web.http.addresses import is_loopback, printed_elsewhere, qr
from dustup.web.http.routes import Page
from dustup.web.http.visit import Visit
from dustup.web.pages.fresh_start import FRESH_STARTS, described, told_in


def _cast(visit: Visit, game: str) -> set[str] | None:
    """The characters' ids. A game that will not open must not hide the others."""
    try:
        replay_if_long(visit.host.systems, visit.host.store, game)
        engine = read_game(visit.host.systems, visit.host.store, game)
    except BadInput:
        return None
    return {member.id for member in engine.system.cast(engine.state)}


async def games(visit: Visit, error: str = "") -> Page:
    store, url = visit.host.store, visit.site.url(visit.request)

    def read() -> list[dict[str, Any]]:
        found = []
        for record in reversed(store.games(closed_too=True)):
            try:
                with store.read(record.id) as tx:
                    seats = [seat for seat in tx.seats() if not seat.revoked]
                # A seat outlives a character who is removed or undone, in case they come back.
                cast = _cast(visit, record.id)
            except NoSuchGame:  # it was deleted just now
                continue
            except BeingRestored:
                found.append({"id": record.id, "title": record.title, "closed": True})
                continue
            found.append(
                {
                    "closed": False,
                    "id": record.id,
                    "title": record.title,
                    "system": record.system,
                    "created": record.created,
                    "gms": [seat for seat in seats if seat.role is Role.GM],
                    "players": sum(
                        s.role is Role.PLAYER and (cast is None or s.character in cast)
                        for s in seats
                    ),
                    "demo": "demo" in store.notes(record.id),
                    "warning": printed_elsewhere(store, record, url),
                }
            )
        return found

    context: dict[str, Any] = {
        "url": url,
        "qr": qr(url),
        "loopback": is_loopback(url),
        "error": error,
    }
    context["games"] = await asyncio.to_thread(read)
    return Page("operator/games.html", context, 400 if error else 200)


class _SecondRun(NamedTuple):
    """What the operator's form asks for."""

    game: str
    ticked: set[str]
    offered: set[str]
    ask: bool


def _run_again(systems: Systems, store: Store, asked: _SecondRun, now: int) -> str | dict[str, Any]:
    """The new game's id, or else what to show first."""
    unticked = asked.offered - asked.ticked
    numbers = (int(each) for each in unticked if each.isdecimal() and len(each) < 10)
    with store.read(asked.game) as tx:
        without = {seq for seq in numbers if 0 < seq <= tx.record.head}
        start = second_run(load_engine(systems, tx), without)
        # A change that is ticked may need one that is not.
        stranded = [row for row in start.lost if str(row) in asked.ticked]
        if stranded or (asked.ask and (start.kept or start.lost or start.played)):
            left_out = {"unticked": told_in(tx, sorted(without)), "stranded": stranded}
            return described(tx, start) | left_out | {"game": asked.game}
        pictures = of_gms(tx)
    key = secrets.token_hex(16)
    first = opening(systems[start.scenario.system], start.state, key)
    return new_game(
        systems, store, start.scenario, now=now, key=key, opening=first, pictures=pictures
    )


async def run_again(visit: Visit) -> Page | Response:
    """With `ask`, a game that its GM has changed first gets a page of what is kept."""
    host, game = visit.host, visit.text("game")
    if game not in {record.id for record in await host.read_games()}:
        raise HTTPException(404, "There is no such game.")
    ticked, offered = set(map(str, visit.form.getlist("keep"))), set(visit.text("offered").split())
    asked, now = _SecondRun(game, ticked, offered, "ask" in visit.form), host.runtime.clock()
    outcome = await FRESH_STARTS.run(
        _run_again, host.systems, host.store, asked, now, small=host.store.small(game)
    )
    if isinstance(outcome, str):
        return visit.redirect(started=outcome)
    return Page("fresh_start/second_run.html", outcome, long=True)
