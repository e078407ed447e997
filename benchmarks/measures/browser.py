"""A post, a pop and a scan, until Chromium shows them.

Each is a median, in a stored game of the usual size, with the versions in turns. Every seat has a
browser context of its own, and the first try is not counted, so styles and scripts are cached.

- A post is sent through the API, and timed until the last of the 7 open pages has its words.
- A pop is timed from the fight's last pass, sent likewise, until the desk can finalize it.
  In a busy room, other pairs make 35 moves a second meanwhile, so the desk is never at rest.
- A scan is timed from the start of the navigation until the script has run and Attack takes taps.
  The processor is slowed 4 times, and each request has 100 ms of latency.

Each page notes the time itself, at its first frame after the change. The CHROMIUM variable names
a browser other than the system's or Playwright's.
"""

import asyncio
import json
import os
import random
import secrets
import shutil
import time
from contextlib import AsyncExitStack
from functools import partial
from itertools import cycle
from statistics import median

from playwright.async_api import Error, async_playwright

from benchmarks.driver import markup
from benchmarks.driver.crowd import Crowd
from benchmarks.driver.wire import Failed
from benchmarks.figures import heading, row
from benchmarks.games import campaign, larp, stored

TRIES, SLOWED, LATENCY = 9, 4, 100
REST = 1  # seconds, since a GM's page rests after each update
PATIENCE = 120
BUSY = 35  # moves a second
PHONE = {"viewport": {"width": 390, "height": 844}, "user_agent": "Mozilla/5.0 (Android) Mobile"}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
_WATCH = """window.shown = new Promise((resolve) => {
  const observer = new MutationObserver(check);
  function check() {
    if (document.readyState === "loading" || !(TEST)) return;
    observer.disconnect();
    requestAnimationFrame(() => resolve({ clock: Date.now(), sinceStart: performance.now() }));
  }
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  addEventListener("DOMContentLoaded", check);
}); null"""  # noqa: E501


def _watch(test):
    return _WATCH.replace("TEST", test)


async def _shown(page):
    return await asyncio.wait_for(page.evaluate("window.shown"), PATIENCE)


async def _until_shown(pages, test, send):
    await asyncio.gather(*(page.evaluate(_watch(test)) for page in pages))
    await asyncio.sleep(REST + random.random() / 4)  # out of step with a page's own rests
    start = time.time() * 1000
    await send()
    return max(each["clock"] for each in await asyncio.gather(*map(_shown, pages))) - start


async def _posts(open_page, crowd, _game):
    pages = [await open_page(seat.token, PHONE) for seat in crowd.seats]
    pages.append(await open_page(crowd.gm.token, LAPTOP))

    async def post():
        mark = secrets.token_hex(4)
        command = {"do": "post", "text": f"{mark} {campaign.WORDS}"}
        test = f"document.body.textContent.includes('{mark}')"
        return await _until_shown(pages, test, lambda: crowd.send(crowd.seats[0], command))

    return post


async def _other_fights(crowd, over):
    for pair in cycle(crowd.pairs[TRIES + 1 :]):
        if over.is_set():
            return
        await asyncio.gather(crowd.send(*pair.next_move()[::2]), asyncio.sleep(1 / BUSY))


async def _pops(open_page, crowd, game, *, busy=False):
    desk, pairs = await open_page(game["klinik"], LAPTOP), enumerate(crowd.pairs)

    async def pop():
        queued, pair = next(pairs)
        *moves, last = (pair.next_move(larp.POP)[::2] for _ in larp.POP)
        for move in moves:
            await crowd.send(*move)
        test = f"document.querySelectorAll({json.dumps(markup.FINALIZE)}).length > {queued}"
        over = asyncio.Event()
        others = asyncio.gather(*([_other_fights(crowd, over)] if busy else []))
        try:
            return await _until_shown([desk], test, lambda: crowd.send(*last))
        finally:
            over.set()
            await others

    return pop


async def _scans(open_page, crowd, _game):
    phone, others = await open_page(crowd.seats[0].token, PHONE), iter(crowd.seats[1:])
    tools = await phone.context.new_cdp_session(phone)
    await tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    await tools.send("Network.enable")
    wifi = {"offline": False, "latency": LATENCY, "downloadThroughput": -1, "uploadThroughput": -1}
    await tools.send("Network.emulateNetworkConditions", wifi)
    # A deferred script runs before DOMContentLoaded, and may then hold the buttons back.
    ready = "performance.getEntriesByType('navigation')[0].domContentLoadedEventStart"
    usable = f"document.querySelector({json.dumps(markup.USABLE_ATTACK)})"
    await phone.add_init_script(_watch(f"{ready} && {usable}"))

    async def scan():
        await phone.goto(f"/t/{next(others).tag}")
        return (await _shown(phone))["sinceStart"]

    return scan


async def _medians(run, chromium, kind, set_up):
    async with AsyncExitStack() as stack:
        tries = {}
        for version in run.versions:
            db, game = stack.enter_context(stored.copy_of(version, kind, 1))
            server = await stack.enter_async_context(version.serve(db))

            async def open_page(token, device, url=server.url):
                context = await chromium.new_context(base_url=url, **device)
                context.set_default_timeout(1000 * PATIENCE)
                page = await (await stack.enter_async_context(context)).new_page()
                await page.goto(f"/join/{token}")
                if "/join/" in page.url:  # earlier releases have no button to press
                    async with page.expect_navigation():
                        await page.get_by_role("button").press("Enter")
                return page

            tries[version] = await set_up(open_page, Crowd(server, game), game)
            await tries[version]()
        times = {version: [] for version in run.versions}
        for version in run.turns(run.versions, TRIES):
            times[version].append(await tries[version]())
    return map(median, times.values())


async def measure(run):
    await stored.prepare(run, scales=[1])
    heading("In Chromium", *run.versions)
    try:
        async with async_playwright() as playwright:
            program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
            chromium = await playwright.chromium.launch(
                executable_path=program, args=["--no-proxy-server"]
            )
            for label, kind, set_up in (
                ("a new post until all 7 pages show it, ms", "campaign", _posts),
                ("a pop until the desk shows it, ms", "LARP", _pops),
                ("the same in a busy room, ms", "LARP", partial(_pops, busy=True)),
                ("a scan until its buttons can be used, ms", "LARP", _scans),
            ):
                row(label, *await _medians(run, chromium, kind, set_up))
    except Error as error:
        raise Failed(error.message) from None
