"""A crowd on boardgame.io."""

import json
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from load.process import serving
from load.wire import Socket, Traffic

SERVER = Path(__file__).parent.parent / "peer" / "server.js"


def _event(*words):
    return b"42/brawl," + json.dumps(words, separators=(",", ":")).encode()


@dataclass
class Pair:
    seats: tuple[int, int]
    moves: int = 0


class Crowd:
    def __init__(self, server, seats):
        self.server = server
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
        # Every seat is sent every move. This one is known by the count in a fighter's own view.
        marker = b'"moves":%d}' % pair.moves
        own, seen = self.sockets[mover].until(marker), self.sockets[opponent].until(marker)
        self.sockets[mover].say(self.strikes[mover])
        await own
        return await seen


@asynccontextmanager
async def crowd(seats):
    async with serving("node", SERVER, NODE_ENV="production") as server:
        everyone = Crowd(server, seats)
        await everyone.join()
        yield everyone
