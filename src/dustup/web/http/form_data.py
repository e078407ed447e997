"""Reading a posted form without holding up the event loop."""

import asyncio
from urllib.parse import parse_qsl

from starlette.datastructures import FormData
from starlette.requests import Request

from dustup.web.http.limits import limited, read_body

_LONG_FORM = 32 << 10  # bytes, which take some milliseconds to decode


async def read_form(request: Request, most: int) -> FormData:
    if request.headers.get("content-type", "").startswith("multipart/"):
        return await limited(request, most).form(max_part_size=most)  # parsed as it arrives
    body = await read_body(request, most)
    return await asyncio.to_thread(_fields_of, body) if len(body) > _LONG_FORM else _fields_of(body)


def _fields_of(body: bytes) -> FormData:
    return FormData(list(parse_qsl(body.decode(errors="replace"), keep_blank_values=True)))
