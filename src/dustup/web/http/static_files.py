"""Styles and scripts. They alone are compressed: a page's size could betray its secrets."""

import gzip
from functools import cache
from hashlib import blake2s
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

# Not from `mimetypes`, which on Windows takes whatever the registry says.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
STATIC = Path(__file__).parents[1] / "static"
_FILES = {path.name: path for path in STATIC.iterdir()}


class File(Response):
    pass


@cache
def _bytes(name: str, packed: bool = False) -> bytes:
    return gzip.compress(_bytes(name)) if packed else _FILES[name].read_bytes()


@cache
def static(name: str) -> str:
    """An address that changes with the file, so that browsers can keep it for good."""
    return f"/static/{name}?v={blake2s(_bytes(name), digest_size=4).hexdigest()}"


async def _serve(request: Request) -> Response:
    name = request.path_params["path"]
    if name not in _FILES:
        raise HTTPException(404)
    headers = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if packed := "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
    return File(_bytes(name, packed), 200, headers, _TYPES[_FILES[name].suffix])


ROUTE = Route("/static/{path}", _serve)
