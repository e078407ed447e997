"""A server under test, as a child process on a free loopback port."""

import asyncio
import os
import socket
import subprocess
import tempfile
from contextlib import asynccontextmanager

import psutil

from load.wire import HOST, Failed

STARTING = 60


class Server:
    def __init__(self, port, pid):
        self.port = port
        self.process = psutil.Process(pid)

    def memory_mb(self):
        return round(self.process.memory_info().rss / 1e6)

    def cpu_seconds(self):
        times = self.process.cpu_times()
        return times.user + times.system


@asynccontextmanager
async def serving(*command, **environment):
    """Runs the command with a port as its last word, and waits until it listens."""
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryFile() as log:
        words = [*map(str, command), str(port)]
        child = subprocess.Popen(words, stdout=log, stderr=log, env=os.environ | environment)
        try:
            async with asyncio.timeout(STARTING):
                while not _listens(port):
                    if child.poll() is not None:
                        log.seek(0)
                        raise Failed(f"The server did not start:\n{log.read().decode()[-2000:]}")
                    await asyncio.sleep(0.02)
            yield Server(port, child.pid)
        finally:
            # With no time to tidy up, so that a game is later opened as after a power cut.
            child.kill()
            child.wait()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
