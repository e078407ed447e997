"""A lone tap until the other seat has it, through the API in a game of 40, over the floor.

The floor is `peer/floor.py`. On each server 40 seats and a GM follow a stream. The servers take
turns tap by tap, with a rest after each, so that no tap ever waits behind another.
"""

import asyncio
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from statistics import median
from time import perf_counter

from benchmarks.driver.crowd import Crowd, fighters
from benchmarks.driver.process import serving
from benchmarks.driver.versions import ROOT, scratch
from benchmarks.figures import centile, heading, row
from benchmarks.games.larp import SEATS, TIE

TAPS, WARM_UP, REST, PATIENCE = 300, 20, 0.01, 120


@asynccontextmanager
async def _floor():
    game = {"game": "floor", "gm": SEATS, "seats": [{"token": n} for n in range(SEATS)]}
    with scratch() as folder:
        command = sys.executable, ROOT / "benchmarks/peer/floor.py", folder / "floor.db"
        async with serving(*command) as server:
            yield await Crowd(server, game).join()


async def _tap(crowd, number):
    mover, opponent, command = crowd.pairs[number // len(TIE) % len(crowd.pairs)].next_move()
    seen, start = opponent.stream.expect(), perf_counter()
    await crowd.send(mover, command)
    delay = await seen - start
    await asyncio.sleep(REST)
    return 1000 * delay


async def measure(run):
    async with AsyncExitStack() as stack, asyncio.timeout(PATIENCE):
        sides = {it: await stack.enter_async_context(fighters(it, SEATS)) for it in run.versions}
        sides["floor"] = await stack.enter_async_context(_floor())
        delays = {side: [] for side in sides}
        for number in range(WARM_UP + (30 if run.quick else TAPS)):
            for side, crowd in sides.items():
                delays[side].append(await _tap(crowd, number))
    for version in run.versions:
        both = delays[version][WARM_UP:], delays["floor"][WARM_UP:]
        heading("A lone tap", version, "floor")
        row("p50, ms", *map(median, both))
        row("p99, ms", *(centile(each, 0.99) for each in both))
