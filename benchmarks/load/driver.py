"""The load driver, which is the same for every server.

A crowd has `pairs` of fighters, the `traffic` of its connections, its `server` and the name of the
`path` that it takes there. Its `move(pair, lane)` sends that pair's next command, and ends when the
command has been answered and both fighters have their update. It gives the time at which the
opponent had theirs.
"""

import asyncio
import statistics
from collections import deque
from time import perf_counter, process_time

from load.wire import Failed

MOST_IN_FLIGHT = 10
PATIENCE = 30  # seconds beyond the plan, after which a server counts as stuck


def lanes_for(seats):
    return min(MOST_IN_FLIGHT, seats // 2)


async def drive(crowd, seconds):
    """Play until the time is up. Gives each command's delay."""
    waiting, delays = deque(crowd.pairs), []
    end = perf_counter() + seconds

    async def work(lane):
        while (sent := perf_counter()) < end:
            pair = waiting.popleft()
            seen = await crowd.move(pair, lane)
            delays.append(seen - sent)
            waiting.append(pair)

    async with asyncio.timeout(seconds + PATIENCE):
        await asyncio.gather(*map(work, range(lanes_for(2 * len(crowd.pairs)))))
    return delays


async def measure(crowd, seconds):
    await drive(crowd, seconds / 3)  # for Node's compiler, and our caches
    crowd.traffic.bytes = crowd.traffic.strays = 0
    start, cpu, server_cpu = perf_counter(), process_time(), crowd.server.cpu_seconds()
    delays = await drive(crowd, seconds)
    took = perf_counter() - start
    if crowd.traffic.strays > len(delays) / 100:
        raise Failed(f"{crowd.traffic.strays} updates belong to no command: delays are unsure.")
    centiles = statistics.quantiles(delays, n=100, method="inclusive")
    return {
        "path": crowd.path,
        "rate": round(len(delays) / took, 1),
        "p50_ms": round(centiles[49] * 1000, 2),
        "p99_ms": round(centiles[98] * 1000, 2),
        "bytes": round(crowd.traffic.bytes / len(delays)),
        "memory_mb": crowd.server.memory_mb(),
        "server_cpu": round((crowd.server.cpu_seconds() - server_cpu) / took, 2),
        "driver_cpu": round((process_time() - cpu) / took, 2),
    }
