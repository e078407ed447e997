"""The Klinik desk and the wall display."""

from collections import defaultdict
from math import ceil, sqrt
from typing import Any, cast

from dustup.core.actions import Action
from dustup.core.views import View
from dustup.games.edge.rules.views.types import WallView
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit

MOST_COLUMNS = 8  # on the wall, as in its style sheet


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
    # A line is about five times as wide as it is high, so this keeps the type largest.
    columns = min(ceil(sqrt(len(cast(WallView, visit.view).out) / 5)), MOST_COLUMNS)
    return Page("edge/wall.html", {"columns": columns}, long=True)
