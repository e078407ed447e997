"""A player's phone."""

import asyncio
from functools import lru_cache
from typing import Any, cast
from weakref import WeakKeyDictionary

import msgspec
from jinja2 import Environment
from markupsafe import Markup

from dustup.games.edge.pages.scans import scan_of
from dustup.games.edge.rules.views.types import FightView, PlayerView
from dustup.host.game_queue import GameQueue
from dustup.prose.html import SHORT, prose
from dustup.store.records import Query
from dustup.web.http.routes import Page, Turn
from dustup.web.http.visit import SeatVisit

PAGE_OF_HISTORY = 40
_SHEET = ("ov", "dv", "traits", "immune", "fields", "secret", "public")
# For each game in memory and each of its seats: what the sheet was drawn from, and the drawing.
_SECRETS: WeakKeyDictionary[GameQueue, dict[str, tuple[object, Markup]]] = WeakKeyDictionary()


async def home(visit: SeatVisit) -> Page:
    view = cast(PlayerView, visit.view)
    you, templates = view.you, visit.site.templates
    # Or a reconnection would bring the scan back afterwards, with Attack just where Pass was.
    scan_is_over = bool(visit.query.keys() & {"tag", "card"}) and you.status != "active"
    if scan_is_over:
        visit.here = visit.base
    context = {
        "scan_is_over": scan_is_over,
        "secrets": await _secrets(visit, view),
        "fighters": _fighters(templates, msgspec.json.encode(view.fight)) if view.fight else "",
        "scan": (scan := await scan_of(visit, fighting=view.fight is not None)),
        "offers": {action.do: action for action in view.actions},
    }
    return Page("edge/player.html", context, long=len(getattr(scan, "public", "")) > SHORT)


async def _secrets(visit: SeatVisit, view: PlayerView) -> Markup:
    """The page is redrawn on every move, and this part of it seldom changes."""
    you, kept = view.you, _SECRETS.setdefault(visit.queue, {})
    facts = {name: getattr(you, name) for name in _SHEET} | {"hand": view.hand}
    sources = facts, visit.base, visit.queue.game.pictures
    if (found := kept.get(visit.seat.id)) and found[0] == sources:
        return found[1]
    template, find = (
        visit.site.templates.get_template("edge/secrets.html"),
        visit.pictures.in_sheet(),
    )

    def draw() -> Markup:
        texts = {"secret": prose(you.secret, find), "public": prose(you.public, find)}
        return Markup(template.render(facts | texts))

    drawn = await asyncio.to_thread(draw) if len(you.secret + you.public) > SHORT else draw()
    kept[visit.seat.id] = sources, drawn
    return drawn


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
