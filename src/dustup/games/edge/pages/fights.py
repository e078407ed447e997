"""The GM's view of the floor: which fights need help, and moving for anyone."""

from collections import Counter
from typing import cast

from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.roles import Role, Viewer
from dustup.engine.history import Query
from dustup.engine.undo import taken_back
from dustup.games.edge.pages.cast import find_character
from dustup.games.edge.pages.klinik import desk_context
from dustup.games.edge.rules.views.staff import attack_row
from dustup.games.edge.rules.views.types import FightView, GmView
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.handouts.timeline import coming

SILENCE = 60_000  # milliseconds without a move, after which a fight needs a GM
MOST_DUE = 4  # the rest are on the timeline
MOST_FIGHTS = 30  # the rest are the liveliest, and are reached through the cast


def _by_urgency(fight: FightView) -> tuple[bool, int]:
    """Time alone never changes this order, so a fight is on top as soon as it falls silent."""
    return not fight.calls, fight.calls[0].at if fight.calls else fight.moved_at


def tonight(visit: SeatVisit) -> Page | Response:
    view = cast(GmView, visit.view)
    if tag := visit.query.get("tag"):
        return visit.redirect("act", name=tag)
    if number := visit.query.get("card"):
        return visit.redirect("cards", number=number)
    now = view.clock.paused_at
    if now is None:
        now = visit.host.runtime.clock() - view.clock.offset
    fights = sorted((f for f in view.fights if f.calls or f.stage != "klinik"), key=_by_urgency)
    context = {
        "fights": fights[:MOST_FIGHTS],
        "more": len(fights[MOST_FIGHTS:]),
        "now": now,
        "silence": SILENCE,
        "started_at": visit.state.started_at.get(),
        "coming": coming(visit.state, MOST_DUE),
        "tally": Counter(each.status for each in view.characters.values()),
    }
    return Page("edge/tonight.html", desk_context(view) | context, long=True)


def act(visit: SeatVisit) -> Page:
    view = cast(GmView, visit.view)
    name = visit.query.get("name", "").strip()
    who = find_character(view, name) if name else None
    fight = _fight_of(view, who.name) if who else None
    movers = [view.characters[each] for each in _movers(fight)] if fight else [who] if who else []
    proxies = [(m.name, visit.game.engine.view(Viewer(Role.PLAYER, m.id))) for m in movers]
    context = {"who": who, "fight": fight, "proxies": proxies}
    return Page("edge/act.html", desk_context(view) | context, long=True)


def _fight_of(view: GmView, name: str) -> FightView | None:
    """Their own fight, or else one that they are asked to join."""
    found = [
        (each.joined, fight)
        for fight in view.fights
        for each in fight.fighters
        if each.name == name
    ]
    return max(found, key=lambda pair: pair[0])[1] if found else None


def _movers(fight: FightView) -> list[str]:
    return [*fight.waiting_for, fight.leader] if fight.stage == "gathering" else fight.waiting_for


def void(visit: SeatVisit) -> Page | Response:
    """Voiding undoes the attack. If more than this fight rests on that, the GM sees it first."""
    asked = visit.query.get("fight", "")
    shown = next((f for f in cast(GmView, visit.view).fights if f.id == asked), None)
    began = attack_row(visit.state, asked)
    if shown is None or began is None:
        raise HTTPException(404, "That fight is over. To take it back, undo its attack in the log.")
    rows = taken_back(visit.game.engine.log, began)
    if any(f"fights/{asked}" not in row.writes for row in rows):
        return visit.redirect("undo", row=str(began))
    return Page("edge/void.html", desk_context(visit.view) | {"fight": shown})


def messages(visit: SeatVisit) -> Page:
    lately = visit.history(Query(kinds=("message",), limit=20))
    return Page("edge/messages.html", {"lately": lately}, long=True)


def paper(visit: SeatVisit) -> Page:
    return Page("edge/paper.html", long=True)
