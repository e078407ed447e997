"""Styles and scripts. They alone are compressed: a page's size could betray its secrets."""

import gzip
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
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
# Each is these files of static/live/. The first is enough for reading a page.
_SCRIPTS = {
    _SHARED / "static" / "live.js": "page clocks taps banners later stream alerts seen start",
    _SHARED / "static" / "acting.js": (
        "fields complaints merge leaving drafts unsent commands sheets ringing lists"
    ),
}


@cache
def _bytes(path: Path) -> bytes:
    if path in _SCRIPTS:
        return _joined(tuple(path.parent / "live" / f"{n}.js" for n in _SCRIPTS[path].split()))
    minify = _MINIFIERS.get(path.suffix)
    return minify(path.read_bytes()) if minify else path.read_bytes()


@lru_cache
def _joined(paths: tuple[Path, ...], packed: bool = False) -> bytes:
    return gzip.compress(_joined(paths)) if packed else b"\n".join(map(_bytes, paths))


@cache
def _version(paths: tuple[Path, ...]) -> str:
    return blake2s(_joined(paths), digest_size=4).hexdigest()


class StaticFiles:
    """The shared files and the games' own, which are all served under /static/."""

    def __init__(self, games: Iterable[GamePages]) -> None:
        self.paths: dict[str, Path] = {path.name: path for path in _SCRIPTS}
        for folder in _SHARED, *(game.folder for game in games):
            for path in folder.glob("static/*.*"):
                if self.paths.setdefault(path.name, path) != path:
                    raise ValueError(f"{path} has the same name as {self.paths[path.name]}")

    def address(self, *names: str) -> str:
        """Several files are served as one, which on bad wifi arrives whole or not at all.

        The address changes with the files, so that browsers can keep them for good.
        """
        return f"/static/{'+'.join(names)}?v={_version(tuple(self.paths[n] for n in names))}"

    async def serve(self, request: Request) -> Response:
        names = dict.fromkeys(request.path_params["path"].split("+"))
        paths = tuple(self.paths[name] for name in names if name in self.paths)
        if len(paths) < len(names) or len({path.suffix for path in paths}) > 1:
            raise HTTPException(404)
        headers = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
        if packed := "gzip" in request.headers.get("accept-encoding", ""):
            headers["Content-Encoding"] = "gzip"
        return Response(_joined(paths, packed), 200, headers, _TYPES[paths[0].suffix])
