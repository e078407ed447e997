"""Backup, restore and verify."""

import errno
import re
import stat
from contextlib import closing

import httpx
import pytest

from dustup.backup.copies import restore
from dustup.games.registry import GAMES
from dustup.host.clocks import wall_clock
from dustup.store import Store, StoreDown, seal
from dustup.store.copies import transfer
from dustup.store.schema import games, history, log, seats
from tests.support.command_line import dustup
from tests.support.stored import DAWN, EDGE, HOUR, PARANOIA, Stored, everything, heartbeat, tamper


@pytest.fixture
def edge(either_store):
    game = Stored(either_store, EDGE)
    game.do("GM", "announce", "key", text="Dinner")
    game.pop_bo()
    return game


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "copy.db"


def succeeds(*command):
    result = dustup(*command)
    assert result.exit_code == 0, result.output


def refused(words, *command):
    result = dustup(*command)
    assert (result.exit_code, words in result.stderr) == (2, True), result.output


@pytest.mark.parametrize("into", ["sqlite", pytest.param("postgresql", marks=pytest.mark.postgres)])
def test_a_backup_comes_back_whole_in_either_store(edge, either_db, copy, into, request):
    story = Stored(edge.store, PARANOIA)
    story.do("Ada", "post", text="Psst 🎲", to=["Bo"])
    story.do("GM", "undo", reason="No")
    edge.store.note("email", "ada@example.com", story.id, story.seat("Ada").id)
    edge.store.operator_token()
    edge.do("GM", "pause")  # or the restore would add that
    succeeds("backup", "--db", either_db, "-o", copy)
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    written = copy.read_bytes()
    new = str(copy.with_name("new.db"))
    if into == "postgresql":
        new = request.getfixturevalue("postgres").new_schema()
    succeeds("restore", copy, "--db", new)
    succeeds("verify", "--db", new)
    succeeds("verify", "--db", copy)
    assert copy.read_bytes() == written
    with closing(Store(new)) as store:
        passing = "uptime", "outbox"
        assert everything(store, *passing) == everything(edge.store, *passing)
        moved = edge.again(store=store)
        moved.do("GM", "announce", "key", text="Dinner")
        assert moved.view() == edge.view()


def test_one_game_moves_without_anything_of_the_others(edge, either_db, copy):
    other, operator = Stored(edge.store, PARANOIA), edge.store.operator_token()
    succeeds("backup", "--db", either_db, "-o", copy, "--game", edge.id)
    for secret in (operator, other.seat("GM").token, other.id):
        assert secret.encode() not in copy.read_bytes()
    with closing(Store(str(copy.with_name("club.db")))) as club:
        theirs, their_operator = Stored(club, PARANOIA), club.operator_token()
        succeeds("restore", copy, "--db", club.database.name)
        assert {record.id for record in club.games()} == {edge.id, theirs.id}
        assert club.operator_token() == their_operator
    refused("no game 'nope'", "backup", "--db", either_db, "-o", copy, "--game", "nope")
    refused("no game 'nope'", "restore", copy, "--db", either_db, "--game", "nope")


def test_restore_is_all_or_nothing(edge, either_db, copy, monkeypatch):
    Stored(edge.store, PARANOIA)
    succeeds("backup", "--db", either_db, "-o", copy)
    with closing(Store(str(copy.with_name("club.db")))) as club:
        last = max(record.id for record in edge.store.games())
        succeeds("restore", copy, "--db", club.database.name, "--game", last)
        before = everything(club)
        refused("--replace", "restore", copy, "--db", club.database.name)
        assert everything(club) == before

    def fail_on_the_last(source, target, game, copy_game=transfer._copy_game):
        copy_game(source, target, game)
        if game == last:
            raise StoreDown("disk full")

    edge.do("GM", "announce", text="Later")
    edge.store.operator_token()  # on PostgreSQL, it names the folder of kept copies
    before = everything(edge.store)
    monkeypatch.setattr(transfer, "_copy_game", fail_on_the_last)
    refused("disk full", "restore", copy, "--db", either_db, "--replace")
    assert everything(edge.store) == before


def test_a_different_game_with_the_same_id_is_never_replaced(edge, either_db, copy):
    succeeds("backup", "--db", either_db, "-o", copy)
    tamper(edge.store, games.update().values(key="another"))
    refused("different game", "restore", copy, "--db", either_db, "--replace")


def test_a_game_in_memory_is_read_afresh_even_if_its_log_is_as_long(edge, either_db, copy):
    early = copy.with_name("early.db")
    succeeds("backup", "--db", either_db, "-o", early)
    edge.do("GM", "announce", text="One future")
    succeeds("backup", "--db", either_db, "-o", copy)
    succeeds("restore", early, "--db", either_db, "--replace")
    edge.do("GM", "undo", reason="Another future")
    assert edge.status("Bo") == "popped"
    succeeds("restore", copy, "--db", either_db, "--replace")
    edge.do("GM", "announce", text="Onwards")
    assert (edge.status("Bo"), edge.announced()) == ("out", ["Dinner", "One future", "Onwards"])
    succeeds("verify", "--db", either_db)


