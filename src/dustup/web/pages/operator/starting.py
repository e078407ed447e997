"""Starting a game: from an upload, ready-made, from blank, or as a demo."""

import asyncio
import secrets
import threading
from typing import Any

from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.codes import keyed_id
from dustup.core.commands import MAX_LINE
from dustup.core.names import listed
from dustup.core.roles import Role
from dustup.errors import BadInput
from dustup.host.new_games import blank_scenario, new_game
from dustup.scenario import demo
from dustup.store import pictures
from dustup.web.http.routes import Page
from dustup.web.http.visit import Visit
from dustup.web.pages.demo import side_by_side
from dustup.web.pages.handouts.fields import chosen_in_preview
from dustup.web.pages.joining import seated
from dustup.web.pages.uploads import previewed, shown, uploaded

_starting = threading.Lock()  # so that a double tap finds the first tap's game


async def _start_once(visit: Visit, scenario: Any, facts: object, **options: Any) -> str:
    """The game's key comes from `facts` about the form, which a second tap sends again."""
    host = visit.host
    key = "".join(keyed_id(visit.site.operator, facts, half) for half in (1, 2))

    def begin() -> str:
        with _starting:
            started = next((each.id for each in host.store.games() if each.key == key), None)
            return started or new_game(
                host.systems, host.store, scenario, now=host.runtime.clock(), key=key, **options
            )

    return await asyncio.to_thread(begin)


async def new_page(visit: Visit) -> Page:
    return Page("spreadsheets/new.html")


async def preview_new(visit: Visit) -> Page:
    try:
        upload = await uploaded(visit)
        if not (reading := upload.reading):
            return Page("spreadsheets/new.html", upload.context, upload.status)
        pictures.check_room("", {}, reading.pictures)
        return Page(
            "spreadsheets/new.html", upload.context | await shown(visit, reading), long=True
        )
    except BadInput as error:
        return Page("spreadsheets/new.html", {"errors": error.messages}, 400)


async def start(visit: Visit) -> Response:
    reading = await previewed(visit)
    as_filed = visit.text("file_title") if "file_title" in visit.form else reading.scenario.title
    game = await _start_once(
        visit,
        replace(reading.scenario, title=as_filed),
        visit.text("once") or secrets.token_hex(16),
        title=reading.scenario.title,
        practice="practice" in visit.form,
        wait="wait" in visit.form,
        opening=await asyncio.to_thread(chosen_in_preview, visit, reading.scenario),
        pictures=reading.pictures,
    )
    return await _as_its_gm(visit, game)


async def start_blank(visit: Visit) -> Response:
    host, system, title = visit.host, visit.text("system"), " ".join(visit.text("title").split())
    if system not in host.systems:
        raise HTTPException(404, f"Choose {listed([name.title() for name in host.systems], 'or')}.")
    if len(title) > MAX_LINE or not title.isprintable():
        raise BadInput(f"A title is one line of at most {MAX_LINE} characters.")
    once = visit.text("once") or secrets.token_hex(16)
    scenario = blank_scenario(host.systems[system], title)
    game = await _start_once(visit, scenario, [once, system, title], wait="hold" in visit.form)
    return await _as_its_gm(visit, game)


async def start_ready(visit: Visit) -> Response:
    importers, system, typed = visit.site.importers, visit.text("system"), visit.text("players")
    if system not in importers:
        raise HTTPException(404, f"Choose {listed([name.title() for name in importers], 'or')}.")
    if typed and not (typed.isdecimal() and len(typed) < 10):
        raise BadInput("Give the number of players as a whole number, such as 5.")
    ready = await asyncio.to_thread(
        demo.ready_game, importers[system], int(typed) if typed else None
    )
    facts = [visit.text("once") or secrets.token_hex(16), "ready", system, typed]
    game = await _start_once(visit, ready.scenario, facts, opening=ready.opening)
    return await _as_its_gm(visit, game)


async def _as_its_gm(visit: Visit, game: str) -> Response:
    seats = await visit.host.read(game, lambda tx: tx.seats())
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
