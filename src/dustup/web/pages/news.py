"""Checking for news and dismissing it. Neither is a step in the game."""

from starlette.responses import HTMLResponse, RedirectResponse, Response

from dustup.host.answers import DONE
from dustup.web.http.responses import json_response
from dustup.web.http.routes import Page
from dustup.web.http.templating import fill
from dustup.web.http.visit import SeatVisit


async def check(visit: SeatVisit) -> Response:
    """For a page that has no stream. It may be in the background, so scans stay as they are."""
    await visit.look()
    visit.here, visit.streaming = _own_page(visit, visit.query.get("back", "")), True
    return HTMLResponse(fill(visit, Page("alerts.html"), live=False))


async def dismiss(visit: SeatVisit) -> Response:
    through = visit.text("through")
    if through.isalnum():
        await visit.queue.look(lambda game: game.dismiss_news(visit.seat.id, through))
    if "application/json" in visit.request.headers.get("accept", ""):
        return json_response(DONE.body, DONE.status)
    return RedirectResponse(_own_page(visit, visit.text("_back")), 303)


def _own_page(visit: SeatVisit, address: str) -> str:
    return address if address.startswith(visit.base) else visit.base
