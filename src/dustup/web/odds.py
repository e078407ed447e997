"""The GM's odds pages: Edge's balance report, and the chances of a Paranoia shot."""

import asyncio
import threading
from concurrent.futures import Future
from typing import Any

from msgspec import Struct
from starlette.responses import Response

from dustup.errors import BadInput
from dustup.odds import report
from dustup.odds.balance import balance
from dustup.odds.paranoia import OUTCOMES, Shot, percent, roll_odds
from dustup.rules.core.roles import Role
from dustup.rules.paranoia.rolls import protection
from dustup.rules.paranoia.scenario import ArmourRecord, ParanoiaScenario, WeaponRecord
from dustup.web.doors import Page, seat_door
from dustup.web.visit import SeatVisit, download

PATIENCE = 2.0  # seconds before the page shows progress in place of the report
MOST_KEPT = 8  # finished reports

_ONE_AT_A_TIME = threading.Lock()


class _Drawn(Struct, frozen=True):
    part: str
    file: str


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
                found = balance(self.scenario, self._advance)
                part = report.balance_part(found)
                self.drawn.set_result(_Drawn(part, report.balance_file(found, part)))
        except Exception as error:
            self.drawn.set_exception(error)

    def _advance(self, done: int, steps: int) -> None:
        self.percent = 100 * done // steps


_jobs: dict[str, _Job] = {}  # by game, oldest first


async def _scenario(visit: SeatVisit) -> Any:
    return await visit.room.look(lambda game: visit.system.export(game.engine.state))


async def _job(visit: SeatVisit) -> _Job:
    """The game's latest report, begun again if the cast has changed since it was finished.

    Someone who is `waiting` takes it as it is: in a busy game they would never get a fresh one.
    """
    scenario, game = await _scenario(visit), visit.seat.game
    job = _jobs.pop(game, None)
    if job is None or (
        job.drawn.done() and "waiting" not in visit.query and job.scenario != scenario
    ):
        job = _Job(scenario)
    for old in [key for key, each in _jobs.items() if each.drawn.done()][:-MOST_KEPT]:
        del _jobs[old]
    _jobs[game] = job
    return job


@seat_door("odds", Role.GM, system="edge", nav=(80, "Balance"))
async def balance_page(visit: SeatVisit) -> Page:
    job = await _job(visit)
    try:
        drawn = await asyncio.wait_for(asyncio.wrap_future(job.drawn), PATIENCE)
    except TimeoutError:
        return Page("odds/balance.html", {"part": None, "percent": job.percent})
    return Page("odds/balance.html", {"part": drawn.part})


@seat_door("odds/balance.html", Role.GM, system="edge")
async def balance_download(visit: SeatVisit) -> Response:
    drawn = await asyncio.wrap_future((await _job(visit)).drawn)
    return download(drawn.file.encode(), f"{visit.view.title} - balance.html", "text/html")


@seat_door("odds/balance.css", Role.GM, system="edge")
async def balance_style(_visit: SeatVisit) -> Response:
    """The file has these rules inside it, which the pages' policy does not allow."""
    return Response(report.stylesheet(), media_type="text/css")


@seat_door("odds", Role.GM, system="paranoia", nav=(80, "Odds"))
async def shot_page(visit: SeatVisit) -> Page:
    scenario: ParanoiaScenario = await _scenario(visit)
    first = scenario.weapons[0].name if scenario.weapons else ""
    blank = {"weapon": first, "damage": "W3K", "armour": "", "points": "0"}
    blank |= {"rating": "10", "tension": "0"}
    asked = {name: visit.query.get(name, value)[:200] for name, value in blank.items()}
    context: dict[str, Any] = {"scenario": scenario, "asked": asked, "problems": ()}
    try:
        shot = _shot(scenario, asked)
        roll = roll_odds(shot.rating, _whole(asked["tension"], "Tension"))
    except BadInput as error:
        return Page("odds/shot.html", context | {"problems": error.messages}, 400)
    context |= {"shot": shot, "roll": roll, "chart": report.shot_chart(shot)}
    return Page("odds/shot.html", context | {"outcomes": OUTCOMES, "percent": percent})


def _shot(scenario: ParanoiaScenario, asked: dict[str, str]) -> Shot:
    """With no name chosen, the typed code and points stand for a plain weapon and armour."""
    weapons = {each.name: each for each in scenario.weapons}
    weapons[""] = WeaponRecord(name="", damage=asked["damage"])
    armours = {each.name: each for each in scenario.armour}
    if not asked["armour"]:
        armours[""] = ArmourRecord(name="", rating=_whole(asked["points"], "The armour"))
    if asked["weapon"] not in weapons or asked["armour"] not in armours:
        raise BadInput("That weapon or armour is not in this game: pick from the lists.")
    weapon = weapons[asked["weapon"]]
    counts = protection(armours[asked["armour"]], weapon)
    rating = _whole(asked["rating"], "The rating")
    return Shot(rating, weapon.damage, counts, scenario.house_rules.armour_order)


def _whole(typed: str, what: str) -> int:
    try:
        return int(typed or 0)
    except ValueError:
        raise BadInput(f"{what} is '{typed}': give a whole number.") from None
