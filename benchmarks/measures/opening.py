"""Opening, undo and restore, at the usual size and ten times it, in time and memory.

Each figure is a median over several starts of a server on a copy of a stored game.

- Opening runs from when the server first answers until a player's view has come. A server may
  begin to open a game sooner, so the time from its launch is given too.
- Undo is the GM's command on a fresh move, through the API, until the player's next view has come.
- Restore is the operator's, through the pages, over the game that is being served: the upload, its
  check, the restore and the player's next view. It is slow, so only the first start has one.
- Memory is the most that was resident, sampled 20 times a second, above that of the same version
  serving a game of two. That is near zero for a small game, so the whole is given too. Workers
  count only in the row that says so.
"""

import asyncio
from collections import defaultdict
from contextlib import asynccontextmanager
from itertools import product
from statistics import median
from time import perf_counter

from benchmarks.driver import markup
from benchmarks.driver.crowd import Crowd, fighters
from benchmarks.driver.person import checked, operator_token, sign_in, visiting
from benchmarks.driver.wire import Failed
from benchmarks.figures import growth
from benchmarks.games import stored

STARTS, UNDOS, SAMPLING = 3, 3, 0.05


async def measure(run):
    await stored.prepare(run)
    idle = {}
    for version in run.versions:
        async with fighters(version, 2) as crowd:
            idle[version] = crowd.server.memory_mb()
    for kind in stored.KINDS:
        found = {side: defaultdict(list) for side in product(run.versions, run.scales)}
        for version, scale in run.turns(found, STARTS):
            await _start(version, kind, scale, idle[version], found[version, scale])
        medians = {
            side: {label: median(values) for label, values in figures.items()}
            for side, figures in found.items()
        }
        growth(run, f"A {kind}", medians)


async def _start(version, kind, scale, idle, figures):
    @asynccontextmanager
    async def timed(job, *, workers=False):
        def note():
            own.append(server.memory_mb())
            whole.append(server.memory_mb(workers=workers))

        async def sample():
            while True:
                await asyncio.sleep(SAMPLING)
                note()

        own, whole, sampling, start = [], [], asyncio.create_task(sample()), perf_counter()
        try:
            yield
        finally:
            sampling.cancel()
        figures[f"{job}, ms"].append(1000 * (perf_counter() - start))
        note()
        figures[f"{job}, MB"].append(max(own) - idle)
        figures[f"{job}, MB in all"].append(max(own))
        if workers:
            figures[f"{job}, MB with workers"].append(max(whole) - idle)

    with stored.copy_of(version, kind, scale) as (db, game):
        launched = perf_counter()
        async with version.serve(db) as server, visiting(server) as operator:
            crowd = Crowd(server, game)
            async with timed("opening"):
                await crowd.view(crowd.seats[0])
            figures["opening from launch, ms"].append(1000 * (perf_counter() - launched))
            for _ in range(UNDOS):
                await crowd.send(*stored.KINDS[kind].ordinary_move(crowd))
                async with timed("undo"):
                    await crowd.send(crowd.gm, {"do": "undo", "reason": "A mistake"})
                    await crowd.view(crowd.seats[0])
            if "restore, ms" not in figures:
                backup = stored.folder_of(version, kind, scale) / "backup.db"
                await sign_in(operator, operator_token(server))
                async with timed("restore", workers=True):
                    await _restore(operator, backup, game["game"])
                    await crowd.view(crowd.seats[0])
                figures["the backup's size, MB"].append(backup.stat().st_size / 1e6)


async def _restore(operator, backup, game):
    def hidden(answer):
        return dict(markup.HIDDEN.findall(checked(answer).text))

    signed = {"_csrf": hidden(await operator.get("/operator/restore"))["_csrf"]}
    with backup.open("rb") as file:
        inside = await operator.post("/operator/restore", data=signed, files={"file": file})
    done = await operator.post("/operator/restore/games", data=hidden(inside) | {"game": game})
    if checked(done).url.params.get("restored") != game:
        raise Failed("The game was not restored.")
