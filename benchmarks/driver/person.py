"""Someone who asks for one thing at a time, where a client library's own cost does not matter."""

import sqlite3
from contextlib import asynccontextmanager, closing

import httpx

from benchmarks.driver.wire import Failed

PATIENCE = 180  # seconds


def checked(answer):
    if answer.is_error:
        raise Failed(f"{answer.url.path} got {answer.status_code}: {answer.text[-500:]}")
    return answer


@asynccontextmanager
async def visiting(server):
    """A browser with no script, once the server answers."""
    options = {"trust_env": False, "follow_redirects": True, "timeout": PATIENCE}
    async with httpx.AsyncClient(base_url=server.url, **options) as browser:
        checked(await browser.get("/healthz"))
        yield browser


async def sign_in(browser, token):
    """Gives the first page. Earlier releases have no button to press."""
    page = checked(await browser.get(f"/join/{token}"))
    return page if page.history else checked(await browser.post(page.url))


def operator_token(server):
    """From its SQLite file, since it prints the link only to a terminal."""
    words = server.process.cmdline()
    with closing(sqlite3.connect(words[words.index("--db") + 1])) as database:
        return database.execute("SELECT value FROM notes WHERE name = 'operator'").fetchone()[0]
