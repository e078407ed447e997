"""Sets an evening up on a real server, and turns its delays into figures."""

import asyncio
import gc
import json
import re
from math import ceil
from time import perf_counter, process_time

from load import ours
from load.driver import PATIENCE
from load.evening import cast
from load.evening.play import RATE, WARM_UP, Evening
from load.evening.tab import Tab
from load.wire import Failed, Traffic

SIZES = (40, 400)
SHORTEST = 6  # seconds in which everything can happen


async def evenings(seconds):
    """Each lasts three times as long as a rate is taken for, since a p99 needs many taps."""
    return {str(seats): await evening(seats, max(3 * seconds, SHORTEST)) for seats in SIZES}


async def evening(seats, seconds):
    with ours.database() as db:
        game = ours.start_game(db, cast.scenario(seats, seconds))
        async with ours.serve(db) as server:
            played = await _open_pages(server, game, seconds)
            start, cpu, server_cpu = perf_counter(), process_time(), server.cpu_seconds()
            gc.disable()  # the driver's own pauses would count against the server
            try:
                async with asyncio.timeout(WARM_UP + seconds + PATIENCE):
                    await played.play()
            except* Failed as failures:
                raise failures.exceptions[0] from None
            finally:
                gc.enable()
            took = perf_counter() - start
            return _figures(played) | {
                "memory_mb": server.memory_mb(),
                "server_cpu": round((server.cpu_seconds() - server_cpu) / took, 2),
                "driver_cpu": round((process_time() - cpu) / took, 2),
            }


async def _open_pages(server, game, seconds):
    """One GM has Tonight open, and the other the list of handouts."""
    traffic = Traffic()
    gm, second_gm, desk, wall = (
        Tab(server, traffic, name=name) for name in ("GM", "The second GM", "The desk", "The wall")
    )
    await gm.join(game["gm"])
    signed = {"_csrf": gm.form("announce").fields["_csrf"]}
    await gm.post(f"{gm.home}do", signed | {"_given": json.dumps({"do": "hold"})})
    added = await gm.post(f"{gm.home}seats", signed | {"name": second_gm.name, "role": "gm"})
    await gm.load(added.all(b"location")[0])
    await second_gm.join(re.search(r"/join/([\w-]+)", gm.page)[1])
    await second_gm.load(f"{second_gm.home}handouts")
    await gm.load(gm.home)
    await desk.join(game["klinik"])
    await wall.join(game["wall"])
    phones = {
        seat["token"]: Tab(server, traffic, seat["tag"], cast.name(number))
        for number, seat in enumerate(game["seats"])
    }
    tokens = list(phones)
    for at in range(0, len(tokens), ours.JOINING):
        await asyncio.gather(*(phones[each].join(each) for each in tokens[at : at + ours.JOINING]))
    return Evening(list(phones.values()), gm, second_gm, desk, wall, seconds)


def _figures(played):
    if missing := [kind for kind, times in played.tally.items() if not times]:
        raise Failed(f"The evening had no {', '.join(missing)}.")
    if len(played.delays["taps"]) < RATE * played.seconds / 2 or not played.delays["desk"]:
        raise Failed("The server fell so far behind that most of the evening's taps were not made.")
    spreads = {measure: _spread(delays) for measure, delays in played.delays.items()}
    short = played.short_of_players
    return {"path": "pages", **spreads, "short_of_players": short, "tally": dict(played.tally)}


def _spread(delays):
    ranked = sorted(delays)
    shares = {"p50_ms": 0.5, "p99_ms": 0.99, "worst_ms": 1}
    found = {name: ranked[ceil(share * len(ranked)) - 1] for name, share in shares.items()}
    return {"count": len(delays)} | {name: round(each * 1000, 1) for name, each in found.items()}
