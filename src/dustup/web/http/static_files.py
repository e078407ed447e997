"""Styles and scripts. They alone are compressed: a page's size could betray its secrets."""

import gzip
import re
from collections.abc import Iterable
from functools import cache
from hashlib import blake2s
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from dustup.web.http.routes import GamePages

# Not from `mimetypes`, which on Windows takes whatever the registry says.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_SHARED = Path(__file__).parents[1]
# live.js is these files of static/live/, joined: on bad wifi it then arrives whole or not at all.
_LIVE = _SHARED / "static" / "live.js"
_LIVE_PARTS = (
    *("page", "clocks", "taps", "banners", "fields", "merge"),
    *("leaving", "drafts", "unsent", "commands", "stream", "news", "alerts", "start"),
)
_INDENTS_AND_COMMENTS = re.compile(rb"^ *(//.*)?| // .*", re.MULTILINE)  # a fifth of it
_SPARE_BREAKS = re.compile(rb"(?<=[;{,\n])\n")
# In a style sheet: a string, which is kept; a comment; or the spaces beside punctuation.
_SPARE_IN_STYLES = re.compile(rb'(".*?")|/\*(?s:.*?)\*/\s*|(?<=[{};:,])\s+|;?\s+(?=[{}])')


@cache
def _bytes(path: Path, packed: bool = False) -> bytes:
    if packed:
        return gzip.compress(_bytes(path))
    if path == _LIVE:
        whole = b"\n".join(_bytes(path.parent / "live" / f"{part}.js") for part in _LIVE_PARTS)
        return _SPARE_BREAKS.sub(b"", _INDENTS_AND_COMMENTS.sub(b"", whole))
    if path.suffix == ".css":
        return _SPARE_IN_STYLES.sub(rb"\1", path.read_bytes())
    return path.read_bytes()


class StaticFiles:
    """The shared files and the games' own, which are all served under /static/."""

    def __init__(self, games: Iterable[GamePages]) -> None:
        self.paths: dict[str, Path] = {_LIVE.name: _LIVE}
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
