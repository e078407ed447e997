"""Spreadsheets in the browser: a new game from one, a correction to a running game, an export.

A preview carries its scenario in its own form, so the server keeps nothing between the two steps.
"""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import msgspec
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.codes import keyed_id
from dustup.core.names import listed
from dustup.core.scenario import Change
from dustup.errors import BadInput
from dustup.host.seats import new_game
from dustup.scenario import Reading, from_data, read_upload, template, to_data
from dustup.scenario.preview import preview
from dustup.scenario.writing import write
from dustup.web.http.responses import download
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit, Visit

T = TypeVar("T")

_MEDIA_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
    "yaml": "application/yaml",
}
# One file at a time, and never on the threads that games run on.
_WORKER = ThreadPoolExecutor(1, "spreadsheets")


async def _aside(job: Callable[..., T], *arguments: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(_WORKER, job, *arguments)


async def _uploaded(visit: Visit) -> Reading:
    uploads = [each for each in visit.form.getlist("files") if isinstance(each, UploadFile)]
    files = [(each.filename, await each.read()) for each in uploads if each.filename]
    await visit.form.close()
    return await _aside(read_upload, visit.site.importers, files)


async def _previewed(visit: Visit) -> Any:
    try:
        data = await _aside(msgspec.json.decode, visit.text("scenario"))
    except (msgspec.DecodeError, RecursionError):
        raise BadInput("This form has lost its scenario: upload the file again.") from None
    if "title" in visit.form and isinstance(data, dict):
        data["title"] = visit.text("title").strip()
    return await _aside(from_data, visit.site.importers, data)


async def _shown(visit: Visit, reading: Reading) -> dict[str, Any]:
    return {
        "scenario": reading.scenario,
        "notices": reading.notices,
        "tables": await _aside(
            preview, visit.site.importers[reading.scenario.system], reading.scenario
        ),
        "carried": msgspec.json.encode(reading.scenario).decode(),
        "once": secrets.token_hex(16),
    }


async def new_page(visit: Visit) -> Page:
    return Page("spreadsheets/new.html")


async def blank_workbook(visit: Visit) -> Response:
    if (system := visit.query.get("system", "")) not in visit.site.importers:
        raise HTTPException(404, f"There are templates for {listed(list(visit.site.importers))}.")
    return download(
        await _aside(template, visit.site.importers[system]), f"{system}.xlsx", _MEDIA_TYPES["xlsx"]
    )


async def preview_new(visit: Visit) -> Page:
    try:
        return Page("spreadsheets/new.html", await _shown(visit, await _uploaded(visit)))
    except BadInput as error:
        return Page("spreadsheets/new.html", {"errors": error.messages}, 400)


async def start(visit: Visit) -> Response:
    scenario, store = await _previewed(visit), visit.host.store
    # The game's key comes from the form's own, so that a double tap finds the first tap's game.
    once = visit.text("once") or secrets.token_hex(16)
    key = "".join(keyed_id(visit.site.operator, once, half) for half in (1, 2))

    def begin() -> str:
        started = next((record.id for record in store.games() if record.key == key), None)
        now, practice = visit.host.runtime.clock(), "practice" in visit.form
        return started or new_game(
            visit.host.systems, store, scenario, now=now, key=key, practice=practice
        )

    return visit.redirect(started=await _aside(begin))


async def spreadsheet_page(visit: SeatVisit) -> Page:
    return Page("spreadsheets/game.html", {"applied": "applied" in visit.query})


async def export(visit: SeatVisit) -> Response:
    if (ending := visit.query.get("as", "xlsx")) not in _MEDIA_TYPES:
        raise HTTPException(404, "A game can be saved as xlsx, zip or yaml.")
    scenario = await visit.ask(visit.system.export)
    name = f"{scenario.title or scenario.system}.{ending}"
    importer = visit.site.importers[scenario.system]
    body = await _aside(write, importer, ending, scenario, importer.play_sheet(visit.view))
    return download(body, name, _MEDIA_TYPES[ending])


async def preview_changes(visit: SeatVisit) -> Page:
    try:
        reading = await _titled(visit, await _uploaded(visit))
        return await _changes_page(visit, reading, await _changes(visit, reading.scenario))
    except BadInput as error:
        return Page("spreadsheets/game.html", {"errors": error.messages}, 400)


async def apply(visit: SeatVisit) -> Page | Response:
    scenario = await _previewed(visit)
    changes = await _changes(visit, scenario)
    if not changes:  # as on a second tap
        return visit.redirect("sheets", applied="1")
    refusal = "Play has moved on since that preview, so nothing was applied. Look again."
    if _digest(changes) == visit.text("changes"):
        reason = visit.text("reason") or "Corrected spreadsheet"
        command = {
            "do": "revise",
            "scenario": await _aside(to_data, visit.site.importers[scenario.system], scenario),
            "reason": reason,
        }
        answer = await visit.site.command(visit.seat, command, visit.text("once"))
        if answer.status == 200:
            return visit.redirect("sheets", applied="1")
        refusal = answer.data["message"]
    return await _changes_page(visit, Reading(scenario), changes, refusal)


async def _titled(visit: SeatVisit, reading: Reading) -> Reading:
    """A file with no title keeps the game's, which may have been typed at the start."""
    if reading.scenario.title:
        return reading
    title = await visit.ask(lambda state: state.title.get())
    return Reading(msgspec.structs.replace(reading.scenario, title=title), reading.notices)


async def _changes(visit: SeatVisit, scenario: Any) -> list[Change]:
    if scenario.system != (name := visit.system.name):
        raise BadInput(
            f"This file is for {scenario.system.title()}, but the game is {name.title()}."
        )
    return await visit.ask(lambda state: visit.system.changes(state, scenario))


async def _changes_page(
    visit: SeatVisit, reading: Reading, changes: list[Change], refusal: str = ""
) -> Page:
    context = {"changes": changes, "digest": _digest(changes), "refusal": refusal}
    return Page(
        "spreadsheets/game.html", await _shown(visit, reading) | context, 409 if refusal else 200
    )


def _digest(changes: list[Change]) -> str:
    return keyed_id("changes", sorted(change.text for change in changes))
