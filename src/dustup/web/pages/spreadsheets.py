"""Spreadsheets in the browser: a new game from one, a correction to a running game, an export.

A preview carries its scenario in its own form, so only its pictures wait in the database.
"""

import secrets
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

import msgspec
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.aside import jobs
from dustup.core.codes import keyed_id
from dustup.core.names import listed
from dustup.core.refusal import Refusal
from dustup.core.scenario import Change, Question
from dustup.engine import baselines
from dustup.engine.game import Engine
from dustup.errors import BadInput
from dustup.host.answers import receipt_key
from dustup.host.loading import Unreadable
from dustup.host.seats import new_game
from dustup.scenario.importer import Importer
from dustup.scenario.preview import preview
from dustup.scenario.reading import Reading, Running, from_data, read_upload
from dustup.scenario.writing import fits_a_workbook, template, to_data, to_xlsx_zip, write
from dustup.store import Store, pictures
from dustup.store.pictures import owed, previewed
from dustup.web.http.responses import download
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit, Visit
from dustup.web.pages.gallery import keep_for_gms, picture_changes
from dustup.web.pages.handouts.fields import chosen_in_preview, offered_in_preview
from dustup.web.pages.printouts import to_reprint

_MEDIA_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
    "yaml": "application/yaml",
}
_LANE = jobs.Lane("spreadsheets")
_SMALL_FILES, _SMALL_FORM = 8 << 10, 32 << 10  # bytes; a file may be packed


async def _uploaded(visit: Visit, game: Running | None = None) -> Reading:
    uploads = [each for each in visit.form.getlist("files") if isinstance(each, UploadFile)]
    files = [(each.filename, await each.read()) for each in uploads if each.filename]
    await visit.form.close()
    small = sum(len(raw) for _, raw in files) <= _SMALL_FILES
    return await _LANE.run(read_upload, visit.site.importers, files, game, small=small)


def _carried(importers: Mapping[str, Importer], text: str, title: str | None) -> Any:
    try:
        data = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        raise BadInput("This form has lost its scenario: upload the file again.") from None
    if title is not None and isinstance(data, dict):
        data["title"] = title
    return from_data(importers, data)


def _is_small(visit: Visit) -> bool:
    """Whether the scenario in a preview's form is."""
    return len(visit.text("scenario")) <= _SMALL_FORM


async def _previewed(visit: Visit) -> Reading:
    text, title = visit.text("scenario"), visit.text("title") if "title" in visit.form else None
    scenario = await _LANE.run(_carried, visit.site.importers, text, title, small=_is_small(visit))
    if not (held := visit.text("pictures")):
        return Reading(scenario)
    found = await _LANE.here(previewed.held, visit.host.store, held) if held.isalnum() else []
    if not found:
        raise BadInput("This preview is too old to have its pictures: upload the files again.")
    return Reading(scenario, pictures=tuple(found))


async def _shown(visit: Visit, reading: Reading) -> dict[str, Any]:
    if reading.pictures and not (held := visit.text("pictures")):
        held, now = secrets.token_hex(16), visit.host.runtime.clock()
        await _LANE.here(previewed.hold, visit.host.store, held, reading.pictures, now)
    return {
        "pictures": reading.pictures,
        "held": held if reading.pictures else "",
        "scenario": reading.scenario,
        "notices": reading.notices,
        "columns": await offered_in_preview(visit, reading.scenario),
        "tables": await _LANE.here(
            preview, visit.site.importers[reading.scenario.system], reading.scenario
        ),
        "carried": (await _LANE.here(msgspec.json.encode, reading.scenario)).decode(),
        "once": secrets.token_hex(16),
    }


async def new_page(visit: Visit) -> Page:
    return Page("spreadsheets/new.html")


async def blank_workbook(visit: Visit) -> Response:
    if (system := visit.query.get("system", "")) not in visit.site.importers:
        raise HTTPException(404, f"There are templates for {listed(list(visit.site.importers))}.")
    return download(
        await _LANE.run(template, visit.site.importers[system]),
        f"{system}.xlsx",
        _MEDIA_TYPES["xlsx"],
    )


