"""The GM's page of pictures: upload, replace and remove them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from starlette.datastructures import UploadFile
from starlette.responses import Response

from dustup.core.names import fold
from dustup.core.pictures import Picture, picture_id, plain_name
from dustup.errors import BadInput
from dustup.host import picture_steps
from dustup.host.commands import sender
from dustup.host.loaded_game import LoadedGame
from dustup.scenario.attachments import uses
from dustup.store import pictures
from dustup.store.transaction import Transaction
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.pictures import read_upload
from dustup.web.pictures import Pictures


def gallery(visit: SeatVisit, errors: Sequence[str] = (), clash: bool = False) -> Page:
    scenario, shown = visit.system.export(visit.state), visit.pictures
    context = {
        "listed": sorted(shown.listed.values(), key=lambda each: (each.owner, fold(each.name))),
        "cast": {each.id: each.name for each in visit.system.cast(visit.state)},
        "errors": errors,
        "clash": clash,
    }
    status = 400 if errors else 200
    return Page("gallery.html", context, status, long=True, more=lambda: _uses(scenario, shown))


def _uses(scenario: Any, shown: Pictures) -> dict[str, Any]:
    used: defaultdict[str, dict[str, None]] = defaultdict(dict)
    missing = {}
    for use in uses(scenario):
        used[id_ := picture_id(shown.key, use.name)][use.by] = None
        if id_ not in shown.listed:
            missing[id_] = use.name
    return {"used": used, "missing": missing}


async def upload(visit: SeatVisit) -> Page | Response:
    """All the files are kept, or none. With `name`, the one file takes that picture's place."""
    files = [f for f in visit.form.getlist("files") if isinstance(f, UploadFile) and f.filename]
    found: dict[str, Picture] = {}
    errors = [] if files else ["No file came: choose a picture."]
    for file in files:
        try:
            picture = await read_upload(visit, file, visit.text("name"))
            if found.setdefault(plain_name(picture.name), picture) != picture:
                raise BadInput(
                    f"{file.filename}: another of these files has this name: rename one."
                )
        except BadInput as error:
            errors += error.messages
    await visit.form.close()
    new = list(found.values())
    taken = would_replace(visit, new)
    if clash := bool(taken) and not (visit.text("name") or "replace" in visit.form):
        hint = "rename the file, or tick the box to replace it"
        errors += [f"{name}: the game has a picture of this name: {hint}." for name in taken]
    try:
        if not errors:
            await keep(visit, new)
            return visit.redirect("pictures", saved="1")
    except BadInput as error:
        errors += error.messages
    return await visit.read(lambda visit: gallery(visit, errors, clash))


def would_replace(visit: SeatVisit, new: Sequence[Picture]) -> list[str]:
    """Whoever may see the old picture would see the new one, so a chance likeness must not do."""
    listed = visit.pictures.listed
    changed = pictures.changed(visit.pictures.key, listed, new)
    return [picture.name for id_, picture in changed.items() if id_ in listed]


async def keep(visit: SeatVisit, new: Sequence[Picture]) -> None:
    def change(game: LoadedGame, tx: Transaction) -> None:
        picture_steps.keep(game.engine, tx, new, sender(visit.seat), game.now())

    await visit.change(change)


async def remove(visit: SeatVisit) -> Response:
    def change(game: LoadedGame, tx: Transaction) -> None:
        if found := game.pictures.get(visit.text("id")):
            picture_steps.remove(game.engine, tx, found, sender(visit.seat), game.now())

    await visit.change(change)
    return visit.redirect("pictures")
