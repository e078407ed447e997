"""A crowd on boardgame.io."""

import json
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from load.process import serving
from load.wire import Socket, Traffic

SERVER = Path(__file__).parent.parent / "peer" / "server.js"
# Every seat is sent every move. A fighter's own is known by the count in their own view, and each
# of these occurs only in its own kind of message: the whole state, or a patch under `deltaState`.
MARKERS = {
    "whole": b'"moves":%d}',
    "delta": b'{"op":"replace","path":"/G/you/moves","value":%d}',
}


def _event(*words):
    return b"42/brawl," + json.dumps(words, separators=(",", ":")).encode()


@dataclass
class Pair:
    seats: tuple[int, int]
    moves: int = 0


class Crowd:
    path = "WebSocket"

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

    async def move(self, pair, lane):
        mover, opponent = pair.seats[pair.moves % 2], pair.seats[1 - pair.moves % 2]
        pair.moves += 1
        marker = self.marker % pair.moves
        own, seen = self.sockets[mover].until(marker), self.sockets[opponent].until(marker)
        self.sockets[mover].say(self.strikes[mover])
        await own
        return await seen


@asynccontextmanager
async def crowd(seats, updates):
    async with serving("node", SERVER, updates, NODE_ENV="production") as server:
        everyone = Crowd(server, seats, updates)
        await everyone.join()
        yield everyone
