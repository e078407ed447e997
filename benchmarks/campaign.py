"""A long Paranoia campaign beside a short one, on `dustup serve`, through the pages.

Every game has 7 pages open on their live streams: those of six players and the GM. The things
that are compared take turns, so that both feel the same noise, and each figure is a median.
"""

import argparse
import asyncio
import html
import re
import secrets
import sys
import tempfile
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter
from urllib.parse import urlencode

from campaign_games import WORDS, build, campaign, one_scene
from load.process import serving
from load.wire import HOST, Client, Failed, Stream, Traffic, request

GROWTH, MARKUP, WAIT = 1.5, 20, 20  # the targets
REST = 1.0  # seconds between a game's posts, since a GM's page rests after each update
LENGTH = 19_990
# What a post is filled with. All but the first are the dearest for some part of the parser.
FILLINGS = {
    "plain words": "All is well in Alpha Complex. ",
    "[": "[",
    "unclosed links": "[a](",
    "nested emphasis": "*a **b ",
    "closed emphasis": "*a* ",
    "nested lists": "- > - > - > a\n",
    "table rows": "a|b\n-|-\n",
    "pictures": "![a](b)",
}
_FORM = re.compile(r'id="compose".*?<textarea', re.DOTALL)
_HIDDEN = re.compile(r'name="(_\w+)" value="([^"]*)"')


class LivePage(Stream):
    """`shows` gives the time at which an update with these words in it is complete."""

    words = b""

    def shows(self, words):
        self.words = words.encode()
        return self.expect()

    def deliver(self, value):
        if self.words in self.latest:
            super().deliver(value)


class Browser:
    def __init__(self, port):
        self.port, self.headers = port, {"Host": f"{HOST}:{port}"}

    async def sit_down(self, seat):
        self.home = f"/s/{seat.id}/"
        self.headers["Cookie"] = f"seat={seat.token}; latest={seat.id}"
        page = (await self.send("GET", "")).decode()
        self.form = {k: html.unescape(v) for k, v in _HIDDEN.findall(_FORM.search(page)[0])}
        self.live = await LivePage(Traffic(), watched=False).connect(self.port)
        await self.live.open(request("GET", f"{self.home}?live=1", self.headers))
        return self

    async def send(self, method, path, body=b"", **more):
        client = await Client(Traffic()).connect(self.port)
        answer = await client.send(request(method, self.home + path, self.headers | more, body))
        client.close()
        if answer.status != 200:
            raise Failed(f"{method} {path} got {answer.status}: {answer.body[:300]}")
        return answer.body

    async def load(self, path=""):
        began = perf_counter()
        await self.send("GET", path)
        return perf_counter() - began

    async def post(self, text):
        body = urlencode(self.form | {"_nonce": secrets.token_hex(8), "text": text}).encode()
        kinds = {"Accept": "application/json", "Content-Type": "application/x-www-form-urlencoded"}
        await self.send("POST", "do", body, **kinds)


class Table:
    """One game's open pages."""

    @classmethod
    async def open(cls, server, seats):
        table = cls()
        table.all = [await Browser(server.port).sit_down(seat) for seat in seats.values()]
        table.gm, table.player = table.all[:2]
        return table

    async def post(self, *texts):
        """The time until the last of these is answered, until the GM's page shows it, and until
        each player's does."""
        mark = secrets.token_hex(4)
        shown = [each.live.shows(mark) for each in self.all]
        began = perf_counter()
        for text in texts[:-1]:
            await self.player.post(f"{secrets.token_hex(4)}\n\n{text}")
        await self.player.post(f"{mark}\n\n{texts[-1]}")
        answered = perf_counter()
        return [at - began for at in (answered, *await asyncio.gather(*shown))]


async def serve(stack, db):
    command = sys.executable, "-m", "dustup", "serve", "--db", db, "--port"
    return await stack.enter_async_context(serving(*command))


