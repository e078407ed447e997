"""Reads a seat's pages through the real app, in this process, as a browser with no script would."""

import asyncio
import html
import re
from collections.abc import Iterable
from random import Random
from urllib.parse import unquote, urlsplit

from starlette.types import ASGIApp, Message

from dustup.host.host import Host
from dustup.host.runtime import Runtime
from dustup.jobs.pool import Jobs, in_thread
from dustup.scenario.importer import Importer
from dustup.simulate.secrets import PREFIX
from dustup.simulate.violation import require
from dustup.store.records import Seat
from dustup.web.app import create_app
from dustup.web.http.routes import GamePages
from dustup.web.http.site import Options
from dustup.web.pages.routes import ROUTES

LINKS = 8  # followed in each reading, besides the pages that are always read
_ARCHIVE = "archive/file"
PUBLIC_EDITION = f"{_ARCHIVE}?edition=public"


def read_pages(
    runtime: Runtime,
    importer: Importer,
    pages: GamePages,
    seat: Seat,
    guesses: Iterable[str],
    rng: Random,
    *,
    explore: bool = True,
) -> dict[str, bytes]:
    """By address: each page of the seat, searches for every marker, its archives and some links.

    `guesses` are more addresses, under the seat's own, that it may have no right to. Without
    `explore`, only they are read.
    """
    base, system = f"/s/{seat.id}/", importer.system.name
    routes = (*ROUTES["seat"], *pages.routes)
    paths = [r.path for r in routes if r.method == "GET" and seat.role in r.roles]
    always = [f"{base}{path}?q={PREFIX}" for path in paths if "{" not in path and path != _ARCHIVE]
    always += [base + path for path in (PUBLIC_EDITION, f"{_ARCHIVE}?edition={seat.id}", *guesses)]
    always.append(f"/api/games/{seat.game}/handouts")
    always.append(f"/api/games/{seat.game}/history?search={PREFIX}&limit=200")
    always = always if explore else [base + path for path in guesses]

    async def read() -> dict[str, bytes]:
        host = Host(runtime, Jobs(in_thread))
        app = create_app(host, {system: pages}, {system: importer}, Options(rate=10_000))
        try:
            found = {address: await _get(app, seat, address) for address in always}
            hrefs = re.findall(rf'href="({base}[^"#]*\?[^"#]*)', b"".join(found.values()).decode())
            links = [link for link in dict.fromkeys(map(html.unescape, hrefs)) if link not in found]
            for address in rng.sample(links, min(LINKS * explore, len(links))):
                found[address] = await _get(app, seat, address)
            return {address.removeprefix(base): body for address, body in found.items()}
        finally:
            host.close()
            await host.jobs.close()

    return asyncio.run(read())


async def _get(app: ASGIApp, seat: Seat, address: str) -> bytes:
    url, sent = urlsplit(address), list[Message]()
    headers = {"host": "simulated", "cookie": f"seat={seat.token}"}
    headers["authorization"] = f"Bearer {seat.token}"
    scope = {"type": "http", "method": "GET", "scheme": "http", "path": unquote(url.path)}

    # Nothing follows the request, so a streamed answer waits in vain for the browser to leave.
    incoming = asyncio.Queue[Message]()
    incoming.put_nowait({"type": "http.request"})

    async def send(message: Message) -> None:
        sent.append(message)

    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    await app(scope | {"query_string": url.query.encode(), "headers": encoded}, incoming.get, send)
    status = sent[0]["status"]
    require(status in (200, 303, 403, 404), "failure", f"{address} gave {seat.name} a {status}")
    return b"".join(message.get("body", b"") for message in sent)
