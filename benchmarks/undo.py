"""Undo and void of a recent step at 50,000 commands, over 1,000: python benchmarks/undo.py

Each game has a `dustup serve` and a SQLite file of its own, and its GM uses the pages. Each time
should be at most 2 times the short game's, and undoing should add no more to the server's memory.
"""

import argparse
import asyncio
import json
import os
import shutil
import sys
from collections import defaultdict
from contextlib import AsyncExitStack, ExitStack, closing
from itertools import islice
from pathlib import Path
from statistics import median
from time import perf_counter

from load import ours
from load.filling import fill
from load.wire import Failed
from waiting import Person, done, hidden

from dustup.engine.parse import parse_command
from dustup.games.registry import GAMES
from dustup.host.answers import Request
from dustup.host.loaded_game import LoadedGame
from dustup.host.runtime import Runtime
from dustup.store import Store

SHORT, LONG, TARGET = 1_000, 50_000, 2
STARTS, ROUNDS = 3, 13  # together, the rounds meet every distance from a checkpoint
NOISE = 8  # MB: SQLite's page cache, which only a large file can fill
OPENING = "opening the game (no target)"


def edge(db, commands):
    game = ours.new_game(db, 200)
    fill(db, game, commands)
    return game


def paranoia(db, commands):
    """Every command is a post, so here the state grows with the log."""
    cast = [{"name": f"Citizen {n}"} for n in range(6)]
    game = ours.start_game(db, {"system": "paranoia", "characters": cast})
    with closing(Store(str(db))) as store:
        loaded = LoadedGame(Runtime(GAMES.systems, store), game["game"])
        loaded.refresh()
        (gm, *players), system = loaded.seats, loaded.engine.system
        sent = [(gm, {"do": "open_scene", "name": "Corridor"})]
        sent += [(players[n % 6], {"do": "post", "text": f"Post {n}."}) for n in range(commands)]
        requests = (Request(seat, parse_command(system, data), "") for seat, data in sent)
        while batch := list(islice(requests, 500)):
            if any(answer.status != 200 for answer in loaded.run(batch)):
                raise Failed("A post was refused.")
    return game


class Gm:
    def __init__(self, server, game, times):
        self.server, self.times = server, times
        self.person = Person(server.port, game["gm"], game["game"])
        self.timed(OPENING, self.person.get, "log")
        self.memory = [server.process.memory_info().rss]

    def timed(self, name, job, *args):
        start = perf_counter()
        answer = job(*args)
        self.times[name].append((perf_counter() - start) * 1000)
        return answer

    def confirm(self, name, path):
        page = self.timed(f"{name}: preview", self.person.get, path)
        done(self.timed(name, self.person.post, "do", hidden(page) | {"reason": "A mistake"}))
        self.memory.append(self.server.process.memory_info().rss)

    def send(self, name, do, **fields):
        self.person.ask("commands", {"as": name, "do": do, **fields})

    def edge(self):
        self.send("Fighter 0", "attack", victim="Fighter 1")
        self.send("Fighter 1", "reveal", card="Vest")
        self.confirm("undo", "undo")
        [fight] = (each for each in self.fights() if each["leader"] == "Fighter 0")
        self.confirm("void", f"void?fight={fight['id']}")
        self.send("Fighter 2", "attack", victim="Fighter 3")
        self.confirm("undo", "undo")

    def fights(self):
        return self.person.ask("view").json()["fights"]

    def paranoia(self):
        self.send("Citizen 0", "post", text="Meant for another scene.")
        self.confirm("undo", "undo")


async def measure(system, games):
    """For each game, the times by name and the growth in memory after each start."""
    times, growth = [defaultdict(list) for _ in games], [[] for _ in games]
    for _ in range(STARTS):
        async with AsyncExitStack() as stack:
            servers = await asyncio.gather(
                *(stack.enter_async_context(ours.serve(db)) for db, _ in games)
            )
            gms = [Gm(s, game, t) for s, (_, game), t in zip(servers, games, times, strict=True)]
            for gm in gms:
                gm.confirm("first undo after a start", "undo")
            for _ in range(ROUNDS):  # in turns, so that both feel the same noise
                for gm in gms:
                    getattr(gm, system)()
            for gm, grown in zip(gms, growth, strict=True):
                grown.append(((max(gm.memory) - gm.memory[0]) / 1e6, max(gm.memory) / 1e6))
    return times, growth


def report(system, times, growth):
    """Gives whether a target was missed."""
    print(f"{system.title() + ', medians':36}{SHORT:>11,}{LONG:>11,} commands")
    missed = False
    for name in times[0]:
        few, many = (median(each[name]) for each in times)
        missed |= name != OPENING and many > TARGET * few
        print(f"  {name:34}{few:8.1f} ms{many:8.1f} ms{many / few:7.2f} times")
    for column, name in enumerate(("memory added while undoing", "memory in all")):
        few, many = (median(run[column] for run in each) for each in growth)
        missed |= column == 0 and many > few + NOISE
        print(f"  {name:34}{few:8.1f} MB{many:8.1f} MB", flush=True)
    return missed


def prepared(build, commands, db, folder):
    if not folder:
        return build(db, commands)
    kept = folder / f"{build.__name__}-{commands}.db"
    if not (listed := kept.with_suffix(".json")).exists():
        folder.mkdir(parents=True, exist_ok=True)
        listed.write_text(json.dumps(build(kept, commands)))
    shutil.copy(kept, db)
    os.sync()  # or the first commit would wait for this copy
    return json.loads(listed.read_text())


def main():
    builders = {"edge": edge, "paranoia": paranoia}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", choices=builders, help="only this one")
    parser.add_argument("--games", type=Path, help="a folder to keep the games in between runs")
    options, missed = parser.parse_args(), False
    for system in [options.system] if options.system else builders:
        with ExitStack() as stack:
            dbs = {commands: stack.enter_context(ours.database()) for commands in (SHORT, LONG)}
            games = [
                (db, prepared(builders[system], n, db, options.games)) for n, db in dbs.items()
            ]
            missed |= report(system, *asyncio.run(measure(system, games)))
    return missed


if __name__ == "__main__":
    sys.exit(main())
