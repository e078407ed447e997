"""While another program holds SQLite's write lock, writes wait and reading goes on."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from dustup.host import seats
from dustup.store import StoreDown, sqlite
from tests.support.stored import EDGE, PARANOIA, Stored, eventually


@contextmanager
def locked(store):
    with closing(sqlite3.connect(store.database.name, isolation_level=None)) as outsider:
        outsider.execute("BEGIN IMMEDIATE")
        yield


def test_every_game_can_be_read_while_commands_wait_for_the_lock(server):
    games = [server.new(PARANOIA) for _ in range(12)]  # more than there are threads for pages
    for game in games:
        game.do("Ada", "standing", text="I salute.")
    with ThreadPoolExecutor(len(games)) as pool:
        with locked(server.store):
            duck = {"do": "standing", "text": "I duck."}
            sent = [pool.submit(game.send, "Ada", duck) for game in games]
            eventually(lambda: not any(server.host.queues[game.id].idle for game in games))
            for game in games[0], games[-1]:
                assert game.view("Bo")["you"]["name"] == "Bo"
                assert "I duck." not in game.get("Ada", "view").text
                assert game.get("GM", "history").status_code == 200
                with game.client("Bo") as bo:
                    assert bo.get("").status_code == 200
            assert not any(each.done() for each in sent)
        assert {each.result().status_code for each in sent} == {200}
    assert "I duck." in games[0].get("Ada", "view").text


def test_a_game_can_be_read_while_its_correction_waits_for_the_lock(server):
    game = server.new(EDGE)
    game.view("Bo")
    revise = {"do": "revise", "scenario": EDGE | {"title": "Dawn"}}
    with ThreadPoolExecutor() as pool:
        with locked(server.store):
            sent = pool.submit(game.send, "GM", revise)
            eventually(lambda: not server.host.queues[game.id].idle)
            for _ in range(3):
                assert game.view("Bo")["title"] == EDGE["title"]
            assert not sent.done()
        assert sent.result().status_code == 200
    assert game.view("Bo")["title"] == "Dawn"


def test_a_command_that_waits_too_long_is_refused_and_can_be_sent_again(server, monkeypatch):
    game = server.new(EDGE)
    game.view("Bo")
    monkeypatch.setattr(sqlite, "BUSY", 0.05)
    announcement = {"do": "announce", "text": "Supper."}
    with locked(server.store):
        assert game.send("GM", announcement, "key").status_code == 503
        assert game.view("Bo")["history"] == []
    assert game.send("GM", announcement, "key").status_code == 200
    assert [entry["text"] for entry in game.view("Bo")["history"]] == ["Supper."]


def test_how_far_someone_read_is_written_once_the_lock_is_free(server):
    game = server.new(PARANOIA)
    game.do("GM", "open_scene", name="Briefing")
    game.do("Ada", "post", text="Friend Computer!")
    seat = game.seat("Bo")
    with locked(server.store), game.client("Bo") as bo:
        assert "Friend Computer!" in bo.get("").text
        assert server.store.notes(game.id, seat.id) == {}
    (name,) = eventually(lambda: server.store.notes(game.id, seat.id))
    assert name.startswith("read ")


def test_a_timer_that_falls_due_meanwhile_rings_afterwards(server):
    game = server.new(EDGE | {"house_rules": {"minutes_out": 1}})
    game.do("Ada", "attack", victim=game.tag("Bo"))
    game.do("Bo", "pass")
    game.do("Ada", "pass")
    game.do("GM", "finalize", character="Bo")
    with locked(server.store):
        server.ahead += 61_000
        assert game.view("Bo")["you"]["status"] == "out"
    eventually(lambda: game.view("Bo")["you"]["status"] == "active")


def test_a_new_player_is_shown_nothing_until_the_hand_over_is_saved(server):
    game = Stored(server.store, PARANOIA)
    game.do("Ada", "standing", text="I betray Bo.")
    with server.store.lock(game.id) as tx:
        heir = seats.hand_over(tx, game.seat("Ada"), with_private=False)
    with locked(server.store), sqlite.without_waiting():
        game.live.refresh()
        with pytest.raises(StoreDown, match="hand-over"):
            game.live.view(heir.id)
    game.wait(1_000)
    assert "betray" not in repr(game.live.view(heir.id))
