"""Puts the web app together."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dustup.host.host import Host
from dustup.scenario.importer import Importer
from dustup.web import failures
from dustup.web.api import endpoints
from dustup.web.http.dispatch import routes_for
from dustup.web.http.routes import GamePages, Service
from dustup.web.http.site import Options, Site
from dustup.web.http.static_files import StaticFiles
from dustup.web.http.templating import environment
from dustup.web.operator_settings.applying import OperatorSettings
from dustup.web.pages.routes import ROUTES

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; frame-src 'self'; frame-ancestors 'self'; form-action 'self'; "
    "base-uri 'none'"
)


def create_app(
    host: Host,
    pages: Mapping[str, GamePages],
    importers: Mapping[str, Importer],
    options: Options,
    services: Sequence[Service] = (),
    settings: OperatorSettings | None = None,
) -> Starlette:
    settings = settings or OperatorSettings(host, options)
    services = [*services, *(service for game in pages.values() for service in game.services)]

    @asynccontextmanager
    async def running(_app: Starlette) -> AsyncIterator[None]:
        await host.poll()
        await run_in_threadpool(int)  # Starlette loads its asyncio support on first use, slowly
        tasks = [asyncio.create_task(run(host)) for run in (Host.keep_polling, *services)]
        settings.start()
        yield
        host.close()
        for task in (*tasks, *settings.tasks.values()):
            task.cancel()
        await asyncio.sleep(0)  # each tidies up, before uvicorn passes a SIGTERM on
        await host.jobs.close()

    of_games = [route for game in pages.values() for route in game.routes]
    app = Starlette(
        routes=[
            *endpoints.ROUTES,
            *routes_for("seat", ROUTES["seat"] + of_games),
            *routes_for("operator", ROUTES["operator"]),
            *routes_for("public", ROUTES["public"]),
            Route("/static/{path}", StaticFiles(pages.values()).serve),
        ],
        exception_handlers=dict.fromkeys(
            (*failures.EXPECTED, OSError, Exception), failures.explain
        ),
        lifespan=running,
    )
    app.router.redirect_slashes = False  # its redirects name a host, which a proxy can get wrong
    app.state.site = Site(host, options, pages, importers, ROUTES, environment(pages))
    app.state.settings = settings
    return app


def with_security_headers(app: ASGIApp) -> ASGIApp:
    """Goes outside the app, so that the answer to a crash has them too."""

    async def secured(scope: Scope, receive: Receive, send: Send) -> None:
        async def add_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["X-Content-Type-Options"] = "nosniff"
                if not scope["path"].startswith("/static/") or message["status"] != 200:
                    headers.setdefault("Cache-Control", "no-store")
                    if headers.get("content-type") != "application/json":
                        headers["Content-Security-Policy"] = _POLICY
                        has_token = scope["path"].startswith("/join/")
                        headers["Referrer-Policy"] = "strict-origin" if has_token else "same-origin"
            await send(message)

        await app(scope, receive, add_headers)

    return secured
