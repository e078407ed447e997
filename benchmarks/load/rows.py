"""The measurements. Each gives plain figures, which `targets` judges."""

import asyncio
import statistics
import subprocess
from pathlib import Path
from time import perf_counter

from load import ours, peer
from load.browser import BrowserCrowd
from load.driver import drive, measure
from load.filling import fill
from load.wire import Failed, request

SMALL_SCRIPT = Path(__file__).parents[2] / "tests" / "scripts" / "edge-gang.yaml"
LONG_GAME = 100_000
PHONES = 40


async def rate(crowd, seconds):
    async with crowd as everyone:
        return await measure(everyone, seconds)


async def side_by_side(seats, seconds):
    """The "peer" is whichever of its two configurations has the higher rate."""
    figures = {"ours": await rate(ours.crowd(seats), seconds)}
    peers = {f"peer_{way}": await rate(peer.crowd(seats, way), seconds) for way in peer.MARKERS}
    return figures | {"peer": max(peers.values(), key=lambda each: each["rate"])} | peers


async def crowded(seconds):
    return await rate(ours.crowd(2000), seconds)


async def browser(seconds):
    return await rate(ours.crowd(200, BrowserCrowd), seconds)


async def long_game(seconds):
    """Play on in a long game and measure it; kill the server; then open the game again."""
    with ours.database() as db:
        long, other = ours.new_game(db, 200), ours.new_game(db, 10)
        fill(db, long, LONG_GAME)
        async with ours.serve(db) as server:
            figures = await measure(await ours.Crowd(server, long).join(), seconds)
        figures["opening"] = await _opening(db, long, other)
        ours.drop_snapshots(db)
        figures["replaying"] = await _opening(db, long, ours.new_game(db, 10))
        ours.drop_snapshots(db)
        async with ours.serve(db) as server:
            figures["replaying_alone"] = await _first_view(ours.Crowd(server, long))
    return figures


async def _first_view(asleep):
    client, start = await asleep.client(), perf_counter()
    view = request("GET", f"{asleep.api}/view", asleep.headers(asleep.seats[0]))
    if (status := (await client.send(view)).status) != 200:
        raise Failed(f"The long game's view was answered with {status}.")
    return round(perf_counter() - start, 3)


async def _opening(db, long, other):
    async with ours.serve(db) as server:
        playing, asleep = await ours.Crowd(server, other).join(), ours.Crowd(server, long)
        before = await drive(playing, 1)
        opened, during = asyncio.create_task(_first_view(asleep)), []
        while not opened.done():
            during += await drive(playing, 0.1)
    return {
        "seconds": opened.result(),
        "other_game_worst_ms": round(max(during) * 1000, 1),
        "other_game_worst_before_ms": round(max(before) * 1000, 1),
    }


async def reconnect(seconds):
    """The pages' streams drop, every fight moves on, and all come back at once. The worst of 5."""
    took = []
    async with ours.crowd(PHONES, BrowserCrowd) as crowd:
        await drive(crowd, min(seconds, 1))
        for _ in range(5):
            for seat in crowd.seats:
                seat.stream.close()
            for pair in crowd.pairs:
                mover, _, command = pair.next_move()
                await crowd.send(mover, command, 0)
            await asyncio.sleep(0.5)  # for the server to forget these seats
            stale, start = [seat.stream.latest for seat in crowd.seats], perf_counter()
            took.append(max(await asyncio.gather(*map(crowd.listen, crowd.seats))) - start)
            if any(seat.stream.latest == old for seat, old in zip(crowd.seats, stale, strict=True)):
                raise Failed("A phone came back to the view that it had left.")
    return {"path": crowd.path, "seconds": round(max(took), 3)}


async def idle(_seconds):
    figures = {}
    for name, kind in (("api_mb", ours.Crowd), ("browser_mb", BrowserCrowd)):
        async with ours.crowd(2000, kind) as crowd:
            await asyncio.sleep(1)
            if any(seat.stream.transport.is_closing() for seat in crowd.seats):
                raise Failed("The server closed an idle stream.")
            figures[name] = crowd.server.memory_mb()
    return figures


async def startup(_seconds):
    return {"help_seconds": _timed("--help"), "play_seconds": _timed("play", SMALL_SCRIPT)}


def _timed(*words):
    """The median of 7 runs."""
    took = []
    for _ in range(7):
        start = perf_counter()
        subprocess.run([ours.DUSTUP, *words], check=True, capture_output=True, timeout=30)
        took.append(perf_counter() - start)
    return round(statistics.median(took), 3)