async def preview_new(visit: Visit) -> Page:
    try:
        reading = await _uploaded(visit)
        pictures.check_room("", {}, reading.pictures)
        return Page("spreadsheets/new.html", await _shown(visit, reading), long=True)
    except BadInput as error:
        return Page("spreadsheets/new.html", {"errors": error.messages}, 400)


async def start(visit: Visit) -> Response:
    reading, store = await _previewed(visit), visit.host.store
    # The game's key comes from the form's own, so that a double tap finds the first tap's game.
    once = visit.text("once") or secrets.token_hex(16)
    key = "".join(keyed_id(visit.site.operator, once, half) for half in (1, 2))

    opening = await chosen_in_preview(visit, reading.scenario)

    begin = partial(
        new_game,
        visit.host.systems,
        store,
        reading.scenario,
        now=visit.host.runtime.clock(),
        key=key,
        practice="practice" in visit.form,
        wait="wait" in visit.form,
        opening=opening,
        pictures=reading.pictures,
    )

    def begin_once() -> str:
        started = next((record.id for record in store.games() if record.key == key), None)
        return started or jobs.run(begin, small=_is_small(visit))

    return visit.redirect(started=await _LANE.here(begin_once))


async def spreadsheet_page(visit: SeatVisit) -> Page:
    return Page("spreadsheets/game.html", {"applied": "applied" in visit.query})


def _exported(
    store: Store, game: str, importer: Importer, scenario: Any, play: Any, ending: str
) -> tuple[str, bytes]:
    """The file's ending, which may not be the one asked for, and its bytes."""
    with store.read(game) as tx:
        kept = pictures.of_gms(tx) if ending != "yaml" else []
    if ending == "xlsx" and not fits_a_workbook(scenario):
        return "zip", to_xlsx_zip(importer, scenario, play, kept)
    return ending, write(importer, ending, scenario, play, kept)


async def export(visit: SeatVisit) -> Response:
    if (ending := visit.query.get("as", "xlsx")) not in _MEDIA_TYPES:
        raise HTTPException(404, "A game can be saved as xlsx, zip or yaml.")
    scenario = await visit.queue.look(lambda game: baselines.export(game.engine))
    importer = visit.site.importers[scenario.system]
    play = importer.play_sheet(visit.view)
    store, game = visit.host.store, visit.seat.game
    ending, body = await _LANE.run(
        _exported, store, game, importer, scenario, play, ending, small=store.small(game)
    )
    await visit.require_seated()
    return download(body, f"{scenario.title or scenario.system}.{ending}", _MEDIA_TYPES[ending])


class _Proposal(NamedTuple):
    """What an upload would do, with these answers to the questions about renames."""

    questions: list[Question]
    renames: dict[str, str]
    changes: list[Change]
    refusal: str = ""

    def digest(self, *, conflicts: bool) -> str:
        texts = (c.text for c in self.changes if c.conflict == conflicts and not c.note)
        return keyed_id("changes", sorted(texts))


async def preview_changes(visit: SeatVisit) -> Page:
    try:
        scenario = await visit.queue.look(lambda game: baselines.export(game.engine))
        names = [each.name for each in visit.pictures.listed.values() if not each.owner]
        reading = await _titled(visit, await _uploaded(visit, Running(scenario, names)))
        return await _changes_page(visit, reading, await _proposal(visit, reading.scenario))
    except Unreadable:  # the game's log, and no fault of the file
        raise
    except BadInput as error:
        return Page("spreadsheets/game.html", {"errors": error.messages}, 400)


