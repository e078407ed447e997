"""Server-sent events. A slow reader gets the latest view, never a backlog."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from dustup.core.views import View
from dustup.host.game_in_memory import Unseated
from dustup.host.game_queue import GameQueue
from dustup.host.host import Host
from dustup.host.watches import WIDE_REST, Watch
from dustup.store import StoreDown
from dustup.store.records import Seat
from dustup.web.http.limits import MAX_STREAMS

PING = 15.0  # seconds

Render = Callable[[View], Awaitable[bytes]]  # from a view to one line of data


async def open_stream(host: Host, seat: Seat, render: Render | None = None) -> Response:
    """Without `render` it carries the view itself; with it, a page, and the time in pings."""
    queue, wakeup = host.queue(seat.game), asyncio.Event()
    if len(queue.listeners.get(seat.id, ())) >= MAX_STREAMS:
        raise HTTPException(429, f"A seat has at most {MAX_STREAMS} streams: close a page.")
    try:
        watch = await queue.listen(seat.id, wakeup, as_json=render is None)
        return _Stream(host, queue, watch, wakeup, render)
    except BaseException:
        queue.leave(seat.id, wakeup)
        raise


class _Stream(Response):
    media_type = "text/event-stream"

    def __init__(
        self,
        host: Host,
        queue: GameQueue,
        watch: Watch,
        wakeup: asyncio.Event,
        render: Render | None,
    ) -> None:
        self._host, self._queue, self._watch = host, queue, watch
        self._wakeup, self._render = wakeup, render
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
            self._queue.leave(self._watch.seat.id, self._wakeup)

    def _ping(self) -> None:
        self._ping_due = True
        self._timer = asyncio.get_running_loop().call_later(PING, self._ping)
        self._wakeup.set()

    async def _follow(self, send: Send, gone: asyncio.Task[None]) -> None:
        host, watch, wakeup, render = self._host, self._watch, self._wakeup, self._render
        sent, seen, offset = b"", None, None
        while not (watch.over or host.closing or gone.done()):
            wakeup.clear()
            view, encoded = latest = watch.latest
            out, began = b"", time.monotonic()
            if latest is not seen:
                try:
                    line = await render(view) if render else encoded
                except (Unseated, StoreDown, HTTPException):
                    return  # the browser connects again, and is told why
                if line != sent:
                    out = b"data: %b\n\n" % line
                sent = line
            # The offset changes when the server's calendar is set, and the page must know at once.
            if render and (self._ping_due or view.clock.offset != offset):
                out = b"event: now\ndata: %d\n\n%b" % (host.runtime.clock(), out)
            elif self._ping_due and seen:
                out += b": ping\n\n"
            seen, offset, self._ping_due = latest, view.clock.offset, False
            took = time.monotonic() - began
            if out:
                await send({"type": "http.response.body", "body": out, "more_body": True})
            if render and not watch.seat.character:  # a GM's page can cost more than its view
                await asyncio.sleep(min(0.9, WIDE_REST * took))
            await wakeup.wait()


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