def row(name, base, other, target=None):
    """Prints two times and their ratio. Gives whether it misses its target."""
    aim = f"   at most {target}" if target else ""
    print(f"  {name:44}{base * 1000:9.1f} ms{other * 1000:9.1f} ms{other / base:7.2f} times{aim}")
    return target is not None and other / base > target


async def growth(folder, title, play, sizes, tries, more_pages=()):
    """Each game has a server and a database of its own."""
    times = defaultdict(lambda: ([], []))
    async with AsyncExitStack() as stack:
        tables = []
        for size in sizes:
            db = folder / f"{play.__name__}-{size[0]}.db"
            seats = build(db, play, *size)
            tables.append(await Table.open(await serve(stack, db), seats))
        for _ in range(tries):
            for n, table in enumerate(tables):
                await asyncio.sleep(0.05)
                answered, *shown = await table.post(WORDS)
                times["a new post, until it is answered"][n].append(answered)
                times["a new post, until all 7 pages show it"][n].append(max(shown))
            rest = asyncio.create_task(asyncio.sleep(REST))
            await asyncio.sleep(0.1)
            for n, table in [*enumerate(tables)] * 4:
                times["a player's story page"][n].append(await table.player.load())
                times["the GM's story page"][n].append(await table.gm.load())
            await rest
        aimed = set(times)
        for name, who, path in [*more_pages] * tries:
            for n, table in enumerate(tables):
                times[name][n].append(await getattr(table, who).load(path))
    print(title)
    return [
        row(name, *map(median, pair), GROWTH if name in aimed else None)
        for name, pair in times.items()
    ]


async def scenes(folder):
    pages = [
        ("a player's notes", "player", "?thread=notes"),
        ("a player's list of scenes", "player", "earlier"),
        ("a player's search", "player", "search?q=corridor"),
        ("the GM's notes", "gm", "?thread=notes"),
        *((f"the GM's page of {path}", "gm", path) for path in ("scenes", "cast", "ledger")),
    ]
    title = "30 scenes and 1,000 posts, beside 300 and 10,000"
    return await growth(folder, title, campaign, [(30, 1_000), (300, 10_000)], 11, pages)


async def posts(folder):
    title = "One scene of 100 posts, beside one of 10,000"
    return await growth(folder, title, one_scene, [(100,), (10_000,)], 7)


async def waits(browser, until):
    """How long each load of a page takes, one after another."""
    found = []
    while not until.done():
        found.append(await browser.load())
        await asyncio.sleep(0.01)
    return found


async def markup(folder):
    """Each filling has a game of its own on one server, where one more game is being read."""
    db, missed, found = folder / "markup.db", [], {}
    other, *games = (build(db, one_scene, 40) for _ in range(len(FILLINGS) + 1))
    async with AsyncExitStack() as stack:
        server = await serve(stack, db)
        reader = (await Table.open(server, other)).player
        idle = await waits(reader, asyncio.create_task(asyncio.sleep(2)))
        for (name, filling), seats in zip(FILLINGS.items(), games, strict=True):
            table = await Table.open(server, seats)
            posting = asyncio.create_task(table.post(*[(filling * LENGTH)[:LENGTH]] * 10))
            # The GM's page is drawn too, but its rests would hide what the posts cost.
            found[name] = max(await waits(reader, posting)), max(posting.result()[2:])
            for each in table.all:
                each.live.close()
    print(f"Ten plain posts of {LENGTH:,} characters, until all players see them, beside ten of")
    plain = found["plain words"][1]
    missed += [row(name, plain, found[name][1], MARKUP) for name in list(found)[1:]]
    print("Another game's story page: its idle p99, beside its longest wait during ten posts of")
    usual = quantiles(idle, n=100, method="inclusive")[-1]
    return missed + [row(name, usual, wait, WAIT) for name, (wait, _) in found.items()]


async def main():
    parts = {each.__name__: each for each in (scenes, posts, markup)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only, missed = parser.parse_args().only, []
    with tempfile.TemporaryDirectory() as folder:
        for name in [only] if only else parts:
            missed += await parts[name](Path(folder))
    return any(missed)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
