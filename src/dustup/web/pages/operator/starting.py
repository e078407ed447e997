"""Games that need no spreadsheet: a blank one, and the demos."""

import asyncio
import secrets
import threading

from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.codes import keyed_id
from dustup.core.commands import MAX_LINE
from dustup.core.names import listed
from dustup.core.roles import Role
from dustup.errors import BadInput
from dustup.host.seats import blank_scenario, new_game
from dustup.scenario import demo
from dustup.web.http.routes import Page
from dustup.web.http.visit import Visit
from dustup.web.pages.demo import side_by_side
from dustup.web.pages.joining import seated

_starting = threading.Lock()  # so that a double tap finds the first tap's game


async def start_blank(visit: Visit) -> Response:
    host, system, title = visit.host, visit.text("system"), " ".join(visit.text("title").split())
    if system not in host.systems:
        raise HTTPException(404, f"Choose {listed([name.title() for name in host.systems], 'or')}.")
    if len(title) > MAX_LINE or not title.isprintable():
        raise BadInput(f"A title is one line of at most {MAX_LINE} characters.")
    once = visit.text("once") or secrets.token_hex(16)
    key = "".join(keyed_id(visit.site.operator, [once, system, title], half) for half in (1, 2))

    def begin() -> str:
        with _starting:
            started = next((each.id for each in host.store.games() if each.key == key), None)
            scenario = blank_scenario(host.systems[system], title)
            wait, now = "hold" in visit.form, host.runtime.clock()
            return started or new_game(
                host.systems, host.store, scenario, now=now, key=key, wait=wait
            )

    seats = await host.read(await asyncio.to_thread(begin), lambda tx: tx.seats())
    gm = next(seat for seat in seats if seat.role is Role.GM and not seat.revoked)
    return seated(visit, gm, "checklist")


def _demos(visit: Visit) -> dict[str, str]:
    """Their ids, by system."""
    store = visit.host.store
    return {game.system: game.id for game in store.games() if "demo" in store.notes(game.id)}


async def start_demos(visit: Visit) -> Response:
    host = visit.host

    def begin() -> None:
        with _starting:
            there = _demos(visit)
            for system, importer in visit.site.importers.items():
                if system not in there:
                    game = new_game(
                        host.systems,
                        host.store,
                        demo.scenario(importer),
                        now=host.runtime.clock(),
                        opening=demo.opening(importer),
                        pictures=demo.pictures(importer),
                    )
                    host.store.note("demo", "yes", game)

    await asyncio.to_thread(begin)
    return visit.redirect("demo")


async def demos(visit: Visit) -> Page | Response:
    """Unlike the front page of `dustup demo`, this gives nobody but the operator a seat."""
    games = await asyncio.to_thread(_demos, visit)
    return await side_by_side(visit, games.values()) if games else visit.redirect()
