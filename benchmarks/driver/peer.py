"""A crowd on boardgame.io."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager
from dataclasses import dataclass

from benchmarks.driver.process import serving
from benchmarks.driver.versions import ROOT, scratch
from benchmarks.driver.wire import Failed, Socket, Traffic

FOLDER = ROOT / "benchmarks" / "peer"
# Every seat is sent every move. A fighter's own is known by the count in their own view, and each
# of these occurs only in its own kind of message: the whole state, or a patch under `deltaState`.
MARKERS = {
    "whole": b'"moves":%d}',
    "delta": b'{"op":"replace","path":"/G/you/moves","value":%d}',
}


def install():
    lock, stamp = FOLDER / "package-lock.json", FOLDER / "node_modules/.installed"
    if not (stamp.exists() and stamp.read_bytes() == lock.read_bytes()):
        if not shutil.which("npm"):
            raise Failed("boardgame.io needs Node.js and npm: install them.")
        subprocess.run(["npm", "ci"], cwd=FOLDER, stdout=sys.stderr, check=True)
        shutil.copy(lock, stamp)


def _event(*words):
    return b"42/brawl," + json.dumps(words, separators=(",", ":")).encode()


@dataclass
class Pair:
    seats: tuple[int, int]
    moves: int = 0


class Crowd:
    def __init__(self, server, seats, updates):
        self.server = server
        self.marker = MARKERS[updates]
        self.traffic = Traffic()
        self.sockets = [Socket(self.traffic) for _ in range(seats)]
        self.pairs = [Pair((n, n + 1)) for n in range(0, seats, 2)]
        self.strikes = [self._strike(n) for n in range(seats)]

    @staticmethod
    def _strike(seat):
        payload = {"type": "strike", "args": [str(seat ^ 1)], "playerID": str(seat)}
        return _event("update", {"type": "MAKE_MOVE", "payload": payload}, 0, "match", str(seat))

    async def join(self):
        for seat, socket in enumerate(self.sockets):
            await socket.connect(self.server.port)
            await socket.open()
            socket.say(b"40/brawl,")
            await socket.until(b"40/brawl")
            socket.say(_event("sync", "match", str(seat), None, len(self.sockets)))
            await socket.until(b'"sync"')

    async def move(self, pair):
        mover, opponent = pair.seats[pair.moves % 2], pair.seats[1 - pair.moves % 2]
        pair.moves += 1
        marker = self.marker % pair.moves
        own, seen = self.sockets[mover].until(marker), self.sockets[opponent].until(marker)
        self.sockets[mover].say(self.strikes[mover])
        await own
        return await seen


@asynccontextmanager
async def crowd(seats, updates, *, on_disk):
    with scratch() as folder:
        settings = os.environ | {"NODE_ENV": "production", "FILES": str(folder) if on_disk else ""}
        async with serving("node", FOLDER / "server.js", updates, environment=settings) as server:
            everyone = Crowd(server, seats, updates)
            await everyone.join()
            yield everyone
            if on_disk and not any(folder.iterdir()):
                raise Failed("boardgame.io saved nothing.")
