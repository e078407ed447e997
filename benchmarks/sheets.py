"""How long a cast takes to import: python benchmarks/sheets.py

The targets are 3 s for 5,000 characters, and 12 times the time of 500. With --cpu it counts
processor time, for a machine that is busy with other work.
"""

import os
import random
import sys
import time

from dustup import load
from dustup.games.registry import GAMES
from dustup.scenario.reading import read_upload
from dustup.scenario.writing import WRITERS


def invent(size):
    dice = random.Random(size)
    cards = [
        {"name": f"Card {n}" + ", the Great" * (n % 9 == 0), "kind": "gear", "ov": n % 4}
        for n in range(size // 5)
    ]
    cast = [
        {
            "name": f"Person {n}",
            "ov": dice.randint(0, 6),
            "dv": dice.randint(0, 6),
            "traits": dice.sample(["Astral", "Fringe", "Human", "Alien"], 2),
            "cards": [card["name"] for card in dice.choices(cards, k=8)],
            "secret": f"Owes {n} coins to someone who is asking for them back. " * 3,
        }
        for n in range(size)
    ]
    return load({"system": "edge", "characters": cast, "cards": cards})


def clock():
    if "--cpu" in sys.argv:
        return time.process_time() + sum(os.times()[2:4])  # a workbook is opened by a child
    return time.perf_counter()


def import_time(scenario, file):
    """A small cast is read ten times over, or it alone could fall in a quiet moment."""
    repeats, start = 5000 // len(scenario.characters), clock()
    for _ in range(repeats):
        reading = read_upload(GAMES.importers, [file])
    took = (clock() - start) / repeats
    assert reading.scenario == scenario
    return took


def best_of_three(casts, ending):
    files = [
        (cast, (f"cast.{ending}", WRITERS[ending](GAMES.importers["edge"], cast))) for cast in casts
    ]
    rounds = [[import_time(*each) for each in files] for _ in range(3)]
    return map(min, zip(*rounds, strict=True))


def main():
    casts, met = (invent(500), invent(5000)), True
    print("format      500    5,000  ratio")
    for ending in ("xlsx", "zip", "yaml", "json"):
        small, large = best_of_three(casts, ending)
        print(f"{ending:6} {small:6.2f} s {large:6.2f} s {large / small:6.1f}")
        met &= large <= 3 and large <= 12 * small
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
