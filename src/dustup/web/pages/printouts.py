"""Printouts are made one at a time, in another process, while a page shows the progress."""

import asyncio
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.aside import jobs
from dustup.aside.wire import Callback
from dustup.core.handouts.printouts import sheets_ahead
from dustup.core.pictures import Picture
from dustup.core.roles import Role
from dustup.core.scenario import Change
from dustup.errors import BadInput
from dustup.host.loaded_game import LoadedGame
from dustup.printing.text import MissingGlyphs
from dustup.store import Store, pictures
from dustup.web.http.responses import download
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit

_LANE = jobs.Lane("print")
_KEPT_SECONDS = 15 * 60
_MOST_KEPT = 3  # for each seat


async def to_reprint(visit: SeatVisit, changes: Iterable[Change]) -> list[str]:
    """What these changes put out of date on paper, which is nothing until something is printed."""
    notes = await asyncio.to_thread(visit.host.store.notes, visit.seat.game)
    printed = "printed" in notes or "printed_for" in notes
    return [change.text for change in changes if change.note and printed]


@dataclass
class Printout:
    """A file that one seat has asked for."""

    seat: str
    name: str
    media_type: str
    path: str  # of the page that it was asked for on
    form: dict[str, str]
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    done: int = 0
    total: int = 0  # none until it is begun
    body: bytes = b""
    problem: Exception | None = None


_printouts: dict[str, Printout] = {}  # by id, oldest first


async def make(
    visit: SeatVisit, path: str, name: str, media_type: str, typeset: Callable[..., bytes]
) -> Response:
    """Have `typeset(paper=, anyway=, pictures=, progress=)` make a file. It is sent to a worker.

    A form with `progress` is sent on to watch. Any other waits for the file, or raises `BadInput`.
    """
    form = {key: visit.text(key) for key in visit.form if not key.startswith("_")}
    job = Printout(visit.seat.id, name, media_type, path, form)
    loop, store, game = asyncio.get_running_loop(), visit.host.store, visit.seat.game

    def progress(done: int, total: int) -> None:
        if loop.is_closed() or ("progress" in form and job.id not in _printouts):
            raise BadInput("This printout is no longer wanted.")
        job.done, job.total = done, total

    def work() -> "asyncio.Future[bytes]":
        return _LANE.run(_typeset, typeset, store, game, form, Callback(progress))

    if "progress" not in form:
        body = await work()
        await visit.require_seated()
        return download(body, name, media_type)

    def finish(future: "asyncio.Future[bytes]") -> None:
        loop.call_later(_KEPT_SECONDS, _printouts.pop, job.id, None)
        try:
            job.body = future.result()
        except Exception as error:  # it is shown, or raised again, on the page that is watching
            job.problem = error

    _printouts[job.id] = job
    for old in [each for each in _printouts.values() if each.seat == job.seat][:-_MOST_KEPT]:
        del _printouts[old.id]
    work().add_done_callback(finish)
    return visit.redirect(f"printouts/{job.id}")


def _typeset(
    typeset: Callable[..., bytes], store: Store, game: str, form: dict[str, str], progress: Callback
) -> bytes:
    def find(picture: str) -> Picture | None:
        with store.read(game) as tx:
            return pictures.by_name(tx)(picture)

    paper = form.get("paper") or "a4"
    return typeset(paper=paper, anyway="anyway" in form, pictures=find, progress=progress)


def _asked_for(visit: SeatVisit) -> Printout:
    job = _printouts.get(visit.request.path_params["id"])
    if job is None or job.seat != visit.seat.id:
        raise HTTPException(404, "This file is no longer kept. Go back, and make it again.")
    return job


async def watch(visit: SeatVisit) -> Page:
    job = _asked_for(visit)
    if job.problem and not isinstance(job.problem, BadInput):
        raise job.problem
    context = {
        "job": job,
        "problems": job.problem.messages if isinstance(job.problem, BadInput) else (),
        "offer_anyway": isinstance(job.problem, MissingGlyphs),
    }
    return Page("printout.html", context, 400 if job.problem else 200)


async def file(visit: SeatVisit) -> Response:
    job = _asked_for(visit)
    if not job.body:
        return visit.redirect(f"printouts/{job.id}")
    return download(job.body, job.name, job.media_type)


async def ahead_page(_visit: SeatVisit) -> Page:
    return Page("send_ahead.html")


def _zipped(title: str, sheets: Any, **options: Any) -> bytes:
    from dustup.printing.ahead import zipped  # typst is large, and only a worker needs it

    return zipped(title, sheets, **options)


async def make_ahead(visit: SeatVisit) -> Response:
    def sheets_of(game: LoadedGame) -> Any:
        seats, state = game.seats.values(), game.engine.state
        players = [s.character for s in seats if s.role is Role.PLAYER and not s.revoked]
        return sheets_ahead(state, visit.system.export(state), players)  # type: ignore[arg-type]

    title, sheets = visit.view.title, await visit.queue.look(sheets_of)
    typeset = partial(_zipped, title, sheets)
    return await make(visit, "send-ahead", f"{title} - to send.zip", "application/zip", typeset)
