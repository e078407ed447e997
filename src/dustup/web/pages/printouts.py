"""Printouts, which a worker makes while a page shows the progress."""

import asyncio
import secrets
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.handouts.printouts import sheets_ahead
from dustup.core.pictures import Picture
from dustup.core.roles import Role
from dustup.core.scenario import Change
from dustup.errors import BadInput
from dustup.host.loaded_game import LoadedGame
from dustup.jobs.pool import Job
from dustup.jobs.worker import report_progress
from dustup.printing.text import Unprintable
from dustup.store import Store, pictures
from dustup.store.records import is_printed
from dustup.web.http.responses import download
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit

_KEPT_SECONDS = 15 * 60
_MOST_KEPT = 3  # for each seat


def to_reprint(visit: SeatVisit, changes: Iterable[Change]) -> list[str]:
    """What these changes put out of date on paper, if anything is printed yet. It blocks."""
    printed = is_printed(visit.host.store.notes(visit.seat.game))
    return [change.text for change in changes if change.note and printed]


@dataclass
class Printout:
    """A file that one seat has asked for."""

    seat: str
    name: str
    media_type: str
    path: str  # of the page that it was asked for on
    form: dict[str, str]
    job: Job[bytes]
    noted: Mapping[str, str]  # for the game's notes, once the file is fetched
    id: str = field(default_factory=lambda: secrets.token_hex(8))


_printouts: dict[str, Printout] = {}  # by id, oldest first


async def make(
    visit: SeatVisit,
    path: str,
    name: str,
    media_type: str,
    typeset: Callable[..., bytes],
    noted: Mapping[str, str] = {},
) -> Response:
    """Have `typeset(paper=, anyway=, pictures=, progress=)` make a file. It is sent to a worker.

    A form with `progress` is sent on to watch. Any other waits for the file, or raises `BadInput`.
    """
    form = {key: visit.text(key) for key in visit.form if not key.startswith("_")}
    job = visit.host.jobs.start(_typeset, typeset, visit.host.store, visit.seat.game, form)
    printout = Printout(visit.seat.id, name, media_type, path, form, job, noted)
    if "progress" not in form:
        return await _fetch(visit, printout)
    _printouts[printout.id], loop = printout, asyncio.get_running_loop()
    job.task.add_done_callback(
        lambda _: loop.call_later(_KEPT_SECONDS, _printouts.pop, printout.id, None)
    )
    for old in [each for each in _printouts.values() if each.seat == visit.seat.id][:-_MOST_KEPT]:
        _printouts.pop(old.id).job.task.cancel()
    return visit.redirect(f"printouts/{printout.id}")


def _typeset(typeset: Callable[..., bytes], store: Store, game: str, form: dict[str, str]) -> bytes:
    def find(picture: str) -> Picture | None:
        with store.read(game) as tx:
            return pictures.by_name(tx)(picture)

    paper = form.get("paper") or "a4"
    return typeset(paper=paper, anyway="anyway" in form, pictures=find, progress=report_progress)


async def _fetch(visit: SeatVisit, printout: Printout) -> Response:
    body = await printout.job
    await visit.require_seated()
    for name, value in printout.noted.items():
        await asyncio.to_thread(visit.host.store.note_if_possible, name, value, visit.seat.game)
    return download(body, printout.name, printout.media_type)


def _asked_for(visit: SeatVisit) -> Printout:
    printout = _printouts.get(visit.request.path_params["id"])
    if printout is None or printout.seat != visit.seat.id:
        raise HTTPException(404, "This file is no longer kept. Go back, and make it again.")
    return printout


async def watch(visit: SeatVisit) -> Page:
    printout = _asked_for(visit)
    task = printout.job.task
    problem = task.exception() if task.done() else None
    if problem and not isinstance(problem, BadInput):
        raise problem
    context = {
        "printout": printout,
        "ready": task.done() and not problem,
        "problems": problem.messages if isinstance(problem, BadInput) else (),
        "offer_anyway": isinstance(problem, Unprintable),
    }
    return Page("printout.html", context, 400 if problem else 200)


async def file(visit: SeatVisit) -> Response:
    printout = _asked_for(visit)
    if not printout.job.task.done() or printout.job.task.exception():
        return visit.redirect(f"printouts/{printout.id}")
    return await _fetch(visit, printout)


def ahead_page(_visit: SeatVisit) -> Page:
    return Page("send_ahead.html")


def _zipped(title: str, sheets: Any, **options: Any) -> bytes:
    from dustup.printing.ahead import zipped  # typst is large, and only a worker needs it

    return zipped(title, sheets, **options)


async def make_ahead(visit: SeatVisit) -> Response:
    def sheets_of(game: LoadedGame) -> Any:
        seats, state = game.seats.values(), game.engine.state
        players = [s.character for s in seats if s.role is Role.PLAYER and not s.revoked]
        sheets = sheets_ahead(state, visit.system.export(state), players)  # type: ignore[arg-type]
        return sheets, state.look.get()

    title, (sheets, look) = visit.view.title, await visit.queue.look(sheets_of)
    typeset = partial(_zipped, title, sheets, look=look)
    name = f"{title} - GMs only - unzip before sending.zip"
    return await make(visit, "send-ahead", name, "application/zip", typeset)
