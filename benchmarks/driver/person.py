"""Someone who asks for one thing at a time, where a client library's own cost does not matter."""

import re
from contextlib import asynccontextmanager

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


def operator_token(server):
    return re.search(r"Operator: \S+/join/(\S+)", server.log.read_text())[1]
