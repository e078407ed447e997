"""Guards every page: checks the cookie, the role and the form's token, then renders."""

import asyncio
import hmac
from collections.abc import Awaitable, Callable, Sequence
from urllib.parse import parse_qsl, urlsplit

import msgspec
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from dustup.core.roles import Role
from dustup.core.views import View
from dustup.host.game_in_memory import Unseated
from dustup.web.http.limits import limited, read_body
from dustup.web.http.routes import PREFIX, Area, Page, PageRoute
from dustup.web.http.site import site_of
from dustup.web.http.streams import open_stream
from dustup.web.http.templating import draw
from dustup.web.http.visit import SeatVisit, Visit

_LONG_FORM = 32 << 10  # bytes, which take some milliseconds to decode


def guarded(area: Area, pages: Sequence[PageRoute]) -> list[Route]:
    """One route for each path, and another by which a GM looks at a player's page."""
    made = []
    for path in dict.fromkeys(page.path for page in pages):
        here = [page for page in pages if page.path == path]
        enter, methods = _endpoint(area, path), {page.method for page in here}
        made.append(Route(PREFIX[area] + path, enter, methods=methods))
        if any(page.method == "GET" and Role.PLAYER in page.roles for page in here):
            made.append(Route(PREFIX[area] + "as/{other}/" + path, enter, methods=["GET"]))
    # A fixed path such as "seats/new" must be tried before "seats/{id}".
    return sorted(made, key=lambda route: route.path.count("{"))


def _endpoint(area: Area, path: str) -> Callable[[Request], Awaitable[Response]]:
    async def enter(request: Request) -> Response:
        method = "GET" if request.method == "HEAD" else request.method
        visit = await _visit(request, area)
        route = next((r for r in visit.routes() if r.path == path and r.method == method), None)
        if route is None:
            raise HTTPException(403, "This page is not for your seat.")
        if method == "POST":
            await _read_form(visit, route)
        if isinstance(visit, SeatVisit) and route.path not in ("do", "news"):
            if route.live and "live" in visit.query and not visit.readonly:
                return _in_use(visit, await _stream(visit, route))
            await visit.look()
        result = await route.handler(visit)
        if isinstance(result, Page):
            html = await draw(visit, result, live=route.live and not visit.readonly)
            return _in_use(visit, HTMLResponse(html, result.status))
        return result

    return enter


def _in_use(visit: Visit, response: Response) -> Response:
    """Scans go to the seat whose page was last in front: a tab that comes back opens a stream."""
    if isinstance(visit, SeatVisit) and not visit.readonly:
        seats = visit.signed_in()
        if seats[:1] != [visit.seat.id]:
            visit.keep_signed_in(response, [visit.seat.id, *seats])
    return response


async def _visit(request: Request, area: Area) -> Visit:
    site = site_of(request)
    site.note_visitor(request)
    if area == "public":
        return Visit(request, "public", "/")
    if area == "operator":
        if not same(request.cookies.get("operator", ""), site.operator):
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


def _fields_of(body: bytes) -> FormData:
    return FormData(list(parse_qsl(body.decode(errors="replace"), keep_blank_values=True)))


async def _read_form(visit: Visit, route: PageRoute) -> None:
    request = visit.request
    if request.headers.get("content-type", "").startswith("multipart/"):
        # Parsed as it arrives, so that a large file never holds the loop for long.
        visit.form = await limited(request, route.max_body).form(max_part_size=route.max_body)
    elif len(body := await read_body(request, route.max_body)) > _LONG_FORM:
        visit.form = await asyncio.to_thread(_fields_of, body)
    else:
        visit.form = _fields_of(body)
    if visit.csrf:
        ours = same(visit.text("_csrf"), visit.csrf)
    else:
        # Signing in has no credential yet, but browsers name the sender's origin on any scheme.
        origin = request.headers.get("origin")
        hosts = request.headers.get("host"), urlsplit(visit.site.options.url).netloc or None
        ours = origin is None or origin.partition("://")[2] in hosts
    if not ours:
        raise HTTPException(403, "This form did not come from your page. Reload it and try again.")


async def _stream(visit: SeatVisit, route: PageRoute) -> Response:
    visit.streaming = True
    if visit.query["live"] == "parts":
        visit.parts_sent = {}

    async def redraw(view: View) -> bytes:
        watch = visit.queue.game.watches.by_seat.get(visit.seat.id)
        visit.view, visit.news = view, watch.news if watch else []
        page = await route.handler(visit)
        if not isinstance(page, Page):
            raise HTTPException(404)
        return msgspec.json.encode(await draw(visit, page, live=True))

    return await open_stream(visit.host, visit.seat, redraw)
