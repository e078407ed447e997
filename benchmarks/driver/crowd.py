"""A game's seats on the JSON API."""

import asyncio
import json
import secrets
from contextlib import asynccontextmanager
from dataclasses import dataclass

from benchmarks.driver.versions import scratch
from benchmarks.driver.wire import HOST, Client, Failed, Stream, Traffic, request
from benchmarks.games import larp

JOINING = 20  # seats that connect together


@dataclass
class Seat:
    token: str
    tag: str = ""
    stream: Stream | None = None


@dataclass
class Pair:
    seats: tuple[Seat, Seat]
    moves: int = 0

    def next_move(self, fight=larp.TIE):
        """The mover, the opponent and the command."""
        who, command = fight[self.moves % len(fight)]
        self.moves += 1
        mover, opponent = self.seats[who], self.seats[1 - who]
        if command["do"] == "attack":
            command = command | {"victim": opponent.tag}
        return mover, opponent, command


class Crowd:
    def __init__(self, server, game):
        self.server, self.traffic = server, Traffic()
        self.api = f"/api/games/{game['game']}"
        self.gm = Seat(game["gm"])
        self.seats = [Seat(seat["token"], seat.get("tag", "")) for seat in game["seats"]]
        self.pairs = [Pair(two) for two in zip(self.seats[::2], self.seats[1::2], strict=False)]
        self._idle = []

    def _request(self, seat, method, path, body=b""):
        headers = {
            "Host": f"{HOST}:{self.server.port}",
            "Authorization": f"Bearer {seat.token}",
            "Content-Type": "application/json",
            "Idempotency-Key": secrets.token_hex(16),
        }
        return request(method, f"{self.api}/{path}", headers, body)

    async def _ask(self, seat, method, path, body=b""):
        self._idle = [each for each in self._idle if not each.transport.is_closing()]
        port = self.server.port
        client = self._idle.pop() if self._idle else await Client(self.traffic).connect(port)
        answer = await client.send(self._request(seat, method, path, body))
        self._idle.append(client)
        if answer.status != 200:
            raise Failed(f"{path} {body[:200]!r} got {answer.status}: {answer.body[:300]!r}")
        return answer.body

    async def send(self, seat, command):
        await self._ask(seat, "POST", "commands", json.dumps(command).encode())

    async def view(self, seat):
        return json.loads(await self._ask(seat, "GET", "view"))

    async def _listen(self, seat):
        seat.stream = await Stream(self.traffic, seat is not self.gm).connect(self.server.port)
        await seat.stream.open(self._request(seat, "GET", "stream"))

    async def join(self):
        """Puts every seat and the GM on a live stream."""
        everyone = [self.gm, *self.seats]
        for start in range(0, len(everyone), JOINING):
            await asyncio.gather(*map(self._listen, everyone[start : start + JOINING]))
        return self

    async def move(self, pair):
        """Ends once both fighters have their update. Gives the time of the opponent's."""
        mover, opponent, command = pair.next_move()
        own, seen = mover.stream.expect(), opponent.stream.expect()
        await self.send(mover, command)
        await own
        return await seen


@asynccontextmanager
async def fighters(version, seats):
    with scratch() as folder:
        game = await version.new_game(folder / "games.db", larp.fighters(seats))
        async with version.serve(folder / "games.db") as server:
            yield await Crowd(server, game).join()
