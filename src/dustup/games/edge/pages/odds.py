"""The GM's page for the balance report."""

import asyncio
import threading
from concurrent.futures import Future
from typing import Any

from msgspec import Struct
from starlette.responses import Response

from dustup.aside import jobs
from dustup.aside.wire import Callback
from dustup.games.edge.odds import report
from dustup.games.edge.odds.balance import balance
from dustup.games.edge.rules.gm.revise import living
from dustup.web.http.responses import download
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit

PATIENCE = 2.0  # seconds before the page shows progress in place of the report
MOST_KEPT = 8  # finished reports

_ONE_AT_A_TIME = threading.Lock()


class _Drawn(Struct, frozen=True):
    part: str
    file: str


def _draw(scenario: Any, progress: Callback) -> _Drawn:
    found = balance(scenario, progress)
    part = report.balance_part(found)
    return _Drawn(part, report.balance_file(found, part))


class _Job:
    """A balance report in the making, on a thread that never holds up the server's stop."""

    def __init__(self, scenario: Any) -> None:
        self.scenario = scenario
        self.percent = 0
        self.drawn: Future[_Drawn] = Future()
        self.drawn.set_running_or_notify_cancel()  # so that a visitor who leaves cannot cancel it
        threading.Thread(target=self._run, name="balance", daemon=True).start()

    def _run(self) -> None:
        try:
            with _ONE_AT_A_TIME:
                self.drawn.set_result(jobs.run(_draw, self.scenario, Callback(self._advance)))
        except Exception as error:
            self.drawn.set_exception(error)

    def _advance(self, done: int, steps: int) -> None:
        self.percent = 100 * done // steps


_jobs: dict[str, _Job] = {}  # by game, oldest first


async def _job(visit: SeatVisit) -> _Job:
    """The game's latest report, begun again if the cast has changed since it was finished.

    Someone who is `waiting` takes it as it is: in a busy game they would never get a fresh one.
    """
    scenario, game = await visit.ask(living), visit.seat.game
    job = _jobs.pop(game, None)
    if job and job.drawn.done() and job.drawn.exception() and "waiting" not in visit.query:
        job = None  # its worker may have been killed
    if job is None or (
        job.drawn.done() and "waiting" not in visit.query and job.scenario != scenario
    ):
        job = _Job(scenario)
    for old in [key for key, each in _jobs.items() if each.drawn.done()][:-MOST_KEPT]:
        del _jobs[old]
    _jobs[game] = job
    return job


async def balance_page(visit: SeatVisit) -> Page:
    job = await _job(visit)
    try:
        drawn = await asyncio.wait_for(asyncio.wrap_future(job.drawn), PATIENCE)
    except TimeoutError:
        return Page("edge/balance.html", {"part": None, "percent": job.percent})
    return Page("edge/balance.html", {"part": drawn.part})


async def balance_download(visit: SeatVisit) -> Response:
    drawn = await asyncio.wrap_future((await _job(visit)).drawn)
    await visit.require_seated()
    return download(drawn.file.encode(), f"{visit.view.title} - balance.html", "text/html")


async def balance_style(_visit: SeatVisit) -> Response:
    """The file has these rules inside it, which the pages' policy does not allow."""
    return Response(report.stylesheet(), media_type="text/css")
