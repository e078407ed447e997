"""An uploaded scenario, from its files to its preview and back.

A preview carries its scenario in its own form, so only its pictures wait in the database.
"""

import asyncio
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from starlette.datastructures import UploadFile

from dustup.errors import BadInput
from dustup.scenario.importer import Importer
from dustup.scenario.preview import preview
from dustup.scenario.reading import Reading, Running, from_data, read_upload
from dustup.store import previews
from dustup.web.http.visit import Visit
from dustup.web.pages.handouts.fields import offered_in_preview


async def uploaded(visit: Visit, game: Running | None = None) -> Reading:
    uploads = [each for each in visit.form.getlist("files") if isinstance(each, UploadFile)]
    files = [(each.filename, await each.read()) for each in uploads if each.filename]
    await visit.form.close()
    return await visit.host.jobs.start(read_upload, visit.site.importers, files, game)


async def shown(visit: Visit, reading: Reading, fields: Sequence[Any] = ()) -> dict[str, Any]:
    """A preview's context. `fields` are those that the game has already."""
    scenario, held = reading.scenario, visit.text("pictures")
    if reading.pictures and not held:
        held, now = secrets.token_hex(16), visit.host.runtime.clock()
        await asyncio.to_thread(previews.hold, visit.host.store, held, reading.pictures, now)
    return {
        "pictures": reading.pictures,
        "held": held if reading.pictures else "",
        "scenario": scenario,
        "notices": reading.notices,
        "columns": await asyncio.to_thread(offered_in_preview, scenario, fields),
        "tables": await asyncio.to_thread(preview, visit.site.importers[scenario.system], scenario),
        "carried": msgspec.json.encode(scenario).decode(),
        "once": secrets.token_hex(16),
    }


async def previewed(visit: Visit) -> Reading:
    """What the posted preview was of."""
    text, title = visit.text("scenario"), visit.text("title") if "title" in visit.form else None
    scenario = await visit.host.jobs.start(_carried, visit.site.importers, text, title)
    if not (held := visit.text("pictures")):
        return Reading(scenario)
    found = await asyncio.to_thread(previews.held, visit.host.store, held) if held.isalnum() else []
    if not found:
        raise BadInput("This preview is too old to have its pictures: upload the files again.")
    return Reading(scenario, pictures=tuple(found))


def _carried(importers: Mapping[str, Importer], text: str, title: str | None) -> Any:
    try:
        data = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        raise BadInput("This form has lost its scenario: upload the file again.") from None
    if title is not None and isinstance(data, dict):
        data["title"] = title
    return from_data(importers, data)
