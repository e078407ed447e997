"""Server-sent events. A slow reader gets the latest view, never a backlog."""

import asyncio
import time
from copy import copy
from dataclasses import dataclass, field

import msgspec
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from dustup.host.game_queue import GameQueue
from dustup.host.host import Host
from dustup.host.seats import Unseated
from dustup.host.watches import STAFF_REST, Watch
from dustup.store.records import Seat
from dustup.web.drawings import Abridger
from dustup.web.http.limits import MAX_STREAMS
from dustup.web.http.routes import Handler, Page
from dustup.web.http.templating import draw
from dustup.web.http.visit import DRAWN, SeatVisit

PING = 15.0  # seconds


@dataclass
class _PageUpdate:
    """A page that has been read and is yet to be drawn. Two that are equal would look alike."""

    visit: SeatVisit = field(compare=False)
    page: Page
    also_shown: tuple[object, ...]


async def open_view_stream(host: Host, seat: Seat) -> Response:
    game = host.queue(seat.game).game
    return await _open(host, Watch(seat, lambda: msgspec.json.encode(game.view(seat.id))))


async def open_page_stream(opened: SeatVisit, handler: Handler) -> Response:
    """The page's own handler is run again, in the same turn as the commit that concerns it."""
    game, opened.streaming = opened.queue.game, True

    def read() -> _PageUpdate:
        visit = copy(opened)  # the last one may still be being drawn
        try:
            page = visit.read_in(game, handler)
        except HTTPException:
            if watch.latest is None:
                raise
            page = None
        if not isinstance(page, Page):
            raise Unseated if watch.latest else HTTPException(404)  # the browser asks again
        # Not `visit.shown`: alone, it changes only when the browser has reported what it shows.
        also = visit.view, visit.news, visit.seat, game.pictures
        return _PageUpdate(visit, page, (*also, visit.mail_trouble))

    watch = Watch(opened.seat, read)
    abridger = Abridger(opened.query[DRAWN]) if DRAWN in opened.query else None
    return await _open(opened.host, watch, abridger)


async def _open(host: Host, watch: Watch, abridger: Abridger | None = None) -> Response:
    queue, wakeup = host.queue(watch.seat.game), asyncio.Event()
    if queue.online().count(watch.seat.id) >= MAX_STREAMS:
        raise HTTPException(429, f"A seat has at most {MAX_STREAMS} streams: close a page.")
    try:
        await queue.listen(watch, wakeup)
        return _Stream(host, queue, watch, wakeup, abridger)
    except BaseException:
        queue.leave(watch)
        raise


class _Stream(Response):
    media_type = "text/event-stream"

    def __init__(
        self,
        host: Host,
        queue: GameQueue,
        watch: Watch,
        wakeup: asyncio.Event,
        abridger: Abridger | None,
    ) -> None:
        self._abridger = abridger
        self._drawing: str | None = None
        self._host, self._queue, self._watch, self._wakeup = host, queue, watch, wakeup
        self.init_headers({"X-Accel-Buffering": "no"})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        gone = asyncio.create_task(_until_gone(receive))
        gone.add_done_callback(lambda _: self._wakeup.set())
        self._ping()
        try:
            await send({"type": "http.response.start", "status": 200, "headers": self.headers.raw})
            if scope["method"] != "HEAD":
                await self._follow(send, gone)
            await send({"type": "http.response.body", "body": b""})
        finally:
            self._timer.cancel()
            gone.cancel()
            self._queue.leave(self._watch)

    def _ping(self) -> None:
        self._ping_due = True
        self._timer = asyncio.get_running_loop().call_later(PING, self._ping)
        self._wakeup.set()

    async def _follow(self, send: Send, gone: asyncio.Task[None]) -> None:
        host, watch, wakeup = self._host, self._watch, self._wakeup
        drawn, offset = None, None
        while not (watch.over or host.closing or gone.done()):
            wakeup.clear()
            latest, out, began = watch.latest, b"", time.monotonic()
            is_page = isinstance(latest, _PageUpdate)
            if latest is not drawn:
                out = await self._event(latest)
            # The offset changes when the server's calendar is set, and the page must know at once.
            if is_page and (self._ping_due or latest.visit.view.clock.offset != offset):
                out = b"event: now\ndata: %d\n\n%b" % (host.runtime.clock(), out)
                offset = latest.visit.view.clock.offset
            elif self._ping_due and drawn:
                out += b": ping\n\n"
            drawn, self._ping_due, took = latest, False, time.monotonic() - began
            if out:
                await send({"type": "http.response.body", "body": out, "more_body": True})
            if is_page and not watch.seat.character:  # a GM's page can cost more than its view
                await asyncio.sleep(min(0.9, STAFF_REST * took) / watch.haste)
            await wakeup.wait()

    async def _event(self, latest: _PageUpdate | bytes) -> bytes:
        if isinstance(latest, bytes):
            return b"data: %b\n\n" % latest
        drawing = await draw(latest.visit, latest.page, live=True)
        if drawing == self._drawing:
            return b""
        self._drawing = drawing
        sent = self._abridger.abridge(drawing) if self._abridger else drawing
        return b"data: %b\n\n" % msgspec.json.encode(sent)


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
