"""Who is making a request: its cookie, and the token in its form."""

import hmac
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import Request

from dustup.core.roles import Role
from dustup.host.seats import Unseated
from dustup.web.http.routes import PREFIX, Area
from dustup.web.http.site import site_of
from dustup.web.http.visit import SeatVisit, Visit


async def identify(request: Request, area: Area) -> Visit:
    site = site_of(request)
    site.note_visitor(request)
    if area == "public":
        return Visit(request, "public", "/")
    if area == "operator":
        if not await site.is_operator(request.cookies.get("operator", "")):
            raise HTTPException(
                401,
                "This page is the operator's: start dustup again, or run 'dustup links'.",
            )
        return Visit(request, "operator", PREFIX["operator"], site.operator)
    seat = await site.host.seat(request.cookies.get("seat", ""), cached=True)
    if seat is None or seat.id != request.path_params["seat"]:
        raise Unseated
    site.admit(seat)
    visit = SeatVisit(request, seat)
    return await _look_through(visit) if "other" in request.path_params else visit


async def _look_through(gm: SeatVisit) -> SeatVisit:
    """A player's page as that player sees it, with nothing in it that can act."""
    if gm.seat.role is not Role.GM:
        raise HTTPException(403, "Only a GM can look through another seat.")
    other = gm.request.path_params["other"]
    _, seat = await gm.queue.look(lambda game: (game.seat(gm.seat.id), game.seats.get(other)))
    if seat is None or seat.revoked or seat.role is not Role.PLAYER:
        raise HTTPException(404, "There is no such player's seat in this game.")
    visit = SeatVisit(gm.request, seat)
    visit.base, visit.csrf, visit.readonly = f"{gm.base}as/{seat.id}/", "", True
    return visit


def same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def check_sender(visit: Visit) -> None:
    request = visit.request
    if visit.csrf:
        ours = same(visit.text("_csrf"), visit.csrf)
    else:
        # Signing in has no credential yet, but browsers name the sender's origin on any scheme.
        origin = request.headers.get("origin")
        known = visit.site.options.url, visit.site.options.public
        hosts = request.headers.get("host"), *(urlsplit(url).netloc for url in known if url)
        ours = origin is None or origin.partition("://")[2] in hosts
    if not ours:
        raise HTTPException(403, "This form did not come from your page. Reload it and try again.")
