"""A crowd on `dustup serve`, as shipped, fighting through the JSON API."""

import asyncio
import json
import secrets
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from load.driver import MOST_IN_FLIGHT
from load.process import serving
from load.wire import HOST, Client, Failed, Stream, Traffic, request

DUSTUP = Path(sys.executable).with_name("dustup")
RATE = 1_000_000  # the only setting that is changed: no person sends commands this fast
JOINING = 20  # seats that connect together

# Who moves (0 is the beater), and how. The values tie, so nobody is popped and it can start again.
FIGHT = (
    (0, {"do": "attack"}),
    (1, {"do": "reveal", "card": "Vest"}),
    (0, {"do": "reveal", "card": "Knife"}),
    (1, {"do": "pass"}),
    (0, {"do": "pass"}),
)


def scenario(seats):
    sheet = {"ov": 3, "dv": 3, "cards": ["Knife", "Vest"]}
    return {
        "system": "edge",
        "house_rules": {"tie": "nobody"},
        "characters": [{"name": f"Fighter {n}", **sheet} for n in range(seats)],
        "cards": [
            {"name": "Knife", "kind": "weapon", "ov": 1},
            {"name": "Vest", "kind": "armour", "dv": 1},
        ],
    }


@contextmanager
def database():
    # Beside the checkout, because the system's temporary folder may be in memory, not on a disk.
    with tempfile.TemporaryDirectory(prefix=".load-", dir=Path(__file__).parent) as folder:
        yield Path(folder, "games.db")


def new_game(db, seats):
    return start_game(db, scenario(seats))


def start_game(db, written):
    source = db.with_name("cast.json")
    source.write_text(json.dumps(written))
    command = [DUSTUP, "new", source, "--db", db, "--json"]
    return json.loads(
        subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=60).stdout
    )


def drop_snapshots(db):
    """A new release cannot use an old one's."""
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("DELETE FROM snapshots")


def serve(db):
    return serving(DUSTUP, "serve", "--db", db, "--rate", RATE, "--port")


@dataclass
class Seat:
    token: str
    tag: str = ""
    stream: Stream | None = None


@dataclass
class Pair:
    seats: tuple[Seat, Seat]
    moves: int = 0

    def next_move(self):
        """The mover, the opponent and the command."""
        who, command = FIGHT[self.moves % len(FIGHT)]
        self.moves += 1
        mover, opponent = self.seats[who], self.seats[1 - who]
        if command["do"] == "attack":
            command = command | {"victim": opponent.tag}
        return mover, opponent, command


def seats_of(game):
    return [Seat(seat["token"], seat["tag"]) for seat in game["seats"]]


def pairs_of(seats):
    return [Pair(two) for two in zip(seats[::2], seats[1::2], strict=True)]


class Crowd:
    """Every seat and one GM on a live stream."""

    path = "API"

    def __init__(self, server, game):
        self.server = server
        self.traffic = Traffic()
        self.host = f"{HOST}:{server.port}"
        self.api = f"/api/games/{game['game']}"
        self.gm = Seat(game["gm"])
        self.seats = seats_of(game)
        self.pairs = pairs_of(self.seats)

    def headers(self, seat):
        return {"Host": self.host, "Authorization": f"Bearer {seat.token}"}

    def stream_request(self, seat):
        return request("GET", f"{self.api}/stream", self.headers(seat))

    def command_request(self, seat, command):
        headers = self.headers(seat) | {
            "Content-Type": "application/json",
            "Idempotency-Key": secrets.token_hex(16),
        }
        return request("POST", f"{self.api}/commands", headers, json.dumps(command).encode())

    async def client(self):
        return await Client(self.traffic).connect(self.server.port)

    async def listen(self, seat):
        """Opens the seat's stream. Gives the time at which its first view has come."""
        seat.stream = await Stream(self.traffic, seat is not self.gm).connect(self.server.port)
        return await seat.stream.open(self.stream_request(seat))

    async def sit_down(self, seat):
        await self.listen(seat)

    async def join(self):
        everyone = [self.gm, *self.seats]
        for start in range(0, len(everyone), JOINING):
            await asyncio.gather(*map(self.sit_down, everyone[start : start + JOINING]))
        self.clients = [await self.client() for _ in range(MOST_IN_FLIGHT)]
        return self

    async def send(self, seat, command, lane):
        answer = await self.clients[lane].send(self.command_request(seat, command))
        if answer.status not in (200, 204):
            raise Failed(f"{command} was answered with {answer.status}: {answer.body[:300]!r}")

    async def move(self, pair, lane):
        mover, opponent, command = pair.next_move()
        own, seen = mover.stream.expect(), opponent.stream.expect()
        await self.send(mover, command, lane)
        await own
        return await seen


@asynccontextmanager
async def crowd(seats, kind=Crowd):
    with database() as db:
        game = new_game(db, seats)
        async with serve(db) as server:
            yield await kind(server, game).join()
