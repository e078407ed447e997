"""What can be wrong in a Paranoia scenario."""

import re
from collections.abc import Iterator

from dustup.core.base.checks import check_base_tables
from dustup.core.checks import Path, shown, who
from dustup.core.records.checks import check_scenario, oversized
from dustup.core.scenario import Problem
from dustup.games.paranoia.rules.model.scenario import (
    HouseRules,
    ParanoiaScenario,
    WeaponRecord,
    unarmed,
)

MAX_ROUND_HOURS = 24 * 365

_STEPS = "OSWMDKV"
_CODE = re.compile(f"([{_STEPS}])([0-9]{{1,3}})([{_STEPS}])")


def check(scenario: ParanoiaScenario) -> list[Problem]:
    if problems := oversized(scenario):
        return problems
    problems += [
        *check_scenario(scenario, weapons=[unarmed(scenario.house_rules)]),
        *check_base_tables(scenario),
    ]
    problems += check_rules(scenario.house_rules, ("house_rules",))
    for index, weapon in enumerate(scenario.weapons):
        problems += check_rules(weapon, ("weapons", index))
    return problems


def check_rules(record: object, path: Path = ()) -> Iterator[Problem]:
    """What the rules ask of one record, beyond what its fields declare."""
    if isinstance(record, WeaponRecord):
        yield from _damage((*path, "damage"), who(record), record.damage)
    elif isinstance(record, HouseRules) and not 0 < record.round_hours <= MAX_ROUND_HOURS:
        hint = f"use a number above 0, up to {MAX_ROUND_HOURS:,}"
        message = f"round_hours is {shown(record.round_hours)}: {hint}."
        yield Problem((*path, "round_hours"), message)
    if isinstance(record, HouseRules):
        yield from _damage((*path, "unarmed_damage"), "Unarmed", record.unarmed_damage)


def _damage(path: Path, name: str, code: str) -> Iterator[Problem]:
    parts = _CODE.fullmatch(code)
    if not parts:
        hint = (
            "write a code like W3K, which means at least Wounded, one step worse for every 3 "
            "points of margin, and at worst Killed. The letters are O for Okay, S for Snafued, "
            "W for Wounded, M for Maimed, D for Down, K for Killed and V for Vaporized"
        )
        if _CODE.fullmatch(lettered := "O" + code[1:]) and code[0] == "0":
            hint = f"did you mean '{lettered}', with the letter O?"
    elif int(parts[2]) == 0:
        hint = "make the boost 1 or more"
    elif _STEPS.index(parts[1]) > _STEPS.index(parts[3]):
        hint = f"the least step comes first; did you mean '{parts[3]}{parts[2]}{parts[1]}'?"
    else:
        return
    stop = "" if hint.endswith("?") else "."
    yield Problem(path, f"{name}'s damage is '{shown(code)}' (P33): {hint}{stop}")
