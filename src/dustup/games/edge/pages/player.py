"""A player's phone."""

from typing import cast

from msgspec.structs import replace
from starlette.responses import Response

from dustup.core.history import Told, as_read_by
from dustup.engine.history import Query
from dustup.games.edge.pages.scans import place_of_code, scan_of
from dustup.games.edge.rules.views.types import PlayerView
from dustup.prose.html import SHORT
from dustup.web.http.routes import Page, Turn
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.handouts.library import unread_count
from dustup.web.pages.search import documents_with

PAGE_OF_HISTORY = 40


def home(visit: SeatVisit) -> Page | Response:
    if elsewhere := place_of_code(visit):
        return elsewhere
    view = cast(PlayerView, visit.view)
    # Or a reconnection would bring the scan back afterwards, with Attack just where Pass was.
    scan_is_over = bool(visit.query.keys() & {"tag", "card"}) and view.you.status != "active"
    if scan_is_over:
        visit.here = visit.base
    scan = scan_of(visit, fighting=view.fight is not None)
    context = {"scan_is_over": scan_is_over, "scan": scan, "light": not scan or bool(scan.error)}
    long = len(getattr(scan, "public", "")) > SHORT
    return Page("edge/phone/now.html", context | _offers(visit), long=long)


def me(visit: SeatVisit) -> Page:
    return Page("edge/phone/me.html", _offers(visit), long=True)


def hand(visit: SeatVisit) -> Page:
    return Page("edge/phone/hand.html", _offers(visit))


def write(visit: SeatVisit) -> Page:
    story = _story(visit, Query(kinds=("message",), limit=PAGE_OF_HISTORY))
    return Page("edge/phone/write.html", {"story": story} | _offers(visit))


def _story(visit: SeatVisit, query: Query) -> list[Told]:
    """With a player's own character, and any that they have borrowed, in the second person."""
    story, view = visit.history(query), visit.view
    if not isinstance(view, PlayerView):
        return story
    names = [each.name for each in (view.you, view.own) if each]
    return [replace(told, text=as_read_by(told, *names)) for told in story]


def _offers(visit: SeatVisit) -> dict[str, object]:
    return {"offers": {action.do: action for action in visit.view.actions}}


def tab_counts(visit: SeatVisit) -> dict[str, int]:
    """A move's drawing must be cheap, so nothing is counted in a fight."""
    return {} if cast(PlayerView, visit.view).fight else {"library": unread_count(visit)}


def turn(view: PlayerView) -> Turn | None:
    if view.fight and view.you.name in view.fight.waiting_for:
        return Turn("Your turn", view.fight.turn)
    if view.invitations:
        return Turn("Asked to join", " ".join(each.leader for each in view.invitations))
    if view.fight and view.fight.stage == "klinik":
        return Turn(f"To {view.house_rules.klinik}", view.fight.turn)
    return Turn("Attacked", view.fight.id) if view.fight and _is_set_upon(view) else None


def _is_set_upon(view: PlayerView) -> bool:
    """A victim who has no turn yet, or will have none, must still learn of the attack."""
    fight = view.fight
    if fight is None or fight.victim != view.you.name:
        return False
    return fight.stage == "gathering" or fight.surprised


def history(visit: SeatVisit) -> Page:
    only = "announcement" if visit.query.get("only") else ""
    words = visit.query.get("q", "").strip()[:200]
    query = Query(
        search=words,
        kinds=(only,) if only else (),
        before=visit.query.get("before", ""),
        limit=PAGE_OF_HISTORY + 1,
    )
    found = _story(visit, query)
    story = found[-PAGE_OF_HISTORY:]
    older = story[0].id if len(found) > len(story) else ""
    context = {"story": story, "older": older, "only": only, "words": words}
    return Page("edge/history.html", context | {"documents": documents_with(visit, words)})
