"""Serves a picture to a seat that may now read what it belongs to, and takes in posted ones."""

import asyncio
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.codes import keyed_id, read_code
from dustup.core.handouts.views import HandoutText, readable
from dustup.core.pictures import Picture, picture_id
from dustup.core.roles import Role
from dustup.engine.history import Query
from dustup.pictures import digest, on_a_ground, read_picture
from dustup.prose.parsing import picture_names
from dustup.store import pictures
from dustup.web.http.visit import SeatVisit

_SHEET_TEXTS = ("public", "secret")


async def read_upload(visit: SeatVisit, upload: UploadFile, name: str = "") -> Picture:
    """By default it has its file's name. Raises `BadInput`."""
    return await visit.host.jobs.start(
        read_picture, upload.filename or "", await upload.read(), name
    )


async def keep_posted(visit: SeatVisit, upload: UploadFile) -> str:
    """Store a picture for this seat's post, and give its name there. Raises `BadInput`.

    The name cannot be guessed, even by the character's next player, and a retry gets the same one.
    """
    seat, picture = visit.seat, await read_upload(visit, upload, "posted")
    ending = picture.media_type.removeprefix("image/")
    name = f"{keyed_id(seat.token, picture.source)}.{ending}"
    named = msgspec.structs.replace(picture, name=name)
    await visit.change(lambda _game, tx: pictures.keep(tx, [named], seat.character))
    return name


async def picture(visit: SeatVisit) -> Response:
    """One that is forbidden gets the same answer as one that does not exist."""
    id_, found = visit.request.path_params["id"], None
    if await visit.read(lambda visit: _may_see(visit, id_)) and id_ in visit.pictures.listed:
        found = await visit.host.read(visit.seat.game, lambda tx: pictures.fetch(tx, id_))
    if found is None:
        raise HTTPException(404, "There is no such picture.")
    body = found.thumbnail if visit.query.get("size") == "small" else found.body
    # A browser may keep the bytes, but must ask before each use whether it may still show them.
    headers = {"ETag": f'"{digest(body)[:16]}"', "Cache-Control": "private, no-cache"}
    if visit.request.headers.get("if-none-match") == headers["ETag"]:
        return Response(None, 304, headers)
    return Response(await asyncio.to_thread(on_a_ground, body), 200, headers, found.media_type)


def _may_see(visit: SeatVisit, id_: str) -> bool:
    """The address says what the picture belongs to, and that thing's own rule is asked."""
    if visit.seat.role is Role.GM or id_ == visit.view.banner:
        return True
    if entry := visit.query.get("entry", ""):
        told = visit.history(Query(ids=(entry,), standing=True))
        return any(id_ in each.data.get("pictures", {}).values() for each in told)
    key, viewer = visit.pictures.key, visit.seat.viewer
    if handout := visit.query.get("handout"):
        library = readable(visit.system, visit.state, viewer)
        found = [each for each in library if each.id == handout]
        return id_ in _in_handouts(key, found)
    shown: Any = visit.view
    if tag := visit.query.get("tag"):
        shown = visit.pages.scanned(visit.state, read_code(tag))
    return id_ in _on_sheets(key, shown)


def _in_handouts(key: str, handouts: list[HandoutText]) -> Iterator[str]:
    for each in handouts:
        yield picture_id(key, each.picture)
        yield from _in_text(key, each.text) | _in_text(key, each.face)


@lru_cache(maxsize=64)
def _in_text(key: str, text: str) -> frozenset[str]:
    """A long text is parsed once, and not again for each of its pictures."""
    return frozenset(picture_id(key, name) for name in picture_names(text))


def _on_sheets(key: str, shown: Any) -> Iterator[str]:
    """The ids of the pictures on every character's sheet, or part of one, in a view."""
    if isinstance(shown, list | tuple | dict):
        for each in shown.values() if isinstance(shown, dict) else shown:
            yield from _on_sheets(key, each)
    elif isinstance(shown, msgspec.Struct):
        for field, value in msgspec.structs.asdict(shown).items():
            if field == "portrait":
                yield value
            elif field in _SHEET_TEXTS and isinstance(value, str) and "![" in value:
                yield from _in_text(key, value)
            else:
                yield from _on_sheets(key, value)
