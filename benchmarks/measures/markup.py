"""A handout of 200,000 characters of each kind of markup, over one of plain sentences.

The first table is the processor's time to take out the comments, parse the text and make its HTML,
at best of three. The second is a server's: a player opens each handout for the first time, while a
player of another game asks for their view again and again. Only the checkout is measured.
"""

import asyncio
from time import perf_counter, process_time

from benchmarks.driver.person import checked, sign_in, visiting
from benchmarks.driver.versions import CHECKOUT, scratch
from benchmarks.figures import centile, heading, row
from dustup.core.documents import without_comments
from dustup.prose.html import card_text

SENTENCE = "The Duke owes you money, and he knows that you know it. "
PLAIN = SENTENCE * 4 + "\n\n"
RUNS = {
    "a writer's headings, lists and tables": (
        f"## The harbour\n\n{PLAIN}The **Duke** is *late*.\n\n- Find the ledger\n- Keep it dry\n\n"
        "| Who | Owes |\n|---|---|\n| The Duke | 300 |\n\n"
    ),
    **{
        repr(run): run
        for run in (
            *("[", "![", "[a](", "[a](b) ", "[a]: b\n", "*", "*a* ", "*a ", "**a*b_ ", "||a|| "),
            *("`", "`a` ", "```\n", "&amp;", "<", "<br>", "\\*", "www.a.b ", "a\n", "a\n\n"),
            *("# a\n", "- a\n", "-\n", "> ", ">>>>>>a\nb\n", "1. - > a\n", "|a|b|\n|-|-|\n"),
            *("%%a%% ", "<!--", "---\n", "`a`%%b%%", " ", "שלום *לך* a\n"),
            *("==a== ", " ^", "<!—", "[!a]\n\n"),
        )
    },
}


def _text(run, length, number):
    """The number keeps it out of every cache."""
    return (run * (length // len(run)))[: length - 20] + f" end {number}"


def _milliseconds(text):
    start = process_time()
    card_text(without_comments(text))
    return 1000 * (process_time() - start)


async def _waits(browser, game, until):
    waits, headers = [], {"Authorization": f"Bearer {game['seats'][0]['token']}"}
    while not until.done():
        start = perf_counter()
        checked(await browser.get(f"/api/games/{game['game']}/view", headers=headers))
        waits.append(1000 * (perf_counter() - start))
        await asyncio.sleep(0.01)
    return waits


async def _read(browser, game):
    token = game["seats"][0]["token"]
    home, headers = (await sign_in(browser, token)).url, {"Authorization": f"Bearer {token}"}
    listed = checked(await browser.get(f"/api/games/{game['game']}/handouts", headers=headers))
    for handout in listed.json()["handouts"]:
        checked(await browser.get(home.join(f"library/{handout['id']}")))


async def measure(run):
    length, runs = 20_000 if run.quick else 200_000, {"plain": PLAIN, **RUNS}
    times = {name: [] for name in runs}
    for number, name in enumerate(run.turns(runs, 3)):
        times[name].append(_milliseconds(_text(runs[name], length, number)))
    heading(f"Formatting {length:,} characters, ms", "markup", "plain")
    dearest = sorted(RUNS, key=lambda name: -min(times[name]))
    for name in dearest:
        row(name, min(times[name]), min(times["plain"]))

    handouts = [
        {"title": str(number), "to": ["Ada"], "text": _text(runs[name], length, number)}
        for number, name in enumerate(dearest[:10])
    ]
    scenario = {"system": "edge", "characters": [{"name": "Ada", "ov": 1, "dv": 1}]}
    with scratch() as folder:
        db = folder / "games.db"
        other = await CHECKOUT.new_game(db, scenario)
        game = await CHECKOUT.new_game(db, scenario | {"handouts": handouts})
        async with CHECKOUT.serve(db) as server, visiting(server) as one, visiting(server) as two:
            idle = await _waits(two, other, asyncio.create_task(asyncio.sleep(2)))
            busy = await _waits(two, other, reading := asyncio.create_task(_read(one, game)))
            await reading
    heading("Another game's view while the ten dearest are opened, ms", "meanwhile", "idle")
    for label, share in ("median", 0.5), ("p99", 0.99):
        row(label, centile(busy, share), centile(idle, share))