def test_going_back_lets_no_revoked_seat_in(edge, either_db, copy):
    succeeds("backup", "--db", either_db, "-o", copy)
    old = edge.seat("Bo")
    edge.do("GM", "add_character", name="Cy", ov=1, dv=1)
    late = edge.seat("Cy")
    watch = edge.watch("Cy")
    heir = edge.hand_over("Bo", with_private=True)
    succeeds("restore", copy, "--db", either_db, "--replace")
    assert [edge.store.seat(token=seat.token) for seat in (old, heir, late)] == [None, heir, None]
    edge.live.refresh()
    assert edge.changed_watches() == [watch] and watch.over


@pytest.mark.parametrize("busy_server", [False, True])
def test_time_in_a_backup_forfeits_nobody(either_store, either_db, copy, busy_server):
    story = Stored(either_store, PARANOIA)
    story.open_round()
    story.wait(10 * HOUR)
    left = story.live.engine.deadline() - story.now
    succeeds("backup", "--db", either_db, "-o", copy, "--game", story.id)
    with closing(Store(str(copy.with_name("club.db")))) as club:
        for now in (DAWN, story.now + 500 * HOUR) if busy_server else ():
            heartbeat(club, now, grace=10**15)
        restore(GAMES.systems, copy, club.database.name, now=story.now + 500 * HOUR)
        moved = story.again(600 * HOUR, club)
        assert moved.live.engine.deadline() - moved.now == left
        assert moved.timers_rung() == []


def test_one_changed_letter_in_a_backup_is_caught(edge, either_db, copy):
    succeeds("backup", "--db", either_db, "-o", copy)
    copy.write_bytes(copy.read_bytes().replace(b'"ov":5', b'"ov":4', 1))
    refused("checksum", "restore", copy, "--db", copy.with_name("new.db"))
    refused("checksum", "links", "--db", copy)
    assert dustup("verify", "--db", copy).exit_code == 1
    assert not copy.with_name("new.db").exists()


def test_a_backup_can_be_served_as_it_is(edge, either_db, copy):
    succeeds("backup", "--db", either_db, "-o", copy)
    with closing(Store(str(copy))) as store:
        edge.again(store=store).do("GM", "announce", text="From the stick")
    succeeds("verify", "--db", copy)
    refused("other than a backup", "backup", "--db", either_db, "-o", copy)
    refused("database itself", "backup", "--db", copy, "-o", copy)
    refused("database itself", "restore", copy, "--db", copy, "--replace")


def test_a_failed_backup_leaves_the_last_one(edge, either_db, tmp_path, monkeypatch):
    def full(_path):
        raise OSError(errno.ENOSPC, "No space left on device")

    copy = tmp_path / "stick" / "copy.db"
    refused("No such file", "backup", "--db", either_db, "-o", copy)
    copy.parent.mkdir()
    for _ in range(2):
        succeeds("backup", "--db", either_db, "-o", copy)
    good = copy.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(seal, "seal", full)
        refused("No space", "backup", "--db", either_db, "-o", copy)
    tamper(edge.store, log.delete().where(log.c.seq == 3))
    refused("rows are missing", "backup", "--db", either_db, "-o", copy)
    assert [(path, path.read_bytes()) for path in copy.parent.iterdir()] == [(copy, good)]


def swap_rows(store):
    for old, new in ((3, 99), (4, 3), (99, 4)):
        tamper(store, log.update().where(log.c.seq == old).values(seq=new))


FAULTS = {
    "rows are missing": log.delete().where(log.c.seq == 3),
    "log is damaged": log.update().where(log.c.seq == 3).values(body=b"\xff"),
    "goes on past row 5": games.update().values(head=5, deadline=None),
    "another game's": games.update().values(key="other"),
    "next deadline": games.update().values(deadline=None),
    "not in the list of games": games.delete(),
    "'Bo' has no seat": seats.delete().where(seats.c.name == "Bo"),
    "history is missing": history.delete(),
    "log is damaged, or": history.update().values(body=b"{}"),
    "does not match the log": history.update().values(place=history.c.place + 1000),
    "checksum is wrong": history.update().values(body=history.c.body, checksum=1),
    "cannot be replayed|out of place": swap_rows,
}


@pytest.mark.parametrize("words", FAULTS)
def test_verify_finds(edge, either_db, words):
    fault = FAULTS[words]
    fault(edge.store) if callable(fault) else tamper(edge.store, fault)
    sound = Stored(edge.store, PARANOIA)
    result = dustup("verify", "--db", either_db)
    assert result.exit_code == 1
    assert re.search(f"Game {edge.id}: .*({words})", result.stderr)
    assert re.search(f"Game {sound.id} .*: sound", result.stdout)


def test_the_operator_downloads_a_backup(server, copy):
    game = Stored(server.store, EDGE, wall_clock())
    other = server.new(PARANOIA)
    cookies = {"operator": server.store.operator_token()}
    with httpx.Client(base_url=server.url, cookies=cookies, trust_env=False, timeout=60) as http:
        page = http.get("/operator/backup").text
        form = {"_csrf": re.search('name="_csrf" value="(.*?)"', page)[1]}
        assert http.post("/operator/backup", data=form | {"game": "nope"}).status_code == 404
        for chosen, expected in (("", {game.id, other.id}), (game.id, {game.id})):
            copy.write_bytes(http.post("/operator/backup", data=form | {"game": chosen}).content)
            restored = restore(GAMES.systems, copy, str(copy.with_name(f"new{chosen}.db")))
            assert {record.id for record in restored} == expected
    assert server.http.post("/operator/backup", data=form).status_code == 401
