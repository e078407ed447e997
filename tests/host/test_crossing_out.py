"""A large undo is crossed out in several commits, and a stop between them harms nothing."""

from contextlib import closing

import pytest
import sqlalchemy as sa
from dustup.store.history import PARTS

from dustup.backup.verification import verify
from dustup.games.registry import GAMES
from dustup.store import StoreDown, schema, transaction
from dustup.store.failures import Busy
from dustup.store.transaction import Transaction
from tests.support.processes import views
from tests.support.stored import PARANOIA, Stored, eventually, tamper


@pytest.fixture
def game(either_store, monkeypatch):
    monkeypatch.setattr(transaction, "MOST_CROSSED", 3)
    game = Stored(either_store, PARANOIA)
    game.do("GM", "practice")
    game.do("GM", "open_scene", name="Briefing")
    for n in range(10):
        game.do("Ada", "post", text=f"Post {n}")
    return game


def standing(game):
    return [told.text for told in game.told("Bo", kinds=("post",)) if not told.undone]


def faults(game):
    return [fault for verdict in verify(GAMES.systems, game.store) for fault in verdict.faults]


def stop_after_the_first_commit(game, monkeypatch):
    def fail(*_):
        raise StoreDown("the server has stopped")

    with monkeypatch.context() as stopped:
        stopped.setattr(Transaction, "cross_out_more", fail)
        game.do("GM", "start")


def test_no_commit_crosses_out_much_and_the_answer_waits_for_them_all(game):
    crossed = sa.select(sa.func.count(sa.distinct(schema.history.c.place // PARTS)))
    counts, watch = [0], game.live.watch(game.seat("Bo").id)

    @sa.event.listens_for(game.store.database.engine, "commit")
    def count(connection):
        counts.append(connection.scalar(crossed.where(schema.history.c.undone)))

    game.do("GM", "start")
    sa.event.remove(game.store.database.engine, "commit", count)
    assert sorted(set(counts)) == [0, 3, 6, 9, 11]
    game.live.publish()
    assert {told.undone for told in watch.history if told.kind == "post"} == {True}
    assert standing(game) == faults(game) == []


def test_a_server_that_starts_finishes_it(game, monkeypatch):
    stop_after_the_first_commit(game, monkeypatch)
    with game.store.read(game.id) as tx:
        assert tx.uncrossed()
    assert faults(game) == []
    assert standing(game.again()) == []
    with game.store.read(game.id) as tx:
        assert not tx.uncrossed()


def test_a_second_server_finishes_it_before_it_shows_anything(game, monkeypatch):
    other = game.again()
    stop_after_the_first_commit(game, monkeypatch)
    assert standing(other) == faults(game) == []


def test_open_streams_see_it_finished_though_another_process_got_in_between(server, monkeypatch):
    monkeypatch.setattr(transaction, "MOST_CROSSED", 3)
    game = server.new(PARANOIA, practice=True)
    game.do("GM", "open_scene", name="Briefing")
    for n in range(10):
        game.do("Ada", "post", text=f"Post {n}")

    def locked_out(*_):
        raise Busy

    def crossed_out():
        return {told.undone for told in watch.latest[0].history if told.kind == "post"}

    with closing(views(server.url, game.seat("Bo"))) as stream:
        next(stream)
        watch = server.host.queues[game.id].game.watches.by_seat[game.seat("Bo").id]
        with monkeypatch.context() as meanwhile:
            meanwhile.setattr(Transaction, "cross_out_more", locked_out)
            game.do("GM", "start")
            assert False in crossed_out()
        eventually(lambda: crossed_out() == {True}, seconds=20)


def test_history_that_is_wrongly_left_standing_is_still_a_fault(game):
    game.do("GM", "start")
    tamper(game.store, schema.history.update().filter_by(kind="post").values(undone=False))
    assert "does not match the log" in faults(game)[0]
