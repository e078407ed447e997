"""Checking for news, and hearing what a browser has shown. Neither is a step in the game."""

from starlette.responses import HTMLResponse, RedirectResponse, Response

from dustup.host.answers import DONE
from dustup.web.http import seen
from dustup.web.http.responses import json_response
from dustup.web.http.routes import Page
from dustup.web.http.templating import draw
from dustup.web.http.visit import SeatVisit


async def check(visit: SeatVisit) -> Response:
    """For a page that has no stream. It may be in the background, so scans stay as they are."""
    visit.here, visit.streaming = _own_page(visit, visit.query.get("back", "")), True
    return HTMLResponse(await draw(visit, Page("alerts.html"), live=False))


async def shown(visit: SeatVisit) -> Response:
    """The script posts here, and so do the buttons that dismiss news or mark a thread as read."""
    await seen.record(visit, visit.text("seen").split())
    if "application/json" in visit.request.headers.get("accept", ""):
        return json_response(DONE.body, DONE.status)
    return RedirectResponse(_own_page(visit, visit.text("_back")), 303)


def _own_page(visit: SeatVisit, address: str) -> str:
    return address if address.startswith(visit.base) else visit.base
