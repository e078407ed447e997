"""What a running host does by itself: deadlines, idle games, and other processes' changes."""

import gc
import weakref

import pytest

from dustup.host import host, seats
from dustup.host.wakeups import keep_listening
from tests.support.command_line import dustup
from tests.support.processes import views
from tests.support.serving import Running, Table
from tests.support.stored import EDGE, PARANOIA, Stored, eventually


@pytest.fixture
def start():
    started = []

    def start(db, *services):
        started.append(Running(db, services=services))
        return started[-1]

    yield start
    for server in started:
        server.stop()


def pop_bo(server, minutes_out=15):
    game = server.new(EDGE | {"house_rules": {"minutes_out": minutes_out}})
    game.do("Ada", "attack", victim=game.tag("Bo"))
    game.do("Bo", "pass")
    game.do("Ada", "pass")
    game.do("GM", "finalize", character="Bo")
    return game


def head(server):
    """Read from the disk, so that looking does not wake the game."""
    return server.store.games()[0].head


def test_a_deadline_fires_with_nobody_connected(server):
    game = pop_bo(server, minutes_out=0.005)
    eventually(lambda: head(server) == 6)
    assert game.view("Bo")["you"]["status"] == "active"


def test_a_deadline_outlasts_a_restart_and_fires_once_on_two_servers(either_db, start):
    first = start(either_db)
    game = pop_bo(first)
    first.stop()
    one, two = start(either_db), start(either_db)
    assert (head(one), one.host.queues) == (5, {})
    one.ahead = two.ahead = 15 * 60_000
    eventually(lambda: head(one) > 5)
    assert {Table(s, game.id).view("Bo")["you"]["status"] for s in (one, two)} == {"active"}
    assert head(one) == 6


def test_the_poll_goes_on_after_an_error(server, monkeypatch):
    beats = []
    monkeypatch.setattr(host, "POLL", 0.01)
    monkeypatch.setattr(server.host.runtime, "heartbeat", lambda: beats.append(1) or 1 / 0)
    eventually(lambda: len(beats) > 1, 20)


def test_an_idle_game_leaves_memory_unless_it_is_watched(server, monkeypatch):
    idle, watched = pop_bo(server), server.new(PARANOIA)
    stream = views(server.url, watched.seat("Ada"))
    next(stream)
    memory = weakref.ref(server.host.queues[idle.id].game)
    monkeypatch.setattr(host, "IDLE", 0)
    eventually(lambda: list(server.host.queues) == [watched.id])
    eventually(lambda: gc.collect() >= 0 and memory() is None)
    server.wait(15 * 60)
    eventually(lambda: head(server) == 6)
    assert idle.view("Bo")["you"]["status"] == "active"
    stream.close()
    eventually(lambda: not server.host.queues)


def test_the_poll_carries_changes_from_another_process(either_db, either_store, start):
    server = start(either_db)
    game = server.new(EDGE)
    stream = views(server.url, game.seat("Bo"))
    next(stream)
    Stored(either_store, game.id, server.host.runtime.clock()).do("GM", "announce", text="Dinner")
    assert next(stream)["history"][-1]["text"] == "Dinner"
    stream.close()


def test_wake_ups_cross_processes_and_outlast_a_database_crash(postgres, start, monkeypatch):
    monkeypatch.setattr(host, "POLL", 3600)
    db = postgres.new_schema()
    here, there = start(db, keep_listening), start(db)
    game = there.new(EDGE)
    bo = game.seat("Bo")
    stream = views(here.url, bo)
    next(stream)
    game.do("GM", "announce", text="Before")
    assert next(stream)["history"][-1]["text"] == "Before"
    postgres.crash()
    postgres.start()
    game.do("GM", "announce", text="After")
    assert next(stream)["history"][-1]["text"] == "After"

    with there.store.lock(game.id) as tx:
        seats.revoke(tx, bo)
    assert list(stream) == []
    headers = {"Authorization": f"Bearer {bo.token}"}
    assert here.http.get(f"/api/games/{game.id}/view", headers=headers).status_code == 401


def test_open_pages_follow_a_restore(either_db, start, tmp_path):
    server = start(either_db)
    game = server.new(EDGE)
    assert dustup("backup", "--db", either_db, "-o", tmp_path / "copy").exit_code == 0
    game.do("Ada", "attack", victim=game.tag("Bo"))
    stream = views(server.url, game.seat("Bo"))
    assert next(stream)["you"]["status"] == "fighting"
    assert dustup("restore", tmp_path / "copy", "--db", either_db, "--replace").exit_code == 0
    assert next(stream)["you"]["status"] == "active"
    stream.close()
