"""How Edge's scenarios are read and written."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dustup.core.checks import shown
from dustup.core.names import fold
from dustup.core.records.values import key
from dustup.games.edge.rules.model.scenario import (
    GANG_UP,
    SURPRISE,
    CardRecord,
    EdgeCharacterRecord,
    EdgeScenario,
)
from dustup.games.edge.rules.system import SYSTEM
from dustup.games.edge.rules.views.types import CopyView, GmView
from dustup.games.edge.starter import STARTER
from dustup.scenario.importer import PLAY_HEADING, Cells, Hints, Importer, Pile
from dustup.scenario.warnings import unheld, unmatched

_SPECIAL = (GANG_UP, SURPRISE)


def _unlimited_uses(row: dict[str, Any]) -> tuple[str, str] | None:
    if fold(row.get("uses", "")) in ("unlimited", "∞", "infinite", "no limit"):
        del row["uses"]
        if {"whammy", "kill"} & {key(row.get("kind", "")), key(row.get("effect", ""))}:
            cause = "cannot be unlimited for a whammy or a kill card (E4): give a number."
            return "uses", f"{shown(row['name']) or 'This row'}'s uses {cause}"
    return None


_HINTS = {
    "characters": Hints(
        titles="troubleshooters temporaries",
        name_headers="troubleshooter, troubleshooter name",
        implied=dict.fromkeys(("temps", "temporary", "temporaries"), ("temporary", "yes")),
        always_written=("cards",),
    ),
    "cards": Hints(
        titles="deck items item gear equipment weapons armour conditions abilities whammies",
        telling=("kind", "ov", "dv", "effect", "uses"),
        patterns={"kind": "(?i)weapon|armo|gear|item|condition|abilit|whamm"},
        implied={
            "weapons": ("kind", "weapon"),
            "armour": ("kind", "armour"),
            "gear": ("kind", "gear"),
            "conditions": ("kind", "condition"),
            "abilities": ("kind", "ability"),
            "whammies": ("kind", "whammy"),
        },
        mixed="cards",
        disclosed={"description": "Text"},
        shorthand=_unlimited_uses,
        stand_ins={"kind": "condition"},
    ),
}


def _warnings(scenario: EdgeScenario) -> Iterator[str]:
    rows: list[EdgeCharacterRecord | CardRecord] = [*scenario.characters, *scenario.cards]
    traits = [trait for row in rows for trait in row.traits]
    names = [*traits, *(card.name for card in scenario.cards), *_SPECIAL]
    immune = ((row.name, name) for row in rows for name in row.immune)
    yield from unmatched(immune, names, "is immune to", "no card or trait has that name")
    against = ((card.name, card.against) for card in scenario.cards)
    yield from unmatched(against, traits, "counts against", "nobody has that trait")
    if scenario.cards and not any(row.cards for row in scenario.characters):
        yield unheld("card", "Cards")


def _copies(copies: list[CopyView]) -> str:
    return "\n".join(
        f"{each.name}, no. {each.number}"
        + (f", uses left: {each.uses_left}" if each.uses_left else "")
        for each in copies
    )


def _play_sheet(gm: GmView) -> Cells:
    rows: Cells = [[PLAY_HEADING, "Status now", "Tag code", "Playing meanwhile", "Copies held"]]
    for each in gm.characters.values():
        rows.append([each.name, each.status, each.tag, each.playing, _copies(each.copies)])
    return [*rows, ["(the street)", "", "", "", _copies(gm.street_copies)]]


IMPORTER = Importer(
    system=SYSTEM,
    demo=Path(__file__).with_name("demo.yaml"),
    starter=STARTER,
    hints=_HINTS,
    built_in={"cards": _SPECIAL},
    warnings=_warnings,
    play_sheet=_play_sheet,
    example_clause="E7",
    piles=(Pile("street", "cards", "Crowbar"),),
)
