"""What can be wrong in a Paranoia scenario."""

import re
from collections.abc import Iterator

from dustup.core import checks
from dustup.core.checks import Catalogue, Path, check_number, check_text, shown, who
from dustup.core.commands import MAX_LIST, MAX_NAME
from dustup.core.names import fold
from dustup.core.scenario import Problem
from dustup.games.paranoia.rules.model.scenario import (
    HouseRules,
    ParanoiaCharacterRecord,
    ParanoiaScenario,
)

MAX_ROUND_HOURS = 24 * 365

_STEPS = "OSWMDKV"
_CODE = re.compile(f"([{_STEPS}])([0-9]{{1,3}})([{_STEPS}])")


def check(scenario: ParanoiaScenario) -> list[Problem]:
    cast, weapons, armour = scenario.characters, scenario.weapons, scenario.armour
    if problems := checks.check_size({"characters": cast, "weapons": weapons, "armour": armour}):
        return problems
    problems += _house_rules(scenario.house_rules)
    problems += checks.check_cast(scenario.title, cast)
    problems += checks.check_table("weapons", weapons)
    problems += checks.check_table("armour", armour)
    rack, wardrobe = Catalogue("weapons", weapons), Catalogue("armour", armour)
    for index, character in enumerate(cast):
        path, name = ("characters", index), who(character)
        problems += _character(path, character)
        for place, held in enumerate(character.weapons[:MAX_LIST]):
            problems += rack.missing((*path, "weapons", place), f"{name} holds", held)
        if character.armour:
            problems += wardrobe.missing((*path, "armour"), f"{name} wears", character.armour)
    for index, weapon in enumerate(weapons):
        path = ("weapons", index)
        problems += _damage((*path, "damage"), who(weapon), weapon.damage)
        problems += check_text((*path, "type"), weapon.type, MAX_NAME)
        problems += checks.check_name((*path, "skill"), weapon.skill)
    for index, suit in enumerate(armour):
        path = ("armour", index)
        problems += check_number((*path, "rating"), f"{who(suit)}'s rating", suit.rating, least=0)
        problems += check_text((*path, "type"), suit.type, MAX_NAME)
    return problems


def _house_rules(rules: HouseRules) -> Iterator[Problem]:
    for rule in ("death_cost", "spend_cap"):
        yield from check_number(("house_rules", rule), rule, getattr(rules, rule), least=0)
    if not 0 < rules.round_hours <= MAX_ROUND_HOURS:
        hint = f"use a number above 0, up to {MAX_ROUND_HOURS:,}"
        message = f"round_hours is {shown(rules.round_hours)}: {hint}."
        yield Problem(("house_rules", "round_hours"), message)


def _character(path: Path, character: ParanoiaCharacterRecord) -> Iterator[Problem]:
    name = who(character)
    yield from check_number((*path, "perversity"), f"{name}'s perversity", character.perversity, 0)
    yield from check_number((*path, "clones"), f"{name}'s number of clones", character.clones, 1)
    yield from checks.check_names((*path, "weapons"), character.weapons)
    yield from checks.check_names((*path, "skills"), list(character.skills))
    seen: set[str] = set()
    for skill, rating in character.skills.items():
        place = (*path, "skills", skill)
        yield from check_number(place, f"{name}'s {shown(skill)}", rating)
        if fold(skill) in seen:
            yield Problem(place, f"{name} has the skill '{shown(skill)}' twice: keep one.")
        seen.add(fold(skill))


def _damage(path: Path, name: str, code: str) -> Iterator[Problem]:
    parts = _CODE.fullmatch(code)
    if not parts:
        hint = f"write least step, boost and greatest step, like W3K; the steps are {_STEPS}"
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
