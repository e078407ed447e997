"""The GM's page for a game's title, banner and colour, and the style sheet of a colour."""

from collections.abc import Sequence

from msgspec.structs import replace
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.look import check_look, look_of, plain_colour
from dustup.core.refusal import Refusal
from dustup.engine import baselines
from dustup.errors import BadInput
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit, Visit
from dustup.web.pages import gallery, tables
from dustup.web.pages.pictures import read_upload


async def colour_sheet(visit: Visit) -> Response:
    """A page may have no style of its own. The address is the colour, so this tells nothing."""
    if not (colour := plain_colour(visit.request.path_params["id"])):
        raise HTTPException(404)
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    return Response(f"html:root{{--colour:{colour}}}", 200, headers, "text/css")


def look_page(visit: SeatVisit, errors: Sequence[str] = (), notes: Sequence[str] = ()) -> Page:
    banner, listed = visit.state.look.get().banner, visit.pictures.listed
    stored = listed.get(visit.view.banner)
    context = {
        "title": visit.state.title.get(),
        "banner": stored.name if stored else banner,
        "names": sorted(each.name for each in listed.values() if not each.owner),
        "errors": errors,
        "notes": notes,
    }
    return Page("look.html", context, 400 if errors else 200)


async def save(visit: SeatVisit) -> Page | Response:
    """Only the boxes that were changed are saved, so that another GM's changes stay."""
    changed = {
        name: " ".join(visit.text(name).split())
        for name in ("title", "banner", "colour")
        if visit.text(name) != visit.text(f"shown.{name}")
    } | ({"colour": ""} if "usual" in visit.form else {})
    try:
        scenario = replace(
            await visit.read(lambda visit: baselines.draft(visit.game.engine)), **changed
        )
        if problems := list(check_look(look_of(scenario))):
            raise BadInput(*(each.message for each in problems))
        if isinstance(file := visit.form.get("file"), UploadFile) and file.filename:
            scenario = replace(scenario, banner=await _kept(visit, file))
        notes = await tables.apply(visit, scenario, {}, "Changed the game's look")
    except (BadInput, Refusal) as error:
        errors = error.messages if isinstance(error, BadInput) else [error.message]
        return await visit.read(lambda visit: look_page(visit, errors))
    if notes:
        return await visit.read(lambda visit: look_page(visit, notes=notes))
    return visit.redirect("look", saved="yes")


async def _kept(visit: SeatVisit, file: UploadFile) -> str:
    picture = await read_upload(visit, file)
    if gallery.would_replace(visit, [picture]):
        raise BadInput(f"{picture.name}: the game has a picture of this name: rename the file.")
    await gallery.keep(visit, [picture])
    return picture.name
