"""A server under test, as a child process on a free loopback port."""

import asyncio
import socket
import subprocess
import tempfile
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.driver.wire import HOST, Failed

STARTING = 60  # seconds


class Server:
    def __init__(self, port, pid, log):
        self.port, self.url = port, f"http://{HOST}:{port}"
        self.process, self.log = psutil.Process(pid), log

    def memory_mb(self, *, workers=False):
        total = self.process.memory_info().rss
        for worker in self.process.children(recursive=True) if workers else ():
            with suppress(psutil.NoSuchProcess):
                total += worker.memory_info().rss
        return total / 1e6

    def kill(self):
        with suppress(psutil.NoSuchProcess):
            for each in [*self.process.children(recursive=True), self.process]:
                with suppress(psutil.NoSuchProcess):
                    each.kill()


@asynccontextmanager
async def serving(*command, environment=None):
    """Runs the command with a port as its last word, and waits until it listens."""
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.NamedTemporaryFile() as log:
        words = [*map(str, command), str(port)]
        with subprocess.Popen(words, stdout=log, stderr=log, env=environment) as child:
            server = Server(port, child.pid, Path(log.name))
            try:
                async with asyncio.timeout(STARTING):
                    while not _listens(port):
                        if child.poll() is not None:
                            raise Failed(f"The server did not start:\n{server.log.read_text()}")
                        await asyncio.sleep(0.02)
                yield server
            finally:
                server.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
