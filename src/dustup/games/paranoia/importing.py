"""How Paranoia's scenarios are read and written."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Literal

from dustup.games.paranoia.rules.model.scenario import UNARMED, VIOLENCE, ParanoiaScenario
from dustup.games.paranoia.rules.system import SYSTEM
from dustup.games.paranoia.rules.views.types import GmView
from dustup.games.paranoia.shorthand import expand
from dustup.games.paranoia.starter import STARTER
from dustup.scenario.importer import PLAY_HEADING, Cells, Hints, Importer, Ratings
from dustup.scenario.warnings import unheld, unmatched

_SKILLS = (
    "Violence, Stealth, Management, Hardware, Software, Wetware, Agility, Energy Weapons,"
    "Hand Weapons, Projectile Weapons, Thrown Weapons, Field Weapons, Unarmed Combat, Demolition,"
    "Bootlicking, Chutzpah, Con Games, Hygiene, Interrogation, Intimidation, Moxie, Oratory,"
    "Concealment, Disguise, Sneaking, Surveillance, Hacking, Medical"
)

# Columns of small numbers that are not skills.
_NOT_SKILLS = (
    "id, no, nr, num, number, n, row, index, order, age, page, seat, table, team, group, year, xp,"
    "level, rank, clearance, security clearance, credits, money, score, points, total, clone,"
    "clone number, clone no, treason, treason points, treason stars, degree, power, access,"
    "society degree, society rank, room, sector, envelope, badge, tension, deaths, shoe size, size"
)

_HINTS = {
    "characters": Hints(
        titles="troubleshooters",
        name_headers="troubleshooter, troubleshooter name",
        telling=("skills", "weapons", "armour", "perversity", "npc"),
        ambiguous=("gear",),
        disclosed=dict.fromkeys(("gear", "gear list", "gear carried"), "Player gear"),
        implied={"npcs": ("npc", "yes")},
        ratings=Ratings(
            field="skills",
            noun="skill",
            example="Violence 8; Stealth 6",
            usual=_SKILLS,
            never=_NOT_SKILLS,
        ),
    ),
    "weapons": Hints(
        titles="armoury arsenal",
        patterns={"damage": r"(?i)\w\d+\w"},
        ambiguous=("area", "uses"),
        shorthand=partial(expand, "weapons"),
        stand_ins={"damage": "O1O"},
    ),
    "armour": Hints(
        titles="armours",
        title_required=True,  # Many lists have a name and a rating.
        namesake="rating",
        shorthand=partial(expand, "armour"),
    ),
    # Many lists have a name and a description, and a sheet of weapons may be called Gear.
    "gear": Hints(
        titles="equipment",
        title_only=True,
        never_with="damage, damage code, dmg, rating",
        ambiguous=("uses",),
        disclosed={"description": "Text", "effect": "Text"},
    ),
    "specialties": Hints(titles="specialty speciality specialities", title_only=True),
}


def _warnings(scenario: ParanoiaScenario) -> Iterator[str]:
    skills = [VIOLENCE, *(skill for row in scenario.characters for skill in row.skills)]
    used = ((weapon.name, weapon.skill) for weapon in scenario.weapons)
    specialties = [each.name for each in scenario.specialties]
    yield from unmatched(used, skills + specialties, "uses", "nobody has that skill")
    parents = ((each.name, each.skill) for each in scenario.specialties)
    yield from unmatched(parents, skills, "falls back on", "nobody has that skill")
    if scenario.gear:
        carried = ((row.name, thing) for row in scenario.characters for thing in row.gear)
        gear = [each.name for each in scenario.gear]
        yield from unmatched(carried, gear, "carries", "the Gear sheet has no such row")
    stopped = ((suit.name, suit.type) for suit in scenario.armour)
    types = [weapon.type for weapon in scenario.weapons]
    yield from unmatched(stopped, types, "stops only", "no weapon has that type")
    if scenario.weapons and not any(row.weapons for row in scenario.characters):
        yield unheld("weapon", "Weapons")


def _play_sheet(gm: GmView) -> Cells:
    rows: Cells = [[PLAY_HEADING, "Status now", "Clone number", "In scene", "State now", "Treason"]]
    for name, each in gm.characters.items():
        file = gm.dossiers[name]
        rows.append(
            [name, each.status, each.clone, file.scene, "\n".join(each.state), file.treason]
        )
    return rows


IMPORTER = Importer(
    system=SYSTEM,
    demo=Path(__file__).with_name("demo.yaml"),
    starter=STARTER,
    hints=_HINTS,
    built_in={"skills": (VIOLENCE,), "weapons": (UNARMED,)},
    warnings=_warnings,
    play_sheet=_play_sheet,
    example_clause="P9",
    summary_types={
        "status": Literal["alive", "killed", "vaporized"],
        "injuries": list[Literal["snafued", "wounded", "maimed", "down"]],
    },
)
