"""Puts the web app together."""

import asyncio
import pkgutil
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager
from importlib import import_module
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

import dustup.web
from dustup.host.host import Host
from dustup.web import api, entrance, failures
from dustup.web.doors import DOORS
from dustup.web.site import Options, Site
from dustup.web.templating import STATIC

Service = Callable[[Host], Coroutine[Any, Any, None]]  # runs for as long as the server does

_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    b"connect-src 'self'; frame-src 'self'; frame-ancestors 'self'; form-action 'self'; "
    b"base-uri 'none'"
)
_ALWAYS = [(b"x-content-type-options", b"nosniff"), (b"cache-control", b"no-store")]
_PAGES = [*_ALWAYS, (b"content-security-policy", _POLICY), (b"referrer-policy", b"same-origin")]
_STATIC = [_ALWAYS[0], (b"cache-control", b"max-age=31536000, immutable")]


class _Headers:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        added = _ALWAYS if path[:5] == "/api/" else _STATIC if path[:8] == "/static/" else _PAGES

        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *added]
            await send(message)

        await self.app(scope, receive, sending)


def make_app(host: Host, options: Options, services: Sequence[Service] = ()) -> Starlette:
    for module in pkgutil.walk_packages(dustup.web.__path__, "dustup.web."):
        import_module(module.name)  # each registers its own doors

    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        await host.poll()
        tasks = [asyncio.create_task(run(host)) for run in (Host.keep_polling, *services)]
        yield
        host.close()
        for task in tasks:
            task.cancel()

    # Pages are never compressed: their size would betray secrets beside a guesser's own text.
    files = Mount("/static", GZipMiddleware(StaticFiles(directory=STATIC)))
    app = Starlette(
        routes=[*api.ROUTES, *entrance.routes(DOORS), files],
        middleware=[Middleware(_Headers)],
        exception_handlers=dict.fromkeys((*failures.EXPECTED, Exception), failures.explain),
        lifespan=lifespan,
    )
    app.state.site = Site(host, options)
    return app
