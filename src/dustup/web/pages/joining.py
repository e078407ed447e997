"""Signing in, by a link or a typed code, and out. None of this changes a game."""

import asyncio
import re
from urllib.parse import urlencode

from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse, Response

from dustup.core.codes import read_code
from dustup.host.seats import has_left
from dustup.store.records import Seat
from dustup.web.http.routes import PREFIX, Page, SignIn
from dustup.web.http.visit import RENEWED, SeatVisit, Visit
from dustup.web.presence import note_sign_in

_LINK = re.compile(r"/join/([\w-]+)", re.ASCII)


def _scan(visit: Visit) -> dict[str, str]:
    """The tag, card or sign that was scanned on the way here."""
    asked = {**visit.query, **visit.request.path_params}
    return {name: asked[name][:20] for name in ("tag", "card", "sign") if asked.get(name)}


def _home(visit: Visit, seat: str, path: str = "") -> Response:
    scan = urlencode(_scan(visit))
    page = "library" if "sign" in _scan(visit) else path
    return RedirectResponse(f"/s/{seat}/{page}" + (f"?{scan}" if scan else ""), 303)


def _latest(visit: Visit) -> str:
    return next(iter(visit.signed_in()), "")


def _words(visit: Visit) -> list[SignIn]:
    """Those of each system that is played here. Only a game with printed codes is scanned."""
    played = {record.system for record in visit.host.records.values()}
    games = [pages for name, pages in visit.site.pages.items() if name in played]
    scannable = [pages for pages in games if pages.commands_with_codes and _scan(visit)]
    return [pages.sign_in for pages in scannable or games]


def _wording(visit: Visit) -> SignIn:
    words = _words(visit)
    return words[0] if len(words) == 1 else SignIn()


def sign_in_page(visit: Visit, error: str = "", status: int = 200) -> Page:
    context = {"scan": urlencode(_scan(visit)), "error": error, "latest": _latest(visit)}
    again = [words.again for words in _words(visit) if words.again]
    return Page("join.html", context | {"words": _wording(visit), "again": again}, status)


def seated(visit: Visit, seat: Seat, path: str = "") -> Response:
    response = _home(visit, seat.id, path)
    visit.set_cookie(response, "seat", seat.token, f"/s/{seat.id}/")
    visit.keep_signed_in(response, [seat.id, *visit.signed_in()])
    return response


async def sign_out(visit: SeatVisit) -> Response:
    """From this browser alone. It goes back to whoever used it before."""
    others = [seat for seat in visit.signed_in() if seat != visit.seat.id]
    response = RedirectResponse(f"/s/{others[0]}/" if others else "/join", 303)
    for name in "seat", RENEWED:
        visit.set_cookie(response, name, "", visit.base)
    visit.keep_signed_in(response, others)
    return response


async def front(visit: Visit) -> Page | Response:
    return RedirectResponse("/demo", 303) if visit.site.options.demo else sign_in_page(visit)


async def ask_for_code(visit: Visit) -> Page:
    return sign_in_page(visit)


async def join_by_code(visit: Visit) -> Page | Response:
    if pasted := _LINK.search(visit.text("code")):
        return await _join(visit, pasted[1])
    # Only typed codes are short enough to guess. Links and open pages never wait on this, so
    # one guesser cannot lock out a venue that shares an address.
    guesses, client = visit.site.wrong_codes, visit.request.client
    address = client.host if client else ""
    guesses.take(address, "Too many wrong codes. Use your QR code or link, or wait a moment.")
    seat = await asyncio.to_thread(visit.host.store.seat, code=read_code(visit.text("code")))
    if seat is None:
        return sign_in_page(visit, _wording(visit).wrong, 401)
    guesses.give_back(address)
    await note_sign_in(visit, seat)
    return seated(visit, seat)


async def follow_link(visit: Visit) -> Page | Response:
    """Mail scanners and previews follow links too, so it takes a button to sign in."""
    token = visit.request.path_params["token"]
    if await visit.site.is_operator(token):
        if "started" in visit.query or visit.request.cookies.get("operator") == token:
            return _as_operator(visit, token)
        return Page("join_link.html", {"seat": None})
    seat, title = await _seat_of(visit, token)
    if seat.id in visit.signed_in() or await _is_demo(visit, seat.game):
        return seated(visit, seat)
    return Page("join_link.html", {"seat": seat, "title": title})


async def join_by_link(visit: Visit) -> Response:
    return await _join(visit, visit.request.path_params["token"])


async def _join(visit: Visit, token: str) -> Response:
    if await visit.site.is_operator(token):
        return _as_operator(visit, token)
    seat, _ = await _seat_of(visit, token)
    await note_sign_in(visit, seat)
    return seated(visit, seat)


async def _seat_of(visit: Visit, token: str) -> tuple[Seat, str]:
    """With its game's title."""
    if seat := await visit.host.seat(token):
        queue = visit.host.queue(seat.game)
        title = await queue.look(
            lambda game: None if has_left(game.engine, seat) else game.engine.state.title.get()
        )
        if title is not None:
            return seat, title
    raise HTTPException(401, "This link opens nothing. Ask a GM for a new one.")


async def _is_demo(visit: Visit, game: str) -> bool:
    """Its seats are shown side by side, and hold nobody's secrets."""
    demos, store = visit.site.options.demo, visit.host.store
    return game in demos or "demo" in await asyncio.to_thread(store.notes, game)


def _as_operator(visit: Visit, token: str, query: str = "") -> Response:
    response = RedirectResponse(PREFIX["operator"] + query, 303)
    visit.keep_operator(response, token)
    return response


async def replace_operators_link(visit: Visit) -> Response:
    if "sure" not in visit.form:
        return visit.redirect()
    store = visit.host.store
    await asyncio.to_thread(store.replace_operator_token)
    return _as_operator(visit, await asyncio.to_thread(store.operator_token), "?relinked")


async def add_slash(visit: Visit) -> Response:
    return RedirectResponse(visit.request.scope["path"] + "/", 303)


async def scanned(visit: Visit) -> Page | Response:
    latest = _latest(visit)
    return _home(visit, latest) if latest else sign_in_page(visit)
