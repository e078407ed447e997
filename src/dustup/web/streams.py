"""Server-sent events. A slow reader gets the latest view, never a backlog."""

import asyncio
from collections.abc import Awaitable, Callable

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from dustup.host.host import Host
from dustup.host.live import Unseated
from dustup.rules.core.views import View
from dustup.store import StoreDown
from dustup.store.records import Seat
from dustup.web.limits import MAX_STREAMS

PING = 15.0  # seconds
_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"x-accel-buffering", b"no"),
]

Render = Callable[[View, bytes], Awaitable[bytes]]  # from a view and its JSON to one line of data


class Stream(Response):
    def __init__(self, host: Host, seat: Seat, render: Render | None = None) -> None:
        """Without `render` it carries the view itself; with it, a page, and the time in pings."""
        self._host, self._seat, self._render = host, seat, render

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        host, seat, bell = self._host, self._seat, asyncio.Event()
        room, loop = host.room(seat.game), asyncio.get_running_loop()
        if len(room.bells.get(seat.id, ())) >= MAX_STREAMS:
            raise HTTPException(429, f"A seat has at most {MAX_STREAMS} streams: close a page.")
        ping_due = True

        timer: asyncio.TimerHandle

        def ping() -> None:
            nonlocal ping_due, timer
            ping_due, timer = True, loop.call_later(PING, ping)
            bell.set()

        timer = loop.call_later(PING, ping)
        gone = asyncio.create_task(_until_gone(receive))
        gone.add_done_callback(lambda _: bell.set())
        try:
            watch = await room.listen(seat.id, bell)
            await send({"type": "http.response.start", "status": 200, "headers": list(_HEADERS)})
            seen, sent = b"", b""
            while not (watch.over or host.closing or gone.done()):
                bell.clear()
                view, encoded = watch.latest
                out = b""
                if encoded is not seen:
                    try:
                        line = await self._render(view, encoded) if self._render else encoded
                    except (Unseated, StoreDown, HTTPException):
                        break  # the browser connects again, and is told why
                    if line != sent:
                        out = b"data: %b\n\n" % line
                    sent = line
                if ping_due:
                    if self._render:
                        out = b"event: now\ndata: %d\n\n%b" % (host.setting.clock(), out)
                    elif seen:
                        out += b": ping\n\n"
                seen, ping_due = encoded, False
                if out:
                    await send({"type": "http.response.body", "body": out, "more_body": True})
                await bell.wait()
            await send({"type": "http.response.body", "body": b""})
        finally:
            timer.cancel()
            gone.cancel()
            room.leave(seat.id, bell)


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
