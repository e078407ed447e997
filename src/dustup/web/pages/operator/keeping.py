"""Renaming and deleting a game, each after a copy of it is kept."""

import asyncio

from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.backup.kept import keep_copy
from dustup.core.commands import MAX_LINE
from dustup.core.roles import Role
from dustup.engine import baselines
from dustup.errors import BadInput
from dustup.scenario.writing import to_data
from dustup.store.copies.transfer import delete_if_unchanged
from dustup.store.records import GameRecord
from dustup.web.http.routes import Page
from dustup.web.http.visit import Visit
from dustup.web.pages.operator.games import games


async def _game(visit: Visit) -> GameRecord:
    for record in await visit.host.read_games():
        if record.id == visit.text("game"):
            return record
    raise HTTPException(404, "There is no such game. It may have been deleted already.")


async def rename(visit: Visit) -> Page | Response:
    """The title is in the game's log, so this is a correction, signed by the first GM."""
    host, record, title = visit.host, await _game(visit), " ".join(visit.text("title").split())
    try:
        if not 0 < len(title) <= MAX_LINE:
            raise BadInput(f"Give the game a title of 1 to {MAX_LINE} characters.")
        if title != record.title:
            await keep_copy(host, record, "renaming")
            scenario, seats = await host.queue(record.id).look(
                lambda game: (baselines.draft(game.engine), list(game.seats.values()))
            )
            gm = next(seat for seat in seats if seat.role is Role.GM and not seat.revoked)
            importer = visit.site.importers[record.system]
            data = await asyncio.to_thread(to_data, importer, replace(scenario, title=title))
            command = {"do": "revise", "scenario": data, "reason": "The operator renamed the game"}
            if (answer := await visit.site.command(gm, command)).status != 200:
                raise BadInput(answer.data["message"])
    except BadInput as error:
        return await games(visit, str(error))
    return visit.redirect()


async def delete(visit: Visit) -> Page | Response:
    host, record = visit.host, await _game(visit)
    if "sure" not in visit.form:
        return Page("operator/delete.html", {"game": record})
    try:
        await keep_copy(host, record, "deleting")
        await asyncio.to_thread(delete_if_unchanged, host.store.database, record)
    except BadInput as error:
        return await games(visit, str(error))
    await host.poll()
    return visit.redirect(deleted="yes")
