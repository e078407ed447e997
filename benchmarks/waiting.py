"""How long another game waits while the server does something large: python benchmarks/waiting.py

A game of ten seats is played at a steady pace on `dustup serve`. Its longest wait during each job,
from a command to the opponent's update, should be at most 20 times its idle p99.
"""

import argparse
import asyncio
import html
import io
import json
import os
import random
import re
import shutil
import sqlite3
import statistics
import sys
from contextlib import closing
from itertools import cycle
from pathlib import Path
from time import perf_counter, sleep

import httpx
from kit import scenario as cast_of
from load import ours
from load.filling import fill
from load.wire import HOST, Failed
from PIL import Image

from dustup import load
from dustup.engine.parse import parse_command
from dustup.games.registry import GAMES
from dustup.host.answers import Request
from dustup.host.loaded_game import LoadedGame
from dustup.host.new_games import new_game
from dustup.host.runtime import Runtime
from dustup.scenario.writing import WRITERS
from dustup.store import Store

COMMANDS, POSTS, CHARACTERS, TARGET = 50_000, 10_000, 400, 20
PAUSE = 0.015  # seconds between the small game's commands
IDLE, LOCKED = 4, 2  # seconds
WORDS = "The corridor is *perfectly* safe, and I shall prove it by letting you go first. " * 4


def build(db, commands):
    """Gives the games' ids by name, and what the small game's crowd needs."""
    small, long = ours.new_game(db, 10), ours.new_game(db, 200)
    fill(db, long, commands)
    with closing(Store(str(db))) as store:
        cast = new_game(GAMES.systems, store, load(cast_of(CHARACTERS)))
        ids = {"long": long["game"], "cast": cast, "story": campaign(store)}
    ours.drop_snapshots(db)
    return ids | {"small": small}


def campaign(store):
    scenario = load({"system": "paranoia", "characters": [{"name": f"C {n}"} for n in range(6)]})
    game = LoadedGame(Runtime(GAMES.systems, store), new_game(GAMES.systems, store, scenario))
    game.refresh()
    gm, *players = game.seats.values()
    sent = [(gm, {"do": "open_scene", "name": "Corridor"})]
    sent += [(players[n % 6], {"do": "post", "text": f"{n}. {WORDS}"}) for n in range(POSTS)]
    requests = [
        Request(seat.id, parse_command(game.engine.system, data), "") for seat, data in sent
    ]
    for start in range(0, len(requests), 500):
        if any(answer.status != 200 for answer in game.run(requests[start : start + 500])):
            raise Failed("A post of the long campaign was refused.")
    return game.id


class Person:
    """A seat's or the operator's browser. It blocks, so it runs beside the small game's loop."""

    def __init__(self, port, token, game=""):
        self.client = httpx.Client(base_url=f"http://{HOST}:{port}", timeout=120, trust_env=False)
        self.token, self.api, self.home = token, f"/api/games/{game}/", ""

    def get(self, path=""):
        self.home = self.home or self.client.get(f"/join/{self.token}").headers["location"]
        return checked(self.client.get(self.home + path))

    def form(self, path):
        return hidden(self.get(path))

    def post(self, path, data, **files):
        return checked(self.client.post(self.home + path, data=data, files=files or None))

    def ask(self, path, command=None):
        headers, method = {"Authorization": f"Bearer {self.token}"}, "POST" if command else "GET"
        return checked(self.client.request(method, self.api + path, headers=headers, json=command))


def checked(answer):
    if answer.status_code not in (200, 303):
        raise Failed(f"{answer.url.path} gave {answer.status_code}: {answer.text[-1500:]}")
    return answer


def done(answer):
    if answer.status_code != 303:
        raise Failed(f"{answer.url.path} did not go through: {answer.text[-1500:]}")


def hidden(page):
    found = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text)
    return {name: html.unescape(value) for name, value in found}


