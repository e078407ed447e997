"""uvicorn's HTTP connection, which by itself would wait for a request, or read one, for ever."""

import asyncio
from itertools import chain

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from dustup.web.http import limits


class Connection(HttpToolsProtocol):
    _head: int | None = None  # bytes so far, while a request's headers are arriving
    _whole = False
    _patience: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait()

    def connection_lost(self, exc: Exception | None) -> None:
        self._whole = True
        self._wait()
        super().connection_lost(exc)

    def on_message_begin(self) -> None:
        self._head, self._whole = 0, False
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head = len(self.url) + sum(map(len, chain(*self.headers))) + 4 * len(self.headers)
        if self._head > limits.MAX_HEAD:  # they can arrive whole, in one read
            raise OverflowError  # stops the parser, which then has a 400 sent
        self._head = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._whole = True
        super().on_message_complete()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._wait()
        if self._head is not None and not self.transport.is_closing():
            self._head += len(data)
            if self._head > limits.MAX_HEAD:
                self.send_400_response("")

    def send_400_response(self, msg: str) -> None:
        too_big = (self._head or 0) > limits.MAX_HEAD
        super().send_400_response("The request's headers are too big." if too_big else msg)

    def _wait(self) -> None:
        if self._patience:
            self._patience.cancel()
        self._patience = (
            None if self._whole else self.loop.call_later(limits.SILENCE, self._give_up)
        )

    def _give_up(self) -> None:
        if self.flow.read_paused:  # the silence is ours
            return self._wait()
        if not self.transport.is_closing():
            self.transport.write(b"HTTP/1.1 408 Request Timeout\r\nconnection: close\r\n\r\n")
        return self.transport.close()
