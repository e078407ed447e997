"""Answers that are not pages."""

import asyncio
from collections.abc import AsyncIterator
from urllib.parse import quote

from starlette.responses import Response, StreamingResponse

from dustup.core.names import plain_letters

_SLICE = 256 << 10


def json_response(body: bytes, status: int = 200) -> Response:
    return Response(body, status, media_type="application/json")


def download(body: bytes, name: str, media_type: str) -> Response:
    """A file to save. `name` can be anyone's text."""
    safe = plain_letters(name, " .-")
    disposition = f"attachment; filename*=UTF-8''{quote(safe[-120:])}"
    headers = {"Content-Disposition": disposition, "Content-Length": str(len(body))}
    return StreamingResponse(_slices(body), media_type=media_type, headers=headers)


async def _slices(body: bytes) -> AsyncIterator[bytes]:
    """Copying a large file into a socket's buffer all at once would hold up the loop."""
    for start in range(0, len(body), _SLICE):
        yield body[start : start + _SLICE]
        await asyncio.sleep(0)
