"""The Edge balance report, for casts with 8 cards each that are hard in different ways.

It is the whole of `dustup odds cast`, from scenario to HTML, start-up included, run once.
"""

import json
from random import Random

from benchmarks.driver.versions import scratch
from benchmarks.figures import heading, row

TRAITS = ["Astral", "Human", "Psychic", "Fringe", "Beast", "Magic"]
KINDS = ["weapon", "armour", "gear", "condition", "ability", "whammy"]


def card(rng, number, kinds):
    row = {"name": f"Card {number}", "kind": rng.choice(kinds)}
    for value in rng.sample(["ov", "dv", "foe_ov", "foe_dv"], 2):
        row[value] = rng.randint(1, 3) * (-1 if value.startswith("foe") else 1)
    for field in ("traits", "immune"):
        if rng.random() < 0.15:
            row[field] = [rng.choice(TRAITS)]
    if rng.random() < 0.15:
        row["against"] = rng.choice(TRAITS)
    if rng.random() < 0.02:
        row["effect"] = "escape"
    return row


def cast(size, kinds=KINDS, strong=0):
    """Every card is different, and has two values."""
    rng = Random(1)
    cards = [card(rng, number, kinds) for number in range(size * 8)]
    characters = []
    for number in range(size):
        hand = [row["name"] for row in cards[number * 8 : number * 8 + 8]]
        if number % 4 == 0:
            hand[0] = "Surprise" if number % 8 else "Gang Up"
        characters.append(
            {
                "name": f"Character {number}",
                "ov": rng.randint(1, 6),
                "dv": rng.randint(1, 6) + (strong * number if number % 2 else 0),
                "traits": rng.sample(TRAITS, 2),
                "immune": rng.sample(TRAITS, rng.randint(0, 1)),
                "cards": hand,
            }
        )
    return {"system": "edge", "characters": characters, "cards": cards}


def hexers():
    """The slowest gangs to work out: their victims aim eight cards, each at any of three."""
    rng = Random(1)
    hexes = [{"name": f"Hex {n}", "kind": "whammy", "foe_ov": -1 - n % 4} for n in range(20)]
    guns = [
        {"name": f"Gun {n}", "kind": "weapon", "ov": 1 + n % 4, "foe_dv": -(n % 3)}
        for n in range(20)
    ]

    def hand(cards, size):
        return [row["name"] for row in rng.sample(cards, size)]

    characters = [
        {"name": f"Witch {n}", "ov": 1, "dv": 8, "cards": hand(hexes, 8)} for n in range(5)
    ]
    characters += [
        {"name": f"Thug {n}", "ov": 1 + n % 5, "dv": 2, "cards": ["Gang Up", *hand(guns, 7)]}
        for n in range(35)
    ]
    return {"system": "edge", "characters": characters, "cards": hexes + guns}


async def measure(run):
    casts = {
        "40 with mixed cards": cast(40),
        "40 with only weapons and armour": cast(40, KINDS[:2]),
        "40, of whom many need a gang": cast(40, strong=2),
        "40, gangs against whammies": hexers(),
        "200 with mixed cards": cast(200),
    }
    heading("The balance report", *run.versions)
    with scratch() as folder:
        source = folder / "cast.json"
        for name, scenario in list(casts.items())[: 1 if run.quick else None]:
            source.write_text(json.dumps(scenario))
            words = "odds", "cast", source, "-o", folder / "balance.html"
            row(f"{name}, s", *[await version.seconds(*words) for version in run.versions])
