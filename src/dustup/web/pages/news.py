"""Dismissing news, which is no step in the game."""

from starlette.responses import RedirectResponse, Response

from dustup.host.answers import DONE
from dustup.web.http.responses import json_response
from dustup.web.http.visit import SeatVisit


async def dismiss(visit: SeatVisit) -> Response:
    through = visit.text("through")
    if through.isalnum():
        await visit.queue.look(lambda game: game.dismiss_news(visit.seat.id, through))
    if "application/json" in visit.request.headers.get("accept", ""):
        return json_response(DONE.body, DONE.status)
    back = visit.text("_back")
    return RedirectResponse(back if back.startswith(visit.base) else visit.base, 303)
