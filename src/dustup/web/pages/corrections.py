"""Uploading a corrected file to a running game: a preview, and then one commit."""

import asyncio
from typing import Any, NamedTuple

import msgspec
from starlette.responses import Response

from dustup.core.codes import keyed_id
from dustup.core.refusal import Malformed, Refusal
from dustup.core.scenario import Change, Question
from dustup.engine import baselines
from dustup.engine.game import Engine
from dustup.engine.parse import parse_command
from dustup.errors import BadInput
from dustup.host import picture_steps
from dustup.host.commands import sender
from dustup.host.loaded_game import LoadedGame
from dustup.host.loading import Unreadable
from dustup.scenario.reading import Reading, Running
from dustup.scenario.writing import to_data
from dustup.store import pictures
from dustup.store.records import is_printed
from dustup.store.transaction import Transaction
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.handouts.fields import chosen_in_preview, fields_in
from dustup.web.pages.printouts import to_reprint
from dustup.web.pages.uploads import previewed, shown, uploaded

_MOVED_ON = "Play has moved on since that preview, so nothing was applied. Look again."


class _Proposal(NamedTuple):
    """What an upload would do, with these answers to the questions about renames."""

    questions: list[Question]
    renames: dict[str, str]
    changes: list[Change]
    refusal: str = ""

    def digest(self, *, conflicts: bool) -> str:
        texts = (c.text for c in self.changes if c.conflict == conflicts and not c.note)
        return keyed_id("changes", sorted(texts))


def spreadsheet_page(visit: SeatVisit) -> Page:
    return Page("spreadsheets/game.html", {"applied": "applied" in visit.query})


async def preview_changes(visit: SeatVisit) -> Page:
    try:
        scenario = await visit.queue.look(lambda game: baselines.export(game.engine))
        former = await visit.queue.look(lambda game: baselines.former_names(game.engine))
        names = [each.name for each in visit.pictures.listed.values() if not each.owner]
        upload = await uploaded(visit, Running(scenario, names, former))
        if not (reading := upload.reading):
            return Page("spreadsheets/game.html", upload.context, upload.status)
        proposal = await visit.queue.look(lambda game: _propose(game.engine, reading.scenario))
        return await _changes_page(visit, reading, proposal, **upload.context)
    except Unreadable:  # the game's log, and no fault of the file
        raise
    except BadInput as error:
        return Page("spreadsheets/game.html", {"errors": error.messages}, 400)


async def apply(visit: SeatVisit) -> Page | Response:
    reading = await previewed(visit)
    scenario, (assumed, answers) = reading.scenario, _renames(visit)
    proposal = await visit.queue.look(lambda game: _propose(game.engine, scenario, answers))
    if proposal.refusal or answers != assumed or "again" in visit.form:
        return await _changes_page(visit, reading, proposal, answered=answers != assumed)
    try:
        await _correct(visit, reading, proposal)
    except (Refusal, Malformed) as refusal:
        return await _changes_page(visit, reading, proposal._replace(refusal=str(refusal)))
    return visit.redirect("sheets", applied="1")


async def _correct(visit: SeatVisit, reading: Reading, proposal: _Proposal) -> None:
    """The tables, who sees the new columns, and the pictures: all of them are kept, or none."""
    is_new = not all(change.conflict for change in proposal.changes)  # and no second tap
    if proposal.digest(conflicts=True) != visit.text("conflicts") or (
        is_new and proposal.digest(conflicts=False) != visit.text("changes")
    ):
        raise Refusal("stale", "", _MOVED_ON)
    system, scenario = visit.system, reading.scenario
    data = {
        "do": "revise",
        "scenario": await asyncio.to_thread(to_data, visit.site.importers[system.name], scenario),
        "reason": visit.text("reason") or "Corrected spreadsheet",
        "renames": proposal.renames,
    }
    revise = await asyncio.to_thread(parse_command, system, data)

    def change(game: LoadedGame, tx: Transaction) -> None:
        engine, gm, now = game.engine, sender(visit.seat), game.now()
        # Another tap, or another GM, may have got in first.
        changes = engine.preview(scenario, proposal.renames).changes
        revises = not all(each.conflict for each in changes)
        if revises and changes != proposal.changes:
            raise Refusal("stale", "", _MOVED_ON)
        engine.printed = is_printed(tx.notes(""))
        picture_steps.keep(engine, tx, reading.pictures, gm, now, revise if revises else None)
        for command in chosen_in_preview(visit, scenario, fields_in(engine.state)):
            engine.apply(parse_command(system, command), gm, now)

    await visit.change(change)


def _renames(visit: SeatVisit) -> tuple[dict[str, str], dict[str, str]]:
    """Those that the preview assumed, and those that the GM then chose."""
    try:
        assumed = msgspec.json.decode(visit.text("renames") or "{}", type=dict[str, str])
    except (msgspec.DecodeError, RecursionError):
        raise BadInput("This form has lost its renames: upload the file again.") from None
    boxes = (name for name in visit.form if name.startswith("rename."))
    chosen = assumed | {name.removeprefix("rename."): visit.text(name) for name in boxes}
    return assumed, {old: new for old, new in chosen.items() if new}


def _propose(game: Engine, scenario: Any, answers: dict[str, str] | None = None) -> _Proposal:
    """Until the GM has answered, the likely renames are assumed."""
    if scenario.system != (name := game.system.name):
        raise BadInput(
            f"This file is for {scenario.system.title()}, but the game is {name.title()}."
        )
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


async def _changes_page(
    visit: SeatVisit, reading: Reading, proposal: _Proposal, *, answered: bool = False, **more: Any
) -> Page:
    context = proposal._asdict() | {"proposal": proposal, "answered": answered} | more
    pictures.check_room(visit.pictures.key, visit.pictures.listed, reading.pictures)
    changed = picture_steps.changes(visit.pictures.key, visit.pictures.listed, reading.pictures)
    context["picture_changes"] = [Change(picture_steps.in_words(each)) for each in changed]
    context["to_reprint"] = await asyncio.to_thread(to_reprint, visit, proposal.changes)
    context |= await shown(visit, reading, await visit.read(lambda visit: fields_in(visit.state)))
    return Page("spreadsheets/game.html", context, 409 if proposal.refusal else 200, long=True)
