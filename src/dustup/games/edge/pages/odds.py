"""The GM's page for the balance report."""

import asyncio
from typing import Any

from markupsafe import Markup
from msgspec import Struct
from starlette.responses import Response

from dustup.games.edge.odds import report
from dustup.games.edge.odds.balance import balance
from dustup.games.edge.rules.gm.revise import living
from dustup.jobs.pool import Job
from dustup.jobs.worker import report_progress
from dustup.web.http.responses import download
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit

PATIENCE = 2.0  # seconds before the page shows progress in place of the report
MOST_KEPT = 8  # finished reports


class _Drawn(Struct, frozen=True):
    parts: list[Markup]
    file: str


def _draw(scenario: Any) -> _Drawn:
    found = balance(scenario, report_progress)
    return _Drawn(report.balance_parts(found), report.balance_file(found))


_reports: dict[str, tuple[Any, Job[_Drawn]]] = {}  # by game, oldest first: a cast, and its report


async def _report(visit: SeatVisit) -> Job[_Drawn]:
    """The game's latest, begun again if it failed or the cast has changed since it was finished.

    Someone who is `waiting` takes it as it is: in a busy game they would never get a fresh one.
    """
    scenario, game = await visit.read(lambda visit: living(visit.state)), visit.seat.game
    of, job = _reports.pop(game, (None, None))
    outdated = (
        job and job.task.done() and (job.task.cancelled() or job.task.exception() or of != scenario)
    )
    if job is None or (outdated and "waiting" not in visit.query):
        of, job = scenario, visit.host.jobs.start(_draw, scenario)
    for old in [key for key, (_, each) in _reports.items() if each.task.done()][:-MOST_KEPT]:
        del _reports[old]
    _reports[game] = of, job
    return job


async def balance_page(visit: SeatVisit) -> Page:
    job = await _report(visit)
    try:
        drawn = await asyncio.wait_for(job, PATIENCE)
    except TimeoutError:
        done, steps = job.progress
        return Page("edge/balance.html", {"part": None, "percent": 100 * done // max(steps, 1)})
    parts = {str(number): part for number, part in enumerate(drawn.parts, 1)}
    shown = asked if (asked := visit.query.get("part", "")) in parts else "1"
    context = {"part": parts[shown], "shown": shown, "numbers": list(parts)}
    return Page("edge/balance.html", context)


async def balance_download(visit: SeatVisit) -> Response:
    drawn = await (await _report(visit))
    await visit.require_seated()
    return download(drawn.file.encode(), f"{visit.view.title} - balance.html", "text/html")


async def balance_style(_visit: SeatVisit) -> Response:
    """The file has these rules inside it, which the pages' policy does not allow."""
    return Response(report.stylesheet(), media_type="text/css")