async def apply(visit: SeatVisit) -> Page | Response:
    reading = await _previewed(visit)
    scenario = reading.scenario
    renames, answers = _renames(visit)
    proposal = await _proposal(visit, scenario, answers)
    if proposal.refusal or answers != renames or "again" in visit.form:
        return await _changes_page(visit, reading, proposal, answered=answers != renames)
    refusal = "Play has moved on since that preview, so nothing was applied. Look again."
    if proposal.digest(conflicts=True) == visit.text("conflicts"):
        if all(change.conflict for change in proposal.changes):  # as on a second tap
            await _owe_pictures(visit, reading)
            return await _applied(visit, reading)
        if proposal.digest(conflicts=False) == visit.text("changes"):
            importer = visit.site.importers[scenario.system]
            command = {
                "do": "revise",
                "scenario": await _LANE.run(to_data, importer, scenario, small=_is_small(visit)),
                "reason": visit.text("reason") or "Corrected spreadsheet",
                "renames": proposal.renames,
            }
            once = visit.text("once") or secrets.token_hex(16)
            await _owe_pictures(visit, reading, once)
            answer = await visit.site.command(visit.seat, command, once)
            if answer.status == 200:
                return await _applied(visit, reading)
            refusal = answer.data["message"]
    return await _changes_page(visit, reading, proposal._replace(refusal=refusal))


async def _owe_pictures(visit: SeatVisit, reading: Reading, once: str = "") -> None:
    if reading.pictures:
        store, receipt = visit.host.store, receipt_key(visit.seat.id, once)
        await _LANE.here(owed.owe, store, visit.seat.game, visit.text("pictures"), receipt)


async def _applied(visit: SeatVisit, reading: Reading) -> Response:
    """The pictures come last, so that a refused correction leaves them as they were."""
    await keep_for_gms(visit, reading.pictures)
    if reading.pictures:
        await _LANE.here(owed.forget, visit.host.store, visit.seat.game, visit.text("pictures"))
    for command in await chosen_in_preview(visit, reading.scenario):
        answer = await visit.site.command(visit.seat, command, "")
        if answer.status != 200:
            cause = f"The file is applied, but '{command['name']}' stays the GMs' alone."
            raise HTTPException(answer.status, f"{cause} {answer.data['message']}")
    return visit.redirect("sheets", applied="1")


def _renames(visit: SeatVisit) -> tuple[dict[str, str], dict[str, str]]:
    """Those that the preview assumed, and those that the GM then chose."""
    try:
        assumed = msgspec.json.decode(visit.text("renames") or "{}", type=dict[str, str])
    except (msgspec.DecodeError, RecursionError):
        raise BadInput("This form has lost its renames: upload the file again.") from None
    boxes = (name for name in visit.form if name.startswith("rename."))
    chosen = assumed | {name.removeprefix("rename."): visit.text(name) for name in boxes}
    return assumed, {old: new for old, new in chosen.items() if new}


async def _titled(visit: SeatVisit, reading: Reading) -> Reading:
    """A file with no title keeps the game's, which may have been typed at the start."""
    if reading.scenario.title:
        return reading
    title = await visit.ask(lambda state: state.title.get())
    return reading._replace(scenario=msgspec.structs.replace(reading.scenario, title=title))


async def _proposal(
    visit: SeatVisit, scenario: Any, answers: dict[str, str] | None = None
) -> _Proposal:
    """Until the GM has answered, the likely renames are assumed."""
    if scenario.system != (name := visit.system.name):
        raise BadInput(
            f"This file is for {scenario.system.title()}, but the game is {name.title()}."
        )

    def propose(game: Engine) -> _Proposal:
        questions: list[Question] = []
        renames = answers or {}
        try:
            plain = game.preview(scenario)
            questions = plain.questions
            if answers is None:
                renames = {each.old: each.likely for each in questions if each.likely}
            changes = game.preview(scenario, renames).changes if renames else plain.changes
        except Refusal as refusal:
            return _Proposal(questions, renames, [], refusal.message)
        return _Proposal(questions, renames, changes)

    return await visit.queue.look(lambda game: propose(game.engine))


async def _changes_page(
    visit: SeatVisit, reading: Reading, proposal: _Proposal, *, answered: bool = False
) -> Page:
    context = proposal._asdict() | {"proposal": proposal, "answered": answered}
    pictures.check_room(visit.pictures.key, visit.pictures.listed, reading.pictures)
    context["picture_changes"] = picture_changes(visit, reading.pictures)
    context["to_reprint"] = await to_reprint(visit, proposal.changes)
    status = 409 if proposal.refusal else 200
    return Page("spreadsheets/game.html", await _shown(visit, reading) | context, status, long=True)