class Jobs:
    """Each public method is a row, in the order in which they run."""

    def __init__(self, db, port, ids, copied):
        self._copied = copied
        self._db, self._ids, self._gm, self._player = db, ids, {}, {}
        with closing(Store(str(db))) as store:
            self._operator = Person(port, store.operator_token())
            for name in "long", "cast", "story":
                with store.read(ids[name]) as tx:
                    seats = tx.seats()
                self._gm[name] = Person(port, seats[0].token, ids[name])
                self._player[name] = Person(port, seats[-1].token, ids[name])
        corrected = cast_of(CHARACTERS)
        for character in corrected["characters"]:
            character["secret"] += " And a boat."
        self._workbook = WRITERS["xlsx"](GAMES.importers["edge"], load(corrected))
        noise = Image.frombytes("RGB", (4000, 3000), random.Random(1).randbytes(36_000_000))
        noise.save(photo := io.BytesIO(), "JPEG")
        self._photo = photo.getvalue()

    def opening_long_game(self):
        self._player["long"].ask("view")

    def opening_campaign(self):
        self._player["story"].get()

    def opening_cast(self):
        self._gm["cast"].get()

    def archive(self):
        self._gm["story"].get("archive/file?edition=full")

    def kit(self):
        gm = self._gm["cast"]
        asked = gm.post("print", gm.form("print") | {"url": "http://192.168.1.20:8040"})
        page = asked.headers["location"].removeprefix(gm.home)
        while "<progress" in gm.get(page).text:
            sleep(0.5)
        if not gm.get(f"{page}/file").content.startswith(b"%PDF"):
            raise Failed("The kit is no PDF.")

    def upload_preview(self):
        gm = self._gm["cast"]
        self._preview = gm.post("sheets", gm.form("sheets"), files=("cast.xlsx", self._workbook))

    def upload_apply(self):
        fields = {name: (None, value) for name, value in hidden(self._preview).items()}
        done(self._gm["cast"].post("sheets/apply", None, **fields))

    def export(self):
        self._gm["cast"].get("sheets/export?as=xlsx")

    def balance(self):
        self._gm["long"].get("odds/balance.html")

    def picture(self):
        gm = self._gm["cast"]
        done(gm.post("pictures", gm.form("sheets"), files=("photo.jpg", self._photo)))

    def second_run(self):
        operator = self._operator
        done(operator.post("again", operator.form("backup") | {"game": self._ids["long"]}))

    def backup(self):
        operator = self._operator
        self._backup = operator.post(
            "backup", operator.form("backup") | {"game": self._ids[self._copied]}
        )

    def undo_recent(self):
        self._undo(self._head() - 5)

    def undo_old(self):
        self._undo(self._head() // 10)

    def restore_over(self):
        self._restore()

    def delete(self):
        operator, sure = self._operator, {"game": self._ids[self._copied], "sure": "yes"}
        done(operator.post("delete", operator.form("backup") | sure))

    def restore_deleted(self):
        self._restore()

    def undo_thousands(self):
        """The campaign's scene, on which every post rests."""
        with closing(Store(str(self._db))) as store, store.read(self._ids["story"]) as tx:
            opened = next(n for n, row in enumerate(tx.rows(0, 9), 1) if b"open_scene" in row)
        self._undo(opened, "story")

    def _restore(self):
        operator, file = self._operator, ("copy.db", self._backup.content)
        inside = operator.post("restore", operator.form("restore"), file=file)
        done(operator.post("restore/games", hidden(inside) | {"game": self._ids[self._copied]}))
        self._player[self._copied].ask("view")

    def _head(self):
        with closing(sqlite3.connect(self._db)) as connection:
            select = "SELECT head FROM games WHERE id = ?"
            return connection.execute(select, [self._ids["long"]]).fetchone()[0]

    def _undo(self, row, game="long"):
        gm = self._gm[game]
        done(gm.post("do", gm.form(f"undo?row={row}") | {"reason": "A mistake"}))

    def _reading(self, seconds):
        """Each page's waits, as it is read again and again."""
        player, gm, story = self._player["long"], self._gm["story"], self._player["story"]
        pages = {
            "a player's page": player.get,
            "a GM's page": lambda: gm.get("cast"),
            "a story page": story.get,
            "the API's view": lambda: player.ask("view"),
            "the API's history": lambda: story.ask("history"),
        }
        waits, end = {name: [] for name in pages}, perf_counter() + seconds
        while perf_counter() < end or not all(waits.values()):
            for name, read in pages.items():
                start = perf_counter()
                read()
                waits[name].append(perf_counter() - start)
        return waits


ROWS = [name for name in vars(Jobs) if name[0] != "_"]
ROWS.insert(ROWS.index("archive"), "locked")  # once the games are open
NEEDS = {"upload_apply": "upload_preview", "restore_over": "backup", "restore_deleted": "backup"}


async def play(crowd, job):
    """The small game's waits until the job is over."""
    job, waits, pairs = asyncio.ensure_future(job), [], cycle(crowd.pairs)
    while True:
        sent = perf_counter()
        waits.append(await crowd.move(next(pairs), 0) - sent)
        if job.done():
            job.result()
            return waits
        await asyncio.sleep(PAUSE)


def p99(waits):
    return statistics.quantiles(waits, n=100, method="inclusive")[98]


def report(name, waits, idle, note):
    ratio = max(waits) / idle
    print(f"{name:44}{max(waits) * 1000:9.1f} ms{ratio:8.1f} times   {note}", flush=True)
    return ratio


async def locked(db, jobs):
    """Pages that only read, each against its own idle p99, while this process holds the lock."""

    def hold():
        with closing(sqlite3.connect(db, isolation_level=None)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            sleep(LOCKED)

    await asyncio.to_thread(jobs._reading, 0)
    idle, ratios = await asyncio.to_thread(jobs._reading, LOCKED), []
    for case in "locked", "locked, command waiting":
        others = [asyncio.create_task(asyncio.to_thread(hold))]
        await asyncio.sleep(0.1)
        for gm in (jobs._gm["long"], jobs._gm["story"]) if "command" in case else ():
            command = {"do": "announce", "text": "Wait for it."}
            others.append(asyncio.create_task(asyncio.to_thread(gm.ask, "commands", command)))
        await asyncio.sleep(0.1)
        for name, waits in (await asyncio.to_thread(jobs._reading, LOCKED - 0.5)).items():
            own = p99(idle[name])
            ratios.append(report(f"{case}: {name}", waits, own, f"(idle p99 {own * 1000:.1f} ms)"))
        await asyncio.gather(*others)
    return ratios


async def measure(db, ids, rows, copied):
    async with ours.serve(db) as server:
        jobs, ratios = Jobs(db, server.port, ids, copied), []
        crowd = await ours.Crowd(server, ids["small"]).join()
        for unused in crowd.clients[1:]:
            unused.close()
        await play(crowd, asyncio.sleep(1))
        idle = p99(await play(crowd, asyncio.sleep(IDLE)))
        print(f"Idle p99: {idle * 1000:.1f} ms. The longest waits (target: {TARGET} times that):")
        for row in rows:
            if row == "locked":
                ratios += await locked(db, jobs)
                continue
            start = perf_counter()
            waits = await play(crowd, asyncio.to_thread(getattr(jobs, row)))
            ratios.append(report(row, waits, idle, f"(it took {perf_counter() - start:.1f} s)"))
    return max(ratios, default=0) > TARGET


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"of {', '.join(ROWS)}")
    parser.add_argument("--commands", type=int, default=COMMANDS, help="in the long game")
    parser.add_argument("--games", type=Path, help="a folder to keep the games in between runs")
    parser.add_argument(
        "--copy", choices=("story", "long"), default="story", help="the game to back up and restore"
    )
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"there is no row {min(unknown)}")
    asked = set(options.rows or ROWS)
    asked |= {first for then, first in NEEDS.items() if then in asked}
    sys.setswitchinterval(0.0005)  # so that a job's browser does not delay the small game's
    with ours.database() as db:
        if options.games:
            kept, listed = options.games / db.name, options.games / "ids.json"
            if not listed.exists():
                options.games.mkdir(parents=True, exist_ok=True)
                listed.write_text(json.dumps(build(kept, options.commands)))
            shutil.copy(kept, db)
            os.sync()  # or the first commit would wait for this copy
            ids = json.loads(listed.read_text())
        else:
            ids = build(db, options.commands)
        return asyncio.run(measure(db, ids, [row for row in ROWS if row in asked], options.copy))


if __name__ == "__main__":
    sys.exit(main())
