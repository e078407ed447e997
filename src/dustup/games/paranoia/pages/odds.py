"""The GM's page for the chances of a shot."""

from typing import Any

from dustup.errors import BadInput
from dustup.games.paranoia.odds import report
from dustup.games.paranoia.odds.chances import OUTCOMES, Shot, percent, roll_odds
from dustup.games.paranoia.rules.model.rolls import protection
from dustup.games.paranoia.rules.model.scenario import ArmourRecord, ParanoiaScenario, WeaponRecord
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit


def shot_page(visit: SeatVisit) -> Page:
    scenario: ParanoiaScenario = visit.system.export(visit.state)
    first = scenario.weapons[0].name if scenario.weapons else ""
    blank = {"weapon": first, "damage": "W3K", "armour": "", "points": "0"}
    blank |= {"rating": "10", "tension": "0"}
    asked = {name: visit.query.get(name, value)[:200] for name, value in blank.items()}
    context: dict[str, Any] = {"scenario": scenario, "asked": asked, "problems": ()}
    try:
        shot = _shot(scenario, asked)
        roll = roll_odds(shot.rating, _whole(asked["tension"], "Tension"))
    except BadInput as error:
        return Page("paranoia/shot.html", context | {"problems": error.messages}, 400)
    context |= {"shot": shot, "roll": roll, "chart": report.shot_chart(shot)}
    return Page("paranoia/shot.html", context | {"outcomes": OUTCOMES, "percent": percent})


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
