"""The Klinik desk and the wall display."""

from collections import defaultdict
from typing import Any

from dustup.core.actions import Action
from dustup.core.views import View
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit


def desk_context(view: View) -> dict[str, Any]:
    """Sorts the actions once, so that a page does not search them again for each fight."""
    by_turn: defaultdict[str, list[Action]] = defaultdict(list)
    for action in view.actions:
        if turn := action.given.get("turn"):
            by_turn[turn].append(action)
    return {"by_turn": by_turn, "lend": next((a for a in view.actions if a.do == "lend"), None)}


def desk(visit: SeatVisit) -> Page:
    return Page("edge/klinik.html", desk_context(visit.view), long=True)


def wall(visit: SeatVisit) -> Page:
    return Page("edge/wall.html", long=True)
