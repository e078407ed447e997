"""Every page at ten times the usual size, over the usual size, in time and bytes.

Pages are found by following links from each kind of seat's first page, from a scan, and from the
operator's. Links that differ only in an id or a query's values are one page, and the first stands
for all. The time is a median of loads, with the two sizes in turns. The first load is given apart,
since a cache may hide the cost of the rest. A page that reloads itself is timed until it stops.
Only the checkout is measured, since each version has its own pages.
"""

import asyncio
import html
import re
from collections import deque
from contextlib import AsyncExitStack
from statistics import median
from time import perf_counter

import click

from benchmarks.driver import markup
from benchmarks.driver.crowd import Crowd
from benchmarks.driver.person import PATIENCE, operator_token, sign_in, visiting
from benchmarks.driver.versions import CHECKOUT, Run
from benchmarks.driver.wire import Failed
from benchmarks.games import stored

LOADS, MOST_PAGES = 3, 150
SLOW = 2  # seconds, after which a page is not loaded again
_ID = re.compile(r"(?<=/)[^/]*\d[^/]*|(?<=/seats/)(?!links)[^/]+|(?<=/t/).+")
_ELSEWHERE = re.compile(r"/as/|/join/")  # these lead to another seat's pages


def _shape(url, home):
    path = _ID.sub("*", "/" + url.path.removeprefix(home).lstrip("/"))
    if edition := url.params.get("edition"):  # they differ, and a large cast has no public scenes
        return f"{path} ?edition={edition if edition in ('public', 'full') else '*'}"
    return path + "".join(f" ?{key}" for key in sorted(url.params))


async def _load(browser, url):
    start = perf_counter()
    async with asyncio.timeout(PATIENCE):
        answer = await browser.get(url)
        while answer.is_success and _is_page(answer) and markup.REFRESH.search(answer.text):
            await asyncio.sleep(0.05)
            answer = await browser.get(answer.url)
    return answer, perf_counter() - start


def _is_page(answer):
    return answer.headers.get("content-type", "").startswith("text/html")


async def _crawl(browser, token, more):
    """Gives each page's address, first answer and time, by its shape."""
    home = (await sign_in(browser, token)).url
    waiting, found = deque([home, *map(home.join, more)]), {}
    while waiting:
        url = waiting.popleft().copy_remove_param("seen").copy_with(fragment=None)
        if (shape := _shape(url, home.path)) in found:
            continue
        if len(found) == MOST_PAGES:
            raise Failed(f"There is no end to pages such as {url.path}.")
        answer, seconds = await _load(browser, url)
        found[shape] = url, answer, seconds
        for link in markup.LINK.findall(answer.text) if _is_page(answer) else ():
            address = answer.url.join(html.unescape(link))
            if str(address).startswith(str(home)) and not _ELSEWHERE.search(address.path):
                waiting.append(address)
    return found


def _visitors(server, game):
    """Each one's token, and any pages that no link leads to."""
    player, other, *_ = game["seats"]
    staff = {role: (game[role], []) for role in ("gm", "klinik", "wall") if role in game}
    scan = [f"/t/{other['tag']}"] if "tag" in other else []
    return staff | {"player": (player["token"], scan), "operator": (operator_token(server), [])}


async def _compare(run, label, browsers, pages):
    """Prints a line, and gives False if the server failed."""
    urls, answers, firsts = zip(*pages, strict=True)
    if any(each.is_error for each in answers):
        click.echo(f"  {label:44} answered {' and '.join(str(it.status_code) for it in answers)}")
        return not any(each.is_server_error for each in answers)
    times = [[], []]
    for side in run.turns((0, 1), LOADS) if max(firsts) < SLOW else ():
        times[side].append((await _load(browsers[side], urls[side]))[1])
    usual, large = (median(each or [first]) for each, first in zip(times, firsts, strict=True))
    few, many = (len(each.content) for each in answers)
    click.echo(
        f"  {label:44}{1000 * large:10,.0f}{large / usual:8.1f}{1000 * firsts[1]:10,.0f}"
        f"{firsts[1] / firsts[0]:8.1f}{many / 1000:10,.0f}{many / few:8.1f}"
    )
    return True


async def measure(run):
    await stored.prepare(Run([CHECKOUT], run.quick))
    broken = []
    for kind in stored.KINDS:
        title = f"A {kind}'s pages at ten times the size"
        columns = "".join(f"{each:>10}   ratio" for each in ("ms", "first, ms", "kB"))
        click.secho(f"\n{title:46}{columns}", bold=True)
        async with AsyncExitStack() as stack:
            browsers, visitors = [], []
            for scale in run.scales:
                db, game = stack.enter_context(stored.copy_of(CHECKOUT, kind, scale))
                server = await stack.enter_async_context(CHECKOUT.serve(db))
                browsers.append(await stack.enter_async_context(visiting(server)))
                visitors.append(_visitors(server, game))
                crowd = Crowd(server, game)
                await crowd.view(crowd.gm)  # or the first page would pay for opening the game
            for who in visitors[0]:
                usual, large = [
                    await _crawl(browser, *each[who])
                    for browser, each in zip(browsers, visitors, strict=True)
                ]
                for shape in usual | large:
                    label = f"{who} {shape}"
                    if shape not in usual or shape not in large:
                        click.echo(f"  {label:44} is linked at one size only")
                    elif not await _compare(run, label, browsers, (usual[shape], large[shape])):
                        broken.append(label)
    if broken:
        raise Failed(f"The server failed on {', '.join(broken)}.")
