"""The print kit for 40 characters and 150 cards: the whole `dustup print`, in at most 5 s."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

import pypdfium2

CHARACTERS, CARDS, TARGET = 40, 150, 5


def scenario():
    kinds = ("weapon", "armour", "gear", "ability", "whammy")
    text = "Found at the bottom of the harbour, and still warm. Nobody admits to having lost it."
    cards = [
        {"name": f"Curio {n}", "kind": kinds[n % 5], "ov": 1 + n % 3, "text": f"{text} Lot {n}."}
        for n in range(CARDS)
    ]
    characters = [
        {
            "name": f"Zoë Щербакова {n}",
            "ov": n % 7,
            "dv": n % 5,
            "secret": f"You owe {n} favours to somebody in this room. " * 8,
            "cards": [card["name"] for card in cards[n::CHARACTERS]],
        }
        for n in range(CHARACTERS)
    ]
    return {"system": "edge", "characters": characters, "cards": cards}


def dustup(*words):
    command = [sys.executable, "-m", "dustup", *map(str, words)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=120).stdout


def main():
    with tempfile.TemporaryDirectory() as folder:
        source, db, pdf = (Path(folder, name) for name in ("cast.json", "games.db", "kit.pdf"))
        source.write_text(json.dumps(scenario()))
        game = json.loads(dustup("new", source, "--db", db, "--json"))["game"]
        times = []
        for _ in range(3):
            start = perf_counter()
            dustup("print", game, "--db", db, "--url", "http://192.168.1.20:8040", "-o", pdf)
            times.append(perf_counter() - start)
        made = pdf.read_bytes()
    print(f"{len(pypdfium2.PdfDocument(made))} pages, {len(made) // 1000} kB")
    print(f"slowest of 3: {max(times):.2f} s (target: at most {TARGET} s)")
    return max(times) > TARGET


if __name__ == "__main__":
    sys.exit(main())
