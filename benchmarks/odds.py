"""Times the Edge balance report, from scenario to HTML. Run: python benchmarks/odds.py

The target is 2 seconds for 40 characters with 8 cards each.
"""

import sys
from random import Random
from time import perf_counter, process_time

import dustup
from dustup.games.edge.odds.balance import balance
from dustup.games.edge.odds.report import balance_file

TARGET = 2.0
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
    return dustup.load({"system": "edge", "characters": characters, "cards": cards})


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
    return dustup.load({"system": "edge", "characters": characters, "cards": hexes + guns})


def main():
    slowest = 0.0
    for name, scenario in {
        "mixed cards": cast(40),
        "all weapons and armour": cast(40, KINDS[:2]),
        "many who need a gang": cast(40, strong=2),
        "gangs against whammies": hexers(),
        "mixed cards, a convention": cast(200),
    }.items():
        began, worked = perf_counter(), process_time()
        report = balance(scenario)
        balance_file(report)
        took, size = perf_counter() - began, len(scenario.characters)
        slowest = max(slowest, took if size == 40 else 0)
        times = f"{took:5.2f} s ({process_time() - worked:.2f} s of CPU)"
        print(f"{size:>4} x 8  {name:<26} {times}, {len(report.unbeatable)} unbeatable")
    print(f"Slowest with 40 characters: {slowest:.2f} s, against a target of {TARGET:g} s")
    return slowest > TARGET


if __name__ == "__main__":
    sys.exit(main())
