"""The JSON API."""

import asyncio
from contextlib import suppress

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dustup.core.handouts.views import HandoutText, readable
from dustup.core.history import Told
from dustup.core.roles import Role
from dustup.engine.history import Query
from dustup.host.loaded_game import LoadedGame
from dustup.host.seats import Unseated
from dustup.store import StoreDown
from dustup.store.records import Seat
from dustup.web.api.openapi import MAX_PAGE, schema
from dustup.web.http import seen
from dustup.web.http.limits import MAX_BODY, MAX_GM_BODY, read_body
from dustup.web.http.responses import json_response
from dustup.web.http.site import site_of
from dustup.web.http.streams import open_view_stream


async def _seat(request: Request) -> Seat:
    site = site_of(request)
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise HTTPException(401, "Send 'Authorization: Bearer TOKEN'.")
    seat = await site.host.seat(token.strip(), cached=True)
    if seat is None or seat.game != request.path_params["game"]:
        raise Unseated
    site.admit(seat)
    return seat


async def commands(request: Request) -> Response:
    seat = await _seat(request)
    most = MAX_GM_BODY if seat.role is Role.GM else MAX_BODY
    try:
        data = msgspec.json.decode(await read_body(request, most))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise HTTPException(400, f"The body is not JSON that can be read: {error}") from None
    key = request.headers.get("idempotency-key", "")
    answer = await site_of(request).command(seat, data, key)
    return json_response(answer.body, answer.status)


async def view(request: Request) -> Response:
    seat = await _seat(request)
    queue = site_of(request).host.queue(seat.game)
    return json_response(await queue.look(lambda game: msgspec.json.encode(game.view(seat.id))))


async def stream(request: Request) -> Response:
    return await open_view_stream(site_of(request).host, await _seat(request))


async def history(request: Request) -> Response:
    seat, asked = await _seat(request), request.query_params
    limit = asked.get("limit", "50")
    if not (limit.isdecimal() and len(limit) < 9 and 1 <= int(limit) <= MAX_PAGE):
        raise HTTPException(400, f"'limit' is a whole number from 1 to {MAX_PAGE}.")
    query = Query(
        thread=asked.get("thread"),
        search=asked.get("search", ""),
        before=asked.get("before", ""),
        limit=int(limit),
    )
    site = site_of(request)

    def read(game: LoadedGame) -> list[Told]:
        reader = game.reader(seat.id)
        if site.options.mail:  # a program has no other way to say that it has looked
            with suppress(StoreDown):
                seen.record_in(game, seat.id, [seen.story(game.history(reader, Query(limit=1)))])
        return game.history(reader, query)

    entries = await site.host.queue(seat.game).look(read)
    return json_response(msgspec.json.encode({"history": entries}))


async def handouts(request: Request) -> Response:
    seat = await _seat(request)

    def look(game: LoadedGame) -> list[HandoutText]:
        return readable(game.engine.system, game.engine.state, game.seat(seat.id).viewer)

    found = await site_of(request).host.queue(seat.game).look(look)
    return json_response(await asyncio.to_thread(msgspec.json.encode, {"handouts": found}))


async def openapi(request: Request) -> Response:
    return json_response(schema(tuple(site_of(request).host.systems.values())))


async def healthz(request: Request) -> Response:
    if not site_of(request).host.healthy:
        raise HTTPException(503, "The database is not answering.")
    return json_response(b'{"ok":true}')


ROUTES = [
    Route("/api/games/{game}/commands", commands, methods=["POST"]),
    Route("/api/games/{game}/view", view),
    Route("/api/games/{game}/stream", stream),
    Route("/api/games/{game}/history", history),
    Route("/api/games/{game}/handouts", handouts),
    Route("/api/openapi.json", openapi),
    Route("/healthz", healthz),
]
