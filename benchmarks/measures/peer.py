"""Commands a second through the API, over boardgame.io's best. It needs Node.js and npm.

Pairs fight, with 10 commands in flight, or one for each pair if there are fewer. A command counts
once both fighters have their update. dustup is as shipped, on SQLite. boardgame.io runs the game in
`peer/server.js` with whole states and with patches, and the quicker counts. It is in memory at 200
and 50 seats, and at 10 it uses its own flat-file storage, which does not wait for the disk.
Each figure is a median, with the sides in turns. Each turn has a new server, which is warmed up.
"""

import asyncio
from collections import deque
from functools import partial
from statistics import median
from time import perf_counter

from benchmarks.driver import peer
from benchmarks.driver.crowd import fighters
from benchmarks.driver.wire import Failed
from benchmarks.figures import heading, row

SIZES = {200: "in memory", 50: "in memory", 10: "on disk"}
SECONDS, TURNS, IN_FLIGHT, PATIENCE = 4, 5, 10, 30


async def _drive(crowd, seconds):
    waiting, start = deque(crowd.pairs), perf_counter()

    async def work():
        moves = 0
        while perf_counter() < start + seconds:
            await crowd.move(pair := waiting.popleft())
            waiting.append(pair)
            moves += 1
        return moves

    crowd.traffic.strays = 0
    async with asyncio.timeout(seconds + PATIENCE):
        moves = sum(await asyncio.gather(*(work() for _ in range(min(IN_FLIGHT, len(waiting))))))
    if crowd.traffic.strays > moves / 100:
        raise Failed(f"{crowd.traffic.strays} updates belong to no command: the count is unsure.")
    return moves / (perf_counter() - start)


async def _rate(seating, seconds):
    async with seating as crowd:
        await _drive(crowd, seconds / 3)
        return await _drive(crowd, seconds)


async def measure(run):
    peer.install()
    seconds, ours, best = 1 if run.quick else SECONDS, {}, {}
    for seats, storage in SIZES.items():
        on_disk = storage == "on disk"
        sides = {version: partial(fighters, version, seats) for version in run.versions}
        sides |= {way: partial(peer.crowd, seats, way, on_disk=on_disk) for way in peer.MARKERS}
        rates = {side: [] for side in sides}
        for side in run.turns(list(sides), TURNS):
            rates[side].append(await _rate(sides[side](), seconds))
        ours |= {(version, seats): median(rates[version]) for version in run.versions}
        best[seats] = max(median(rates[way]) for way in peer.MARKERS)
    for version in run.versions:
        heading("Commands a second", version, "boardgame.io")
        for seats, storage in SIZES.items():
            row(f"{seats} seats, with the peer {storage}", ours[version, seats], best[seats])
