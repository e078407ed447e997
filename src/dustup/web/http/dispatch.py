"""Takes a request for a page to its handler, and draws what that gives."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from inspect import iscoroutinefunction

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from dustup.core.roles import Role
from dustup.store import StoreDown
from dustup.web.http import receipts, seen
from dustup.web.http.auth import check_sender, identify
from dustup.web.http.form_data import read_form
from dustup.web.http.routes import PREFIX, Area, Page, PageRoute
from dustup.web.http.streams import open_page_stream
from dustup.web.http.templating import draw
from dustup.web.http.visit import DAY, RENEWED, SEEN, SeatVisit, Visit


def routes_for(area: Area, pages: Sequence[PageRoute]) -> list[Route]:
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
        visit = await identify(request, area)
        route = next((r for r in visit.routes() if r.path == path and r.method == method), None)
        if route is None:
            raise HTTPException(403, "This page is not for your seat.")
        if method == "POST":
            visit.form = await read_form(request, route.max_body)
            check_sender(visit)
        if isinstance(visit, SeatVisit):
            result = await _for_seat(visit, route)
        else:
            result = await route.handler(visit)
        if isinstance(result, Page):
            html = await draw(visit, result, live=route.live and not visit.readonly)
            response = HTMLResponse(html, result.status)
            if isinstance(visit, SeatVisit):
                receipts.forget(visit, response)
            return _in_use(visit, response)
        return result

    return enter


async def _for_seat(visit: SeatVisit, route: PageRoute) -> Page | Response:
    request = visit.request
    if route.live and not visit.readonly and request.headers.get("accept") == "text/event-stream":
        await visit.site.report_guessing(visit.seat)
        return _in_use(visit, await open_page_stream(visit, route.handler))
    if request.method == "GET" and SEEN in visit.query and not visit.readonly:
        with suppress(StoreDown):  # reading matters more than its mark
            await seen.record(visit, visit.query[SEEN].split())
        return RedirectResponse(visit.here, 303)
    if not iscoroutinefunction(route.handler):
        page: Page | Response = await visit.read(route.handler)
        await visit.site.report_guessing(visit.seat)
        return page
    if not route.own_turn:
        await visit.look()
    answer: Page | Response = await route.handler(visit)
    return answer


def _in_use(visit: Visit, response: Response) -> Response:
    """Scans go to the seat whose page was last in front: a tab that comes back opens a stream.

    A cookie's year counts from its last use.
    """
    if visit.area == "operator":
        visit.keep_operator(response, visit.request.cookies["operator"])
    if isinstance(visit, SeatVisit) and not visit.readonly:
        seats, is_due = visit.signed_in(), RENEWED not in visit.request.cookies
        if is_due:
            visit.set_cookie(response, "seat", visit.seat.token, visit.base)
            visit.set_cookie(response, RENEWED, "today", visit.base, DAY)
        if is_due or seats[:1] != [visit.seat.id]:
            visit.keep_signed_in(response, [visit.seat.id, *seats])
    return response
