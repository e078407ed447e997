"""Turns doors into routes: checks the cookie, the role and the form's token, then renders."""

import hmac
from collections.abc import Sequence
from itertools import groupby
from urllib.parse import parse_qsl, urlsplit

import msgspec
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Message

from dustup.core.roles import Role
from dustup.core.views import View
from dustup.host.loaded_game import Unseated
from dustup.web.http.limits import read_body
from dustup.web.http.routes import PREFIX, Door, Page
from dustup.web.http.site import site_of
from dustup.web.http.streams import open_stream
from dustup.web.http.templating import render, render_live
from dustup.web.http.visit import SeatVisit, Visit


def routes(doors: Sequence[Door]) -> list[Route]:
    def address(door: Door) -> tuple[bool, str]:
        return door.path != "do", PREFIX[door.area] + door.path  # the busiest is matched first

    made = []
    for (_, path), group in groupby(sorted(doors, key=address), address):
        shared = list(group)
        made.append(_route(path, shared))
        looks = [door for door in shared if door.method == "GET" and Role.PLAYER in door.roles]
        if looks:
            made.append(_route(PREFIX["seat"] + "as/{other}/" + looks[0].path, looks))
    return made


def _route(path: str, doors: list[Door]) -> Route:
    async def enter(request: Request) -> Response:
        method = "GET" if request.method == "HEAD" else request.method
        visit = await _visit(request, doors[0])
        door = next((d for d in doors if d.method == method and visit.may_open(d)), None)
        if door is None:
            raise HTTPException(403, "This page is not for your seat.")
        if method == "POST":
            await _read_form(visit, door)
        if isinstance(visit, SeatVisit) and door.path != "do":
            if door.live and "live" in visit.query and not visit.readonly:
                return await _stream(visit, door)
            visit.view = await visit.queue.look(lambda game: game.view(visit.seat.id))
        result = await door.handler(visit)
        if isinstance(result, Page):
            return render(visit, result, live=door.live and not visit.readonly)
        return result

    return Route(path, enter, methods=sorted({door.method for door in doors}))


async def _visit(request: Request, door: Door) -> Visit:
    site = site_of(request)
    if door.area == "public":
        return Visit(request, "public", "/")
    if door.area == "operator":
        if not same(request.cookies.get("operator", ""), site.operator):
            raise HTTPException(401, "Open the operator's link first: 'dustup links' prints it.")
        return Visit(request, "operator", PREFIX["operator"], site.operator)
    seat = await site.host.seat(request.cookies.get("seat", ""), cached=True)
    if seat is None or seat.id != request.path_params["seat"]:
        raise Unseated
    site.admit(seat)
    visit = SeatVisit(request, seat)
    return await _look_through(visit) if "other" in request.path_params else visit


async def _look_through(gm: SeatVisit) -> SeatVisit:
    """A player's page as that player sees it, with nothing in it that can act."""
    other = gm.request.path_params["other"]
    await gm.queue.look(lambda game: game.seat(gm.seat.id))
    if gm.seat.role is not Role.GM:
        raise HTTPException(403, "Only a GM can look through another seat.")
    seat = await gm.queue.look(lambda game: game.seats.get(other))
    if seat is None or seat.revoked or seat.role is not Role.PLAYER:
        raise HTTPException(404, "There is no such player's seat in this game.")
    visit = SeatVisit(gm.request, seat)
    visit.base, visit.csrf, visit.readonly = f"{gm.base}as/{seat.id}/", "", True
    return visit


def same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


async def _read_form(visit: Visit, door: Door) -> None:
    request = visit.request
    body = await read_body(request, door.max_body)
    if request.headers.get("content-type", "").startswith("multipart/"):

        async def again() -> Message:
            return {"type": "http.request", "body": body}

        visit.form = await Request(request.scope, again).form(max_part_size=door.max_body)
    else:
        visit.form = FormData(
            list(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))
        )
    if visit.csrf:
        ours = same(visit.text("_csrf"), visit.csrf)
    else:
        # Signing in has no credential yet, but browsers name the sender's origin on any scheme.
        origin = request.headers.get("origin")
        hosts = request.headers.get("host"), urlsplit(visit.site.options.url).netloc or None
        ours = origin is None or origin.partition("://")[2] in hosts
    if not ours:
        raise HTTPException(403, "This form did not come from your page. Reload it and try again.")


async def _stream(visit: SeatVisit, door: Door) -> Response:
    visit.streaming = True

    async def redraw(view: View) -> bytes:
        visit.view = view
        page = await door.handler(visit)
        if not isinstance(page, Page):
            raise HTTPException(404)
        return msgspec.json.encode(render_live(visit, page))

    return await open_stream(visit.host, visit.seat, redraw)
