"""Styles and scripts. They alone are compressed: a page's size could betray its secrets."""

import gzip
from collections.abc import Callable, Iterable
from functools import cache
from hashlib import blake2s
from pathlib import Path

from rcssmin import cssmin  # type: ignore[import-untyped]
from rjsmin import jsmin  # type: ignore[import-untyped]
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from dustup.web.http.routes import GamePages

# Not from `mimetypes`, which on Windows takes whatever the registry says.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
# A first load must stay small on a venue's wifi.
_MINIFIERS: dict[str, Callable[[bytes], bytes]] = {".css": cssmin, ".js": jsmin}
_SHARED = Path(__file__).parents[1]
# Each is these files of static/live/, joined: on bad wifi it then arrives whole or not at all.
_FIRST = "page", "clocks", "taps", "banners", "fields", "merge", "leaving"
_THEN = "commands", "stream", "sheets", "alerts"
_JOINED = {
    _SHARED / "static" / "live.js": (*_FIRST, "drafts", "unsent", *_THEN, "lists", "seen", "start"),
    _SHARED / "static" / "light.js": (*_FIRST, "no_drafts", *_THEN, "start"),
}


@cache
def _bytes(path: Path, packed: bool = False) -> bytes:
    if packed:
        return gzip.compress(_bytes(path))
    if path in _JOINED:
        return b"\n".join(_bytes(path.parent / "live" / f"{part}.js") for part in _JOINED[path])
    minify = _MINIFIERS.get(path.suffix)
    return minify(path.read_bytes()) if minify else path.read_bytes()


class StaticFiles:
    """The shared files and the games' own, which are all served under /static/."""

    def __init__(self, games: Iterable[GamePages]) -> None:
        self.paths: dict[str, Path] = {path.name: path for path in _JOINED}
        for folder in _SHARED, *(game.folder for game in games):
            for path in folder.glob("static/*.*"):
                if self.paths.setdefault(path.name, path) != path:
                    raise ValueError(f"{path} has the same name as {self.paths[path.name]}")

    def address(self, name: str) -> str:
        """It changes with the file, so that browsers can keep the file for good."""
        return f"/static/{name}?v={blake2s(_bytes(self.paths[name]), digest_size=4).hexdigest()}"

    async def serve(self, request: Request) -> Response:
        if not (path := self.paths.get(request.path_params["path"])):
            raise HTTPException(404)
        headers = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
        if packed := "gzip" in request.headers.get("accept-encoding", ""):
            headers["Content-Encoding"] = "gzip"
        return Response(_bytes(path, packed), 200, headers, _TYPES[path.suffix])
