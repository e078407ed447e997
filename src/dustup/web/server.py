"""Runs the app on a socket, and stops promptly although streams are open."""

import asyncio
import contextlib
import os
import socket
import sys
import threading
from typing import cast

import uvicorn
from starlette.applications import Starlette
from starlette.types import ASGIApp, Receive, Scope, Send

from dustup.errors import BadInput
from dustup.web.app import with_security_headers
from dustup.web.http.accepting import Acceptor
from dustup.web.http.connection import Connection
from dustup.web.operator_settings.applying import LOOPBACK
from dustup.web.terminal import logging_in_background, on_window_closed

KEEP_ALIVE = 75  # seconds; longer than a proxy's usual 60
_BACKLOG = 4096
ACCEPT_IN_THREAD = sys.platform == "win32"


def _is_behind_a_proxy(app: Starlette) -> bool:
    """Only if the operator says so: a tunnel brings anyone's headers in from loopback."""
    return "url" in app.state.settings.flags or "FORWARDED_ALLOW_IPS" in os.environ


def _noting_https(app: ASGIApp) -> ASGIApp:
    """Anyone may say that they came by HTTPS, which only makes their own cookies stricter."""

    async def noted(scope: Scope, receive: Receive, send: Send) -> None:
        if (b"x-forwarded-proto", b"https") in scope.get("headers", ()):
            scope["scheme"] = "https"
        await app(scope, receive, send)

    return noted


class Server(uvicorn.Server):
    def __init__(self, app: Starlette) -> None:
        self.app = app
        config = uvicorn.Config(
            _noting_https(with_security_headers(app)),
            access_log=False,  # join links carry tokens
            http=Connection,
            log_config=None,  # its lines go where ours do
            log_level="warning",
            proxy_headers=_is_behind_a_proxy(app),
            server_header=False,
            timeout_keep_alive=KEEP_ALIVE,
            timeout_graceful_shutdown=1,
            ws="none",
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        (listener,) = sockets or []
        settings = self.app.state.settings
        settings.server, settings.port = self, listener.getsockname()[1]
        await super().startup([])
        await self._accept_on(listener)

    async def _accept_on(self, listener: socket.socket) -> None:
        def connection() -> Connection:
            return Connection(self.config, self.server_state, self.lifespan.state)

        self._at = listener.getsockname()[:2]
        if ACCEPT_IN_THREAD:
            self.servers = [cast(asyncio.Server, Acceptor(listener, connection))]
        else:
            loop = asyncio.get_running_loop()
            self.servers = [await loop.create_server(connection, sock=listener, backlog=_BACKLOG)]

    async def move_to(self, address: str, port: int) -> None:
        """Listen there instead. If that fails it raises `BadInput`, and listens where it did."""
        (old,), before = self.servers, self._at
        if before == (address, port):
            return
        # Two addresses cannot share a port, so there the old listener has to go first.
        listener = None if before[1] == port else listen(address, port, "Choose another port.")
        old.close()
        if ACCEPT_IN_THREAD:
            await old.wait_closed()
        try:
            listener = listener or listen(address, port, "Choose another port first.")
        finally:
            await self._accept_on(listener or listen(*before))
        if address == LOOPBACK:  # phones that are connected must go too
            for connection in list(self.server_state.connections):
                if (reached := cast(Connection, connection).server) and reached[0] != LOOPBACK:
                    connection.transport.close()

    def stop(self) -> None:
        """As Ctrl-C does. Any thread may call this."""
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.app.state.site.host.close()
        await super().shutdown()  # each listener is closed by what accepts on it

    def serve_on(self, listener: socket.socket) -> None:
        with contextlib.suppress(KeyboardInterrupt), contextlib.ExitStack() as stack:
            if threading.current_thread() is threading.main_thread():
                stack.enter_context(logging_in_background())
                stack.enter_context(on_window_closed(self.stop))
            self.run([listener])


def listen(address: str, port: int, hint: str = "Choose another --port.") -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, port), family=family, backlog=_BACKLOG)
    except (OSError, UnicodeError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise BadInput(f"Cannot listen on {address} port {port}: {cause}. {hint}") from None
