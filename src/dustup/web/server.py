"""Runs the app on a socket, and stops promptly although streams are open."""

import contextlib
import socket
from collections.abc import Sequence

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from dustup.errors import BadInput
from dustup.host.host import Host
from dustup.web.app import App, Service
from dustup.web.limits import MAX_HEAD
from dustup.web.site import Options

KEEP_ALIVE = 75  # seconds; longer than a proxy's usual 60


class _BoundedHead(HttpToolsProtocol):
    """Left to itself, the parser would gather headers without end."""

    _head: int | None = None  # bytes so far, while a request's headers are arriving

    def on_message_begin(self) -> None:
        self._head = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head = None
        super().on_headers_complete()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head is not None and not self.transport.is_closing():
            self._head += len(data)
            if self._head > MAX_HEAD:
                self.send_400_response("The request's headers are too big.")


class Server(uvicorn.Server):
    def __init__(self, host: Host, options: Options, services: Sequence[Service] = ()) -> None:
        self.host = host
        config = uvicorn.Config(
            App(host, options, services),
            access_log=False,  # join links carry tokens
            http=_BoundedHead,
            log_level="warning",
            server_header=False,
            timeout_keep_alive=KEEP_ALIVE,
            timeout_graceful_shutdown=1,
            ws="none",
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.host.close()
        await super().shutdown(sockets)

    def serve_on(self, listener: socket.socket) -> None:
        with contextlib.suppress(KeyboardInterrupt):
            self.run([listener])


def listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family, backlog=4096)
    except (OSError, UnicodeError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        hint = "Choose another --port or --host."
        raise BadInput(f"Cannot listen on {address} port {port}: {cause}. {hint}") from None
