"""Catching up on 2,000 Discord messages over 200, and a start with no token.

Catching up runs from the server's first request to a stand-in for Discord until every message has
counted and has its tick. Half are posts, and half are notes, which the bot passes on. The stand-in
has far looser rate limits than Discord, which would take some minutes over the ticks.

With no token, it gives the time from launch until a player's view has come, and the memory then.
Run it `--beside` a commit to compare those.
"""

import asyncio
from statistics import median
from time import perf_counter
from unittest import mock

from benchmarks.driver.crowd import Crowd
from benchmarks.driver.process import serving
from benchmarks.driver.versions import CHECKOUT, scratch
from benchmarks.driver.wire import Failed
from benchmarks.figures import heading, row

MESSAGES, ROUNDS, STARTS = 200, 3, 9
LONGEST = 300  # seconds


async def measure(run):
    sizes = [round(MESSAGES * scale) for scale in reversed(run.scales)]
    times = {size: [] for size in sizes}
    for size in run.turns(sizes, ROUNDS):
        times[size].append(await _catch_up(size))
    heading("Catching up with Discord", *(f"{size} typed" for size in sizes))
    row("until all are ticked, ms", *(median(times[size]) for size in sizes))

    starts = {version: [] for version in run.versions}
    for version in run.turns(run.versions, STARTS):
        starts[version].append(await _start(version))
    heading("A server with no token", *run.versions)
    for at, label in enumerate(("from launch to a view, ms", "memory, MB")):
        row(label, *(median(each[at] for each in starts[version]) for version in run.versions))


def _typed_in_a_sleep(discord, db, count):
    from tests.games.paranoia.discord.group import MISSION, Group
    from tests.support.serving import Running

    with mock.patch.dict("os.environ", DUSTUP_DISCORD_API=discord.api, DUSTUP_DISCORD_TOKEN=""):
        group = Group(discord, Running(db).new(MISSION))
        try:
            group.set_up().gm("open_scene", name="Lift")
        finally:
            group.stop()
    return [
        group.type("Ada", f"!note Bo: Note {n}") if n % 2 else group.type("Cy", f"No. {n}", "Lift")
        for n in range(count)
    ]


async def _catch_up(count):
    from tests.support.discord_stand_in import StandIn

    discord = StandIn()
    try:
        with scratch() as folder:
            db = folder / "games.db"
            typed = await asyncio.to_thread(_typed_in_a_sleep, discord, db, count)
            command = CHECKOUT.python, "-m", "dustup", "serve", "--db", db, "--port"
            environment = CHECKOUT.environment | {"DUSTUP_DISCORD_API": discord.api}
            requests = []
            discord.mishap = lambda *_: requests.append(perf_counter())
            async with serving(*command, environment=environment), asyncio.timeout(LONGEST):
                while not typed[-1].reactions:
                    await asyncio.sleep(0.02)
            if any(each.reactions != {"✅"} for each in typed):
                raise Failed("Not every message counted.")
            return 1000 * (requests[-1] - requests[0])
    finally:
        discord.stop()


async def _start(version):
    with scratch() as folder:
        cast = [{"name": name} for name in ("Ada", "Bo")]
        db = folder / "games.db"
        game = await version.new_game(db, {"system": "paranoia", "characters": cast})
        launched = perf_counter()
        async with version.serve(db) as server:
            crowd = Crowd(server, game)
            await crowd.view(crowd.seats[0])
            took = 1000 * (perf_counter() - launched)
            await asyncio.sleep(1)  # the services have all had their first look by then
            return took, server.memory_mb()
