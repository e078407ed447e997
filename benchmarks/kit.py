"""The print kit, as the whole `dustup print`: python benchmarks/kit.py

The targets are 5 s for 40 characters and 150 cards, and 12 times that time for ten times as many.
A kit that is too long is refused within 5 s too.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import pypdfium2

SMALL, LARGE, TOO_LARGE = 40, 400, 2_000  # characters
SECONDS, RATIO = 5, 12


def scenario(size):
    kinds = ("weapon", "armour", "gear", "ability", "whammy")
    text = "Found at the bottom of the harbour, and still warm. Nobody admits to having lost it."
    cards = [
        {"name": f"Curio {n}", "kind": kinds[n % 5], "ov": 1 + n % 3, "text": f"{text} Lot {n}."}
        for n in range(min(size, LARGE) * 15 // 4)
    ]
    characters = [
        {
            "name": f"Zoë Щербакова {n}",
            "ov": n % 7,
            "dv": n % 5,
            "secret": f"You owe {n} favours to somebody in this room. " * 8,
            "cards": [card["name"] for card in cards[n::size]],
        }
        for n in range(size)
    ]
    return {"system": "edge", "characters": characters, "cards": cards}


def dustup(*words):
    command = [sys.executable, "-m", "dustup", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def printed(size, tries):
    """The median time, and the pages or else what was said."""
    with tempfile.TemporaryDirectory() as folder:
        source, db, pdf = (Path(folder, name) for name in ("cast.json", "games.db", "kit.pdf"))
        source.write_text(json.dumps(scenario(size)))
        game = json.loads(dustup("new", source, "--db", db, "--json").stdout)["game"]
        times = []
        for _ in range(tries):
            start = perf_counter()
            done = dustup("print", game, "--db", db, "--url", "http://192.168.1.20:8040", "-o", pdf)
            times.append(perf_counter() - start)
        if done.returncode != (2 if size == TOO_LARGE else 0):
            sys.exit(f"{size} characters ended with status {done.returncode}: {done.stderr}")
        made = done.stderr.strip() if done.returncode else pages_in(pdf)
    print(f"{size:5,} characters: {median(times):6.2f} s   {made}")
    return median(times)


def pages_in(pdf):
    return f"{len(pypdfium2.PdfDocument(pdf.read_bytes()))} pages"


def main():
    small, large, refused = printed(SMALL, 3), printed(LARGE, 1), printed(TOO_LARGE, 1)
    print(f"{LARGE} over {SMALL}: {large / small:.1f} times (target: at most {RATIO})")
    return small > SECONDS or large > RATIO * small or refused > SECONDS


if __name__ == "__main__":
    sys.exit(main())
