"""A player's phone."""

import asyncio
from functools import lru_cache
from typing import Any, cast

import msgspec
from jinja2 import Environment
from markupsafe import Markup

from dustup.games.edge.pages.scans import scan_of
from dustup.games.edge.rules.views.types import FightView, PlayerView
from dustup.prose import SHORT, prose
from dustup.store.records import Query
from dustup.web.http.routes import Page, Turn
from dustup.web.http.visit import SeatVisit

PAGE_OF_HISTORY = 40


async def home(visit: SeatVisit) -> Page:
    view = cast(PlayerView, visit.view)
    you, templates = view.you, visit.site.templates
    # Or a reconnection would bring the scan back afterwards, with Attack just where Pass was.
    scan_is_over = bool(visit.query.keys() & {"tag", "card"}) and you.status != "active"
    if scan_is_over:
        visit.here = visit.base
    context = {
        "scan_is_over": scan_is_over,
        "secrets": _secrets(
            templates,
            ov=you.ov,
            dv=you.dv,
            traits=you.traits,
            immune=you.immune,
            secret=await _formatted(visit, you.secret),
            public=await _formatted(visit, you.public),
            fields=tuple(you.fields.items()),
            hand=tuple(view.hand),
        ),
        "fighters": _fighters(templates, msgspec.json.encode(view.fight)) if view.fight else "",
        "scan": (scan := await scan_of(visit, fighting=view.fight is not None)),
        "offers": {action.do: action for action in view.actions},
    }
    return Page("edge/player.html", context, long=len(getattr(scan, "public", "")) > SHORT)


async def _formatted(visit: SeatVisit, text: str) -> Markup:
    find = visit.pictures.in_sheet() if "![" in text else None
    return prose(text, find) if len(text) <= SHORT else await asyncio.to_thread(prose, text, find)


@lru_cache(maxsize=4096)
def _secrets(templates: Environment, **facts: object) -> Markup:
    """The page is redrawn on every move, and this part of it seldom changes."""
    return Markup(templates.get_template("edge/secrets.html").render(facts))


@lru_cache(maxsize=16)
def _fighters(templates: Environment, fight: bytes) -> Markup:
    """Drawn once for all who see a fight alike, since one move wakes their pages together."""
    parts: Any = templates.get_template("edge/parts.html").module
    return Markup(parts.fight(msgspec.json.decode(fight, type=FightView)))


def turn(view: PlayerView) -> Turn | None:
    if view.fight and view.you.name in view.fight.waiting_for:
        return Turn("Your turn", view.fight.turn)
    if view.invitations:
        return Turn("Asked to join", " ".join(each.leader for each in view.invitations))
    if view.fight and view.fight.stage == "klinik":
        return Turn("To the Klinik", view.fight.turn)
    return Turn("Attacked", view.fight.id) if view.fight and _is_set_upon(view) else None


def _is_set_upon(view: PlayerView) -> bool:
    """A victim who has no turn yet, or will have none, must still learn of the attack."""
    fight = view.fight
    if fight is None or fight.victim != view.you.name:
        return False
    return fight.stage == "gathering" or fight.surprised


async def history(visit: SeatVisit) -> Page:
    only = "announcement" if visit.query.get("only") else ""
    query = Query(
        kinds=(only,) if only else (),
        before=visit.query.get("before", ""),
        limit=PAGE_OF_HISTORY + 1,
    )
    found = await visit.history(query)
    story = found[-PAGE_OF_HISTORY:]
    older = story[0].id if len(found) > len(story) else ""
    return Page("edge/history.html", {"story": story, "older": older, "only": only})
