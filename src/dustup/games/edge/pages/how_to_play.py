"""The rules in brief, as this game plays them."""

from dustup.games.edge.rules.views.house_rules import house_rules
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit


def how_to_play(visit: SeatVisit) -> Page:
    return Page("edge/how_to_play.html", {"rules": house_rules(visit.state)})
