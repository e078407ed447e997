"""Runs the app on a socket, and stops promptly although streams are open."""

import contextlib
import socket

import uvicorn
from starlette.applications import Starlette

from dustup.errors import BadInput
from dustup.web.app import with_security_headers
from dustup.web.http.connection import Connection

KEEP_ALIVE = 75  # seconds; longer than a proxy's usual 60


class Server(uvicorn.Server):
    def __init__(self, app: Starlette) -> None:
        self.app = app
        config = uvicorn.Config(
            with_security_headers(app),
            access_log=False,  # join links carry tokens
            http=Connection,
            log_level="warning",
            server_header=False,
            timeout_keep_alive=KEEP_ALIVE,
            timeout_graceful_shutdown=1,
            ws="none",
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.app.state.site.host.close()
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
