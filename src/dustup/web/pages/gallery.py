"""The GM's page of pictures: upload, replace and remove them."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from starlette.datastructures import UploadFile
from starlette.responses import Response

from dustup.core.names import fold
from dustup.core.pictures import Picture, picture_id, plain_name
from dustup.errors import BadInput
from dustup.host.loaded_game import LoadedGame
from dustup.scenario.attachments import uses
from dustup.store import pictures
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.pictures import PICTURES, read_upload


async def gallery(visit: SeatVisit, errors: Sequence[str] = (), clash: bool = False) -> Page:
    def ask(game: LoadedGame) -> tuple[Any, dict[str, str]]:
        system, state = game.engine.system, game.engine.state
        return system.export(state), {each.id: each.name for each in system.cast(state)}

    scenario, cast = await visit.queue.look(ask)
    key, listed = visit.pictures.key, visit.pictures.listed
    used: defaultdict[str, dict[str, None]] = defaultdict(dict)
    missing = {}
    for use in await asyncio.to_thread(list, uses(scenario)):
        used[id_ := picture_id(key, use.name)][use.by] = None
        if id_ not in listed:
            missing[id_] = use.name
    context = {
        "listed": sorted(listed.values(), key=lambda each: (each.owner, fold(each.name))),
        "used": used,
        "missing": missing,
        "cast": cast,
        "errors": errors,
        "clash": clash,
    }
    return Page("gallery.html", context, 400 if errors else 200)


async def upload(visit: SeatVisit) -> Page | Response:
    """All the files are kept, or none. With `name`, the one file takes that picture's place."""
    files = [f for f in visit.form.getlist("files") if isinstance(f, UploadFile) and f.filename]
    found: dict[str, Picture] = {}
    errors = [] if files else ["No file came: choose a picture."]
    for file in files:
        try:
            picture = await read_upload(file, visit.text("name"))
            if found.setdefault(plain_name(picture.name), picture) != picture:
                raise BadInput(
                    f"{file.filename}: another of these files has this name: rename one."
                )
        except BadInput as error:
            errors += error.messages
    await visit.form.close()
    new, listed = list(found.values()), visit.pictures.listed
    # Whoever may see the old picture would see the new one, so a chance likeness must not do it.
    changed = pictures.changed(visit.pictures.key, listed, new)
    taken = [picture.name for id_, picture in changed.items() if id_ in listed]
    if clash := bool(taken) and not (visit.text("name") or "replace" in visit.form):
        hint = "rename the file, or tick the box to replace it"
        errors += [f"{name}: the game has a picture of this name: {hint}." for name in taken]
    try:
        if not errors:
            await keep_for_gms(visit, new)
            return visit.redirect("pictures", saved="1")
    except BadInput as error:
        errors += error.messages
    return await gallery(visit, errors, clash)


async def remove(visit: SeatVisit) -> Response:
    if found := visit.pictures.listed.get(visit.text("id")):
        await visit.host.reseat(visit.seat.game, lambda tx: pictures.remove(tx, [found.id]))
        await _log(visit, f"{visit.seat.name} removes the picture '{found.name}'.")
    return visit.redirect("pictures")


def picture_changes(visit: SeatVisit, new: Sequence[Picture]) -> list[str]:
    listed = visit.pictures.listed
    return [
        f"The picture '{picture.name}' is {'replaced' if id_ in listed else 'added'}"
        for id_, picture in pictures.changed(visit.pictures.key, listed, new).items()
    ]


async def keep_for_gms(visit: SeatVisit, new: Sequence[Picture]) -> None:
    if changes := picture_changes(visit, new):
        await PICTURES.here(pictures.keep_many, visit.host.store, visit.seat.game, new)
        await _log(visit, " ".join(f"{change}." for change in changes))


async def _log(visit: SeatVisit, text: str) -> None:
    await visit.queue.look(lambda game: game.log_for_gms(text))
