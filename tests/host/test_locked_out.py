"""While another program holds SQLite's write lock, a game with something to write waits,
for a limited time, and the others can be read."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from dustup.host import seats
from dustup.host.loaded_game import RETRY
from dustup.store import StoreDown, sqlite
from tests.support.stored import EDGE, PARANOIA, Stored, eventually, everything


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY", 0.2)


@contextmanager
def locked(store):
    with closing(sqlite3.connect(store.database.name, isolation_level=None)) as outsider:
        outsider.execute("BEGIN IMMEDIATE")
        yield


def test_other_games_can_be_read_while_commands_wait_for_the_lock(server):
    quiet, *games = [server.new(PARANOIA) for _ in range(13)]  # more than the threads for pages
    for game in games:
        game.do("Ada", "standing", text="I salute.")
    with ThreadPoolExecutor(len(games)) as pool:
        with locked(server.store):
            duck = {"do": "standing", "text": "I duck."}
            sent = [pool.submit(game.send, "Ada", duck) for game in games]
            eventually(lambda: not any(server.host.queues[game.id].idle for game in games))
            assert quiet.view("Bo")["you"]["name"] == "Bo"
            assert quiet.get("GM", "history").status_code == 200
            with quiet.client("Bo") as bo:
                assert bo.get("").status_code == 200
            assert not any(each.done() for each in sent)
        assert {each.result().status_code for each in sent} == {200}
    assert "I duck." in games[0].get("Ada", "view").text


def test_a_command_that_waits_too_long_is_refused_and_can_be_sent_again(impatient, server):
    game = server.new(EDGE)
    game.view("Bo")
    announcement = {"do": "announce", "text": "Supper."}
    with locked(server.store):
        assert game.send("GM", announcement, "key").status_code == 503
        assert game.view("Bo")["history"] == []
    assert game.send("GM", announcement, "key").status_code == 200
    assert [entry["text"] for entry in game.view("Bo")["history"]] == ["Supper."]


def test_a_page_is_drawn_without_the_lock(server):
    game = server.new(PARANOIA)
    game.do("GM", "open_scene", name="Briefing")
    game.do("Ada", "post", text="Friend Computer!")
    before = everything(server.store, "uptime")
    with locked(server.store), game.client("Bo") as bo:
        assert "Friend Computer!" in bo.get("").text
    assert everything(server.store, "uptime") == before


def test_a_timer_that_falls_due_meanwhile_rings_afterwards(impatient, server):
    game = server.new(EDGE | {"house_rules": {"minutes_out": 1}})
    game.do("Ada", "attack", victim=game.tag("Bo"))
    game.do("Bo", "pass")
    game.do("Ada", "pass")
    game.do("GM", "finalize", character="Bo")
    with locked(server.store):
        server.ahead += 61_000
        assert game.view("Bo")["you"]["status"] == "out"
    eventually(lambda: game.view("Bo")["you"]["status"] == "active")


def test_a_new_player_is_shown_nothing_until_the_hand_over_is_saved(impatient, server):
    game = Stored(server.store, PARANOIA)
    game.do("Ada", "standing", text="I betray Bo.")
    engine = game.again().live.engine
    with server.store.lock(game.id) as tx:  # a seat with no row in the log, as a restore leaves
        heir = seats.hand_over(tx, engine, game.seat("Ada"), with_private=False)
    with locked(server.store):
        game.live.refresh()
        with pytest.raises(StoreDown, match="hand-over"):
            game.live.view(heir.id)
    game.wait(RETRY)
    assert "betray" not in repr(game.live.view(heir.id))
