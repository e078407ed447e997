"""The newest page and a new post with 10,000 posts, each at most 1.5 times as slow as with 100."""

import html
import re
import secrets
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

import httpx

from dustup import load
from dustup.core.roles import Role
from dustup.engine.parse import parse_command
from dustup.games.registry import GAMES
from dustup.host.answers import Request
from dustup.host.loaded_game import LoadedGame
from dustup.host.runtime import Runtime
from dustup.host.seats import new_game
from dustup.store import Store

SHORT, LONG, TARGET, TRIES, BATCH = 100, 10_000, 1.5, 60, 100
CAST = [{"name": f"Citizen {n}"} for n in range(6)]
WORDS = "The corridor is *perfectly* safe, and I shall prove it by letting you go first. " * 4


def campaign(db, posts):
    """One scene with all these posts. Gives a seat of each role."""
    store = Store(str(db))
    scenario = load({"system": "paranoia", "characters": CAST})
    game = LoadedGame(Runtime(GAMES.systems, store), new_game(GAMES.systems, store, scenario))
    game.refresh()
    gm, *players = game.seats.values()

    def send(*sent):
        requests = [Request(s.id, parse_command(game.engine.system, data), "") for s, data in sent]
        assert all(answer.status == 200 for answer in game.run(requests))

    send((gm, {"do": "open_scene", "name": "Corridor"}))
    for start in range(0, posts, BATCH):
        numbers = range(start, start + BATCH)
        send(*((players[n % 6], {"do": "post", "text": f"{n}. {WORDS}"}) for n in numbers))
    store.close()
    return {Role.GM: gm, Role.PLAYER: players[0]}


def serve(db, stack):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "dustup", "serve", "--db", db, "--port", str(port)]
    server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL))
    stack.callback(server.terminate)
    for _ in range(300):
        try:
            httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False).raise_for_status()
            return f"http://127.0.0.1:{port}"
        except httpx.HTTPError:
            sleep(0.1)
    sys.exit("The server did not start.")


def jobs(folder, posts, stack):
    """What is timed, by name, against a server and a database of this game's own."""
    db = Path(folder, f"{posts}.db")
    seats, url = campaign(db, posts), serve(db, stack)
    gm, player = (
        stack.enter_context(
            httpx.Client(base_url=f"{url}/s/{s.id}/", cookies={"seat": s.token}, trust_env=False)
        )
        for s in (seats[Role.GM], seats[Role.PLAYER])
    )
    page = player.get("").raise_for_status().text
    form = {k: html.unescape(v) for k, v in re.findall(r'name="(_\w+)" value="([^"]*)"', page)}

    def post():
        nonce = secrets.token_hex(8)
        answer = player.post("do", data=form | {"_nonce": nonce, "text": f"{nonce} {WORDS}"})
        assert answer.status_code == 303, answer.text

    return {
        "a new post": post,
        "a player's newest page": lambda: player.get("").raise_for_status(),
        "the GM's newest page": lambda: gm.get("").raise_for_status(),
    }


def timed(job):
    start = perf_counter()
    job()
    return (perf_counter() - start) * 1000


def main():
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        short, long = (jobs(folder, posts, stack) for posts in (SHORT, LONG))
        times = {name: [] for name in short}
        for _ in range(TRIES):  # in turns, so that both feel the same noise
            for name, pairs in times.items():
                pairs.append((timed(short[name]), timed(long[name])))
    print(f"{'median of ' + str(TRIES):24}{SHORT:>9,}{LONG:>12,} posts   (target: {TARGET} times)")
    ratios = []
    for name, pairs in times.items():
        few, many = map(median, zip(*pairs, strict=True))
        ratios.append(many / few)
        print(f"{name:24}{few:6.1f} ms{many:9.1f} ms{many / few:8.2f} times")
    return max(ratios) > TARGET


if __name__ == "__main__":
    sys.exit(main())
