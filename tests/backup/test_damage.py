"""Damage is found and reported, and a killed backup leaves no secrets about."""

import os
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from random import Random

import httpx
import pytest

from dustup.backup import inspection
from dustup.backup.verification import verify
from dustup.errors import BadInput
from dustup.games.registry import GAMES
from dustup.store import Store, marks, schema
from dustup.store.copies.backups import scratch_copy
from tests.support.command_line import dustup
from tests.support.serving import Running
from tests.support.stored import EDGE, PARANOIA, Stored, eventually, tamper
from tests.web.pages.test_spreadsheets import send

CHECKED = [table for table in schema.metadata.sorted_tables if "checked" in table.info]
COUNTERS = ("seating", "restores")  # they only tell servers to read a game again


def played(store):
    edge, story = Stored(store, EDGE), Stored(store, PARANOIA)
    edge.do("GM", "announce", "key", text="Dinner")
    edge.pop_bo()
    story.open_round()
    story.do("Ada", "post", "key", text="Psst", to=["Bo"])
    story.do("GM", "undo", reason="No")
    story.hand_over("Cy")
    story.live.commit(lambda tx: marks.move(tx, story.seat("Bo"), {marks.NEWS: 5}))
    store.note("email", "ada@example.com", story.id, story.seat("Ada").id)
    store.operator_token()
    return edge, story


def held(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.text_factory = lambda text: ("text", text)
        names = {t.name: [c.name for c in t.c if c.name not in COUNTERS] for t in CHECKED}
        return {
            table: Counter(connection.execute(f"SELECT {', '.join(columns)} FROM {table}"))
            for table, columns in names.items()
        }


def places_of_rows(path):
    """By table, the bytes of the file that its rows and the headers of its pages take up."""
    data, places = path.read_bytes(), {}
    size = int.from_bytes(data[16:18])
    with closing(sqlite3.connect(path)) as connection:
        roots = dict(connection.execute("SELECT name, rootpage FROM sqlite_master"))

    def walk(page):
        start = (page - 1) * size

        def number(at, length=2):
            return int.from_bytes(data[start + at : start + at + length])

        inner, cells = data[start] in (2, 5), number(3)
        yield from range(start + number(5), start + size) if cells else ()
        if inner:
            yield from walk(number(8, 4))
            for cell in range(cells):
                yield from walk(number(number(12 + 2 * cell), 4))

    for table in CHECKED:
        places[table.name] = list(walk(roots[table.name]))
    return {table: some for table, some in places.items() if some}


def passes(path):
    try:
        with scratch_copy(path) as store:
            return not any(verdict.faults for verdict in verify(GAMES.systems, store))
    except BadInput:
        return False


def test_verify_passes_no_flipped_bit_that_changes_what_a_game_holds(tmp_path, cases):
    live, flipped = tmp_path / "live.db", tmp_path / "flipped.db"
    with closing(Store(str(live))) as store:
        played(store)
    assert passes(live)
    data, before, places, rng = live.read_bytes(), held(live), places_of_rows(live), Random(1)
    assert {"games", "log", "history", "marks", "seats", "notes", "receipts"} <= places.keys()
    caught = 0
    for _ in range(cases(350)):
        table = rng.choice(sorted(places))
        at, bit = rng.choice(places[table]), 1 << rng.randrange(8)
        flipped.write_bytes(data[:at] + bytes([data[at] ^ bit]) + data[at + 1 :])
        if passes(flipped):
            assert held(flipped) == before, (table, at, bit)
        else:
            caught += 1
    assert caught > cases(300)


def test_a_row_whose_game_is_misspelt_counts_against_its_own_game(either_store, either_db):
    edge, story = played(either_store)
    staff = schema.seats.c.id == edge.seat("Klinik").id
    tamper(either_store, schema.seats.update().where(staff).values(game="other"))
    result = dustup("verify", "--db", either_db)
    assert f"Game {edge.id}: the checksum is wrong in 1 row of the table 'seats'" in result.stderr
    assert (edge.id in result.stdout, story.id in result.stdout) == (False, True)


def test_damage_to_the_servers_own_data_keeps_no_game_from_being_moved(
    either_store, either_db, tmp_path
):
    edge, _ = played(either_store)
    tamper(either_store, schema.uptime.update().values(until=5))
    assert "The server's own data" in dustup("verify", "--db", either_db).stderr
    copy = tmp_path / "copy.db"
    assert dustup("backup", "--db", either_db, "-o", copy, "--game", edge.id).exit_code == 0
    assert dustup("verify", "--db", copy).exit_code == 0


def test_a_running_server_tells_the_operator_and_the_gm(either_db, monkeypatch, caplog):
    monkeypatch.setattr(inspection, "EVERY", 0.05)
    server = Running(either_db, services=[inspection.keep_inspecting])
    try:
        game = server.new(EDGE)
        game.do("GM", "announce", text="Dinner")
        tamper(server.store, schema.log.update().where(schema.log.c.seq == 1).values(body=b"{"))
        eventually(lambda: "saved data is damaged" in game.view("GM")["history"][-1]["text"])
        assert "damaged" not in str(game.view("Ada"))
        cookies = {"operator": server.store.operator_token()}
        page = httpx.get(f"{server.url}/operator/", cookies=cookies, trust_env=False)
        for shown in (page.text, caplog.text):
            assert f"The database is damaged. Game {game.id}: the checksum is wrong" in shown
        game.do("GM", "undo", reason="No")  # the log is in memory
        with game.client("GM") as gm:
            saved = gm.get("sheets/export?as=xlsx").raise_for_status().content
            page = send(gm, game.seat("GM").token, "sheets", saved)
            assert page.status_code == 200
            page = gm.get("archive/file?edition=full")  # which a worker reads from the disk
        assert (page.status_code, "restore a sound copy" in page.text) == (503, True)
        game.do("GM", "pause")
        assert game.view("Bo")["clock"]["paused_at"] is not None
    finally:
        server.stop()


@pytest.mark.parametrize("command", ["backup", "verify"])
def test_a_killed_command_leaves_no_copy_behind(tmp_path, command):
    db, stick, temporary = tmp_path / "games.db", tmp_path / "stick", tmp_path / "temporary"
    stick.mkdir(), temporary.mkdir()
    with closing(Store(str(db))) as store:
        Stored(store, EDGE)
    program = (
        "import os, runpy; from dustup.backup import verification; "
        "verification.check_game = lambda *_, **__: os._exit(9); runpy.run_module('dustup', "
        "run_name='__main__')"
    )
    backup = ["backup", "--db", db, "-o", stick / "copy.db"]
    words = backup if command == "backup" else ["verify", "--db", db]
    killed = subprocess.run(
        [sys.executable, "-c", program, *words], env=os.environ | {"TMPDIR": str(temporary)}
    )
    assert (killed.returncode, list(temporary.iterdir())) == (9, [])
    assert dustup(*backup).exit_code == 0
    assert [path.name for path in stick.iterdir()] == ["copy.db"]
