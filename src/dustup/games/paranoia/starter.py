"""A ready team, in the briefing room of its first mission."""

from pathlib import Path

from msgspec.structs import replace

from dustup.core.groups.model import GroupRecord
from dustup.games.paranoia.rules.gm import team, team_texts
from dustup.games.paranoia.rules.model.scenario import ParanoiaScenario, SpecialtyRecord
from dustup.games.paranoia.rules.model.state import Sheet
from dustup.scenario.starter import Ready, Starter

_BRIEFING = (
    "Good morning, Troubleshooters! **Corridor 12 is missing.** Nothing is ever missing, so this "
    "will not take long.\n\nYour briefing officer will now answer all the questions that you are "
    "cleared to ask. Please be seated. There is one chair. Standing is a sign of guilt."
)


def _ready(mission: ParanoiaScenario, players: int, dice: team.Dice) -> Ready:
    cast: list[Sheet] = []
    for _ in range(players):
        rolled = team.troubleshooter(dice, duty := team.free_duty(cast), cast)
        gear = (team.duty_gear(duty),)
        cast.append(replace(rolled, weapons=("Laser Pistol",), armour="Shiny Red Vest", gear=gear))
    societies = (
        GroupRecord(name=name, members=tuple(e.name for e in cast if e.extra["Society"] == name))
        for name in team_texts.SOCIETIES
    )
    scenario = replace(
        mission,
        characters=(*cast, *mission.characters),
        specialties=tuple(
            SpecialtyRecord(name=name, skill=skill)
            for name, skill in team_texts.SPECIALTIES.items()
        ),
        fields=team.FIELDS,
        groups=tuple(societies),
    )
    present = [each.name for each in (*cast, mission.characters[0])]
    opening = (
        {"do": "open_scene", "name": "The Briefing Room", "characters": present, "tension": 3},
        {"do": "post", "voice": "The Computer", "text": _BRIEFING},
    )
    return Ready(scenario, opening)


STARTER = Starter(
    file=Path(__file__).with_name("starter.yaml"),
    make=_ready,
    label="Start with a ready team",
    about="Troubleshooters with skills, kit and secrets, at the briefing for their first mission.",
    usual=5,
    players=range(1, 13),
)
