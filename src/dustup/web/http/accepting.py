"""Accepts connections in a thread, for Windows.

There, asyncio's usual loop closes its listener for good when a phone drops a connection before it
is accepted (cpython#93821), and its other loop holds only 512 sockets. So the usual loop runs the
connections, and is never given the listener.
"""

import asyncio
import contextlib
import selectors
import socket
import threading
import time
from collections.abc import Callable

_PAUSE = 0.05  # seconds after a failure that can last, such as having no file handles left


class _Accepted(socket.socket):
    def shutdown(self, how: int, /) -> None:
        # After a reset this fails, and the loop would log that and leave the socket open.
        with contextlib.suppress(OSError):
            super().shutdown(how)


class Acceptor:
    """Stands in for the `asyncio.Server` of a listening socket."""

    def __init__(self, listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
        self._listener, self._protocol = listener, protocol
        self._loop = asyncio.get_running_loop()
        self._stop, self._stopped = socket.socketpair()
        listener.setblocking(False)
        self._thread = threading.Thread(target=self._run, name="accepting", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stop.close()

    async def wait_closed(self) -> None:
        await asyncio.to_thread(self._thread.join)

    def _run(self) -> None:
        with selectors.DefaultSelector() as waiting, self._listener, self._stopped:
            waiting.register(self._listener, selectors.EVENT_READ)
            waiting.register(self._stopped, selectors.EVENT_READ)
            while all(key.fileobj is self._listener for key, _ in waiting.select()):
                try:
                    connection, _ = self._listener.accept()
                except (BlockingIOError, ConnectionError):
                    continue
                except OSError:
                    time.sleep(_PAUSE)
                    continue
                asyncio.run_coroutine_threadsafe(self._take(connection), self._loop)

    async def _take(self, connection: socket.socket) -> None:
        kind = connection.family, connection.type, socket.IPPROTO_TCP  # for which Nagle goes off
        accepted = _Accepted(*kind, connection.detach())
        try:
            await self._loop.connect_accepted_socket(self._protocol, accepted)
        except OSError:
            accepted.close()
