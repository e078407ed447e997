"""A tap's delay in an Edge evening, through the pages, at 40 and 400 seats.

Every seat, two GMs, the desk and the wall have a page open, in a stand-in for a browser that draws
nothing. They scan, fight, pay, open handouts and dismiss news at 35 taps a second, whatever the
size of the cast. A tap is timed from when it was due until the other seat's page has it. The
versions take turns at short evenings, each on a new server, and their delays are pooled.
"""

import asyncio
import gc
import json
import re
from collections import defaultdict

from benchmarks.driver.crowd import JOINING
from benchmarks.driver.evening import WARM_UP, Evening
from benchmarks.driver.tab import Tab
from benchmarks.driver.versions import scratch
from benchmarks.driver.wire import Failed, Traffic
from benchmarks.figures import centile, heading, row
from benchmarks.games import larp

SEATS, ROUNDS = (40, 400), 2
SECONDS, SHORTEST = 12, 6  # the second is just enough for everything to happen
PATIENCE = 90  # seconds beyond the plan, after which a server counts as stuck


async def measure(run):
    for seats in SEATS:
        pooled = {version: defaultdict(list) for version in run.versions}
        for version in run.turns(run.versions, ROUNDS):
            with scratch() as folder:
                delays = await evening(version, folder, seats, SHORTEST if run.quick else SECONDS)
            for kind, found in delays.items():
                pooled[version][kind] += found
        report(f"An evening of {seats} seats", pooled)


def report(title, sides):
    heading(title, *sides)
    for label, kind, share in (
        ("a tap, p50", "taps", 0.5),
        ("a tap, p99", "taps", 0.99),
        ("a scan, p50", "scans", 0.5),
        ("an announcement to every phone, p50", "announcements", 0.5),
    ):
        row(f"{label}, ms", *(1000 * centile(each[kind], share) for each in sides.values()))
    row("taps timed", *(len(each["taps"]) for each in sides.values()))
    if any(each["short"] for each in sides.values()):
        row("times that no player was free", *(len(each["short"]) for each in sides.values()))


async def evening(version, folder, seats, seconds, *flags):
    """Gives the delays by kind."""
    game = await version.new_game(folder / "games.db", larp.evening(seats, seconds))
    async with (
        version.serve(folder / "games.db", *flags) as server,
        asyncio.timeout(WARM_UP + seconds + PATIENCE),
    ):
        played = await _open_pages(server, game, seconds)
        gc.disable()  # the driver's own pauses would count against the server
        try:
            await played.play()
        except* Failed as failures:
            raise failures.exceptions[0] from None
        finally:
            gc.enable()
    if missing := [kind for kind, times in played.tally.items() if not times]:
        raise Failed(f"The evening on {version} had no {', '.join(missing)}.")
    return played.delays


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
    release = second_gm.form("announce")  # a handout's own form is a page away
    release.fields["_given"] = json.dumps({"do": "release"})
    await second_gm.load(f"{second_gm.home}handouts")
    await gm.load(gm.home)
    await desk.join(game["klinik"])
    await wall.join(game["wall"])
    phones = {
        seat["token"]: Tab(server, traffic, seat["tag"], larp.name(number))
        for number, seat in enumerate(game["seats"])
    }
    tokens = list(phones)
    for at in range(0, len(tokens), JOINING):
        await asyncio.gather(*(phones[each].join(each) for each in tokens[at : at + JOINING]))
    return Evening(list(phones.values()), gm, second_gm, desk, wall, seconds, release)
