"""Commands a second through the API, over boardgame.io's best. It needs Node.js and npm.

Pairs fight, with 10 commands in flight, or one for each pair if there are fewer. A command counts
once both fighters have their update. dustup is as shipped, on SQLite. boardgame.io runs the game in
`peer/server.js` with whole states and with patches, and the quicker counts. It is in memory at 200
and 50 seats, and at 10 it uses its own flat-file storage, which does not wait for the disk.
Each side has a new server, and is warmed up first.
"""

import asyncio
from collections import deque
from time import perf_counter

from benchmarks.driver import peer
from benchmarks.driver.crowd import fighters
from benchmarks.driver.wire import Failed
from benchmarks.figures import heading, row

SIZES = {200: "in memory", 50: "in memory", 10: "on disk"}
SECONDS, IN_FLIGHT, PATIENCE = 4, 10, 30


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
        for version in run.versions:
            ours[version, seats] = await _rate(fighters(version, seats), seconds)
        ways = [peer.crowd(seats, way, on_disk=storage == "on disk") for way in peer.MARKERS]
        best[seats] = max([await _rate(each, seconds) for each in ways])
    for version in run.versions:
        heading("Commands a second", version, "boardgame.io")
        for seats, storage in SIZES.items():
            row(f"{seats} seats, with the peer {storage}", ours[version, seats], best[seats])
