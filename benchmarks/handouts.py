"""What handouts cost: a move, a player's first page and the print kit."""

import json
import resource
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

import pypdfium2

sys.path.insert(0, str(Path(__file__).parent.parent))

from benchmarks.kit import dustup
from dustup.engine.parse import parse_command
from dustup.games.registry import GAMES
from dustup.host.answers import Request
from dustup.host.loaded_game import LoadedGame
from dustup.host.runtime import Runtime
from dustup.scenario.reading import read
from tests.games.edge import whole_game
from tests.support.serving import Running

HANDOUTS, FIGHTS = 500, 100
MOVE_TARGET, PAGE_TARGET, KIT_TARGET = 1.2, 60_000, 15
NAMES = whole_game.NAMES


def scenario(handouts, names=NAMES):
    """Every fight is a tie that pops nobody, so the same one can be had again and again."""
    ways = (
        {"to": ["everyone"]},
        {"to": ["Circle"]},
        {"to": names[:1], "after": "9h"},
        {"on_scan": True},
        {},
    )
    text = "Somebody in this room owes you a favour. " * 50
    return {
        "system": "edge",
        "house_rules": {"tie": "nobody"},
        "cards": [{"name": "Cane", "kind": "gear", "text": text[:80]}],
        "characters": [
            {"name": name, "ov": 2, "dv": 2, "secret": text[:300], "cards": ["Cane"] * 4}
            for name in names
        ],
        "groups": [{"name": "Circle", "members": names[:4]}],
        "handouts": [{"title": f"Letter {n}", "text": text} | ways[n % 5] for n in range(handouts)],
    }


def moves(table):
    beater, victim = NAMES[:2]
    attack = {"do": "attack", "victim": table.tag(victim)}
    return (beater, attack), (victim, {"do": "pass"}), (beater, {"do": "pass"})


def fight_in_the_host(server, handouts):
    """Each move is committed, and both fighters' views and the GM's are made again."""
    table = server.new(scenario(handouts))
    game = LoadedGame(Runtime(GAMES.systems, server.store), table.id)
    game.refresh()
    watching = [table.seat(name).id for name in (*NAMES[:2], "GM")]
    requests = [
        Request(table.seat(name).id, parse_command(game.engine.system, command), "")
        for name, command in moves(table)
    ]

    def fight():
        for request in requests:
            assert game.run([request])[0].status == 200
            for seat in watching:
                game.view(seat)

    return fight


def fight_over_http(server, handouts):
    """Each move is sent, and its sender's page is fetched. The client's own work counts too."""
    table = server.new(scenario(handouts))
    sent = [(table.client(name), table.headers(name), command) for name, command in moves(table)]

    def fight():
        for phone, headers, command in sent:
            path = f"/api/games/{table.id}/commands"
            server.http.post(path, json=command, headers=headers).raise_for_status()
            phone.get("").raise_for_status()

    return fight


def cpu_ms(fight):
    start = process_time()
    fight()
    return (process_time() - start) * 1000 / 3


def move_ratio(server, label, make):
    fights = make(server, 0), make(server, HANDOUTS)
    pairs = [[cpu_ms(fight) for fight in fights] for _ in range(FIGHTS)]  # in turns
    none, many = map(median, zip(*pairs, strict=True))
    print(f"{label}: {none:.2f} ms of CPU with no handouts, {many:.2f} with {HANDOUTS}", end="")
    print(f": {many / none:.2f} times (target: at most {MOVE_TARGET})")
    return many / none


def largest_page(label, table):
    sizes = []
    for name in NAMES:
        with table.client(name) as phone:
            sizes.append(len(phone.get("").raise_for_status().content))
    print(f"A player's first page, {label}: {max(sizes) / 1000:.1f} kB (target: at most 60)")
    return max(sizes)


def kit_seconds(label, source, folder):
    """The whole of `dustup print`, by the clock and in CPU time."""
    db, pdf = folder / "kits.db", folder / "kit.pdf"
    game = json.loads(dustup("new", source, "--db", db, "--json").stdout)["game"]
    start, before = perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = dustup("print", game, "--db", db, "--url", "http://192.168.1.20:8040", "-o", pdf)
    done.check_returncode()
    clock = perf_counter() - start
    cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    pages = len(pypdfium2.PdfDocument(pdf.read_bytes()))
    print(f"The kit, {label}: {pages} pages in {clock:.1f} s, with {cpu:.1f} s of CPU")
    return clock


def main(folder):
    (whole := folder / "whole").mkdir()
    reading = read(GAMES.importers, whole_game.write(whole))
    server = Running(folder / "games.db")
    try:
        ratios = [
            move_ratio(server, "A move and three views", fight_in_the_host),
            move_ratio(server, "A move and a page, over HTTP", fight_over_http),
        ]
        sizes = [
            largest_page(f"with {HANDOUTS} handouts", server.new(scenario(HANDOUTS))),
            largest_page("whole game", server.new(reading.scenario, pictures=reading.pictures)),
        ]
    finally:
        server.stop()
    seconds = kit_seconds(f"whole game (target: at most {KIT_TARGET} s)", whole, folder)
    return max(ratios) > MOVE_TARGET or max(sizes) > PAGE_TARGET or seconds > KIT_TARGET


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        sys.exit(main(Path(name)))
