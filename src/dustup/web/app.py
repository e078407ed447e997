"""Puts the web app together.

It walks Starlette's routes itself: the usual stack of middleware wraps every message of every
stream several times over.
"""

import asyncio
import logging
import pkgutil
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager
from importlib import import_module
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Router
from starlette.types import Receive, Scope, Send

from dustup.host.host import Host
from dustup.web.api import endpoints
from dustup.web.http import auth, failures, static_files
from dustup.web.http.routes import DOORS
from dustup.web.http.site import Options, Site

Service = Callable[[Host], Coroutine[Any, Any, None]]  # runs for as long as the server does

_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    b"connect-src 'self'; frame-src 'self'; frame-ancestors 'self'; form-action 'self'; "
    b"base-uri 'none'"
)
_FILES = [(b"x-content-type-options", b"nosniff")]
_DATA = [*_FILES, (b"cache-control", b"no-store")]
_PAGES = [*_DATA, (b"content-security-policy", _POLICY), (b"referrer-policy", b"same-origin")]


class App:
    def __init__(self, host: Host, options: Options, services: Sequence[Service] = ()) -> None:
        for package in "dustup.web", "dustup.games.edge.pages", "dustup.games.paranoia.pages":
            for module in pkgutil.walk_packages(import_module(package).__path__, package + "."):
                import_module(module.name)  # each registers its own doors
        self.site = Site(host, options)
        self.routes = [*endpoints.ROUTES, *auth.routes(DOORS), static_files.ROUTE]
        self._services = Host.keep_polling, *services

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await Router(lifespan=self._running)(scope, receive, send)
        scope["site"] = self.site
        request = Request(scope, receive)
        try:
            response = await self._answer(request)
        except Exception as error:
            if not isinstance(error, failures.EXPECTED):
                logging.getLogger("dustup").exception("A request failed")
            response = await failures.explain(request, error)
        if response.media_type == "application/json":
            response.raw_headers += _DATA
        else:
            response.raw_headers += _FILES if isinstance(response, static_files.File) else _PAGES
        return await response(scope, receive, send)

    async def _answer(self, request: Request) -> Response:
        path = request.scope["path"]
        for route in self.routes:
            if found := route.path_regex.fullmatch(path):
                methods = route.methods or set()
                if request.method not in methods:
                    allowed = ", ".join(sorted(methods))
                    raise HTTPException(405, f"Use {allowed} here.", {"Allow": allowed})
                request.scope["path_params"] = found.groupdict()
                response: Response = await route.endpoint(request)
                return response
        if path == "/operator" or (path[:3] == "/s/" and path[3:].isalnum()):
            return RedirectResponse(path + "/", 303)
        raise HTTPException(404)

    @asynccontextmanager
    async def _running(self, _app: object) -> AsyncIterator[None]:
        host = self.site.host
        await host.poll()
        tasks = [asyncio.create_task(run(host)) for run in self._services]
        yield
        host.close()
        for task in tasks:
            task.cancel()
        await asyncio.sleep(0)  # each tidies up, before uvicorn passes a SIGTERM on
