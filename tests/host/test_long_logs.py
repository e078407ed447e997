"""In a long game, a command reads the rows that it needs, and never many under the write lock."""

from contextlib import contextmanager

import msgspec
import pytest
import sqlalchemy as sa

from dustup.engine import baselines
from dustup.games.registry import GAMES
from dustup.host import answers, loaded_game, seats
from dustup.host.loading import read_game
from dustup.store import schema
from dustup.store.transaction import Transaction
from tests.support.stored import EDGE, PARANOIA, Stored, everything, tamper

LONG = 2_100  # rows, so that there is a snapshot
FEW = 150


def lengthen(game, rows=LONG):
    filler = game.request("GM", "announce", text="Carry on.")
    for _ in range(rows // 100):
        assert game.live.run([filler] * 100) == [answers.DONE] * 100
    return game


def head(game):
    return game.live.engine.progress.head


def assert_sound(game):
    def facts(engine):
        return msgspec.json.encode((engine.state.contents(), engine.progress))

    whole = facts(read_game(GAMES.systems, game.store, game.id, snapshot=False))
    assert facts(game.live.engine) == whole == facts(game.again().live.engine)


@contextmanager
def reading(game):
    """Counts the rows that are read, in all and under the write lock."""
    counts, rows, lock, locked = {"all": 0, "locked": 0}, Transaction.rows, game.store.lock, []

    def counted(tx, *args):
        found = rows(tx, *args)
        counts["all"] += len(found)
        counts["locked"] += len(found) * len(locked)
        return found

    @contextmanager
    def noted(id_):
        with lock(id_) as tx:
            locked.append(tx)
            try:
                yield tx
            finally:
                locked.clear()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Transaction, "rows", counted)
        patch.setattr(game.store, "lock", noted)
        yield counts


def snapshots(game):
    with game.store.database.read() as connection:
        return connection.scalars(sa.select(schema.snapshots.c.body)).all()


def test_recent_steps_cost_few_rows_in_any_server_and_after_a_restart(either_store):
    game = lengthen(Stored(either_store, EDGE))
    game.pop_bo()
    other, kept = game.again(), snapshots(game)
    for server, follower in ((other, game), (game, other)):
        with reading(game) as read:
            server.do("GM", "undo")
            follower.live.refresh()
        assert 0 < read["all"] < 2 * FEW
        assert_sound(server)
        assert_sound(follower)
    assert kept and snapshots(game) == kept
    with reading(game) as read:
        game.do("GM", "void", character="Bo", reason="A slip")
    assert read["all"] < FEW
    with reading(game) as read:
        game.do("GM", "withdraw", row=2)
        assert b"withdrawn already" in game.send("GM", "withdraw", row=2).body
        with game.store.lock(game.id) as tx:
            seats.hand_over(tx, game.seat("Bo"), with_private=False)
        game.live.refresh()
    assert read["all"] < 10 and game.live.engine.progress.reseated
    with reading(game) as read:
        for scenario in (
            baselines.draft(game.live.engine),
            game.system.export(other.live.engine.state),
        ):
            game.live.engine.preview(scenario)
    assert read["all"] < FEW


def test_an_undone_post_is_found_without_reading_the_others(either_store):
    game = Stored(either_store, PARANOIA)
    game.do("Ada", "post", text="Oops.", ooc=True, asides=[{"to": "Bo", "text": "Psst."}])
    ref = next(told.ref for told in game.told("GM") if "Oops" in told.text)
    game.do("GM", "undo")
    with reading(lengthen(game, 200)) as read:
        game.do("GM", "withdraw_post", post=ref)
    assert read["all"] == 1
    assert not any("Oops" in text or "Psst" in text for text in game.texts("Bo", limit=None))


@pytest.mark.parametrize("command", [{"do": "undo", "row": 3}, {"do": "start"}])
def test_a_long_replay_is_done_before_the_lock_and_leaves_a_snapshot(either_store, command):
    game = Stored(either_store, EDGE)
    game.do("GM", "practice")
    game.pop_bo()
    batch = [lengthen(game).request("GM", "announce", text="First."), game.request("GM", **command)]
    with reading(game) as read:
        assert game.live.run(batch) == [answers.DONE] * 2
    assert read["all"] > LONG and read["locked"] == 0
    assert game.status("Bo") == "active" and game.announced().count("First.") == 1
    assert_sound(game)
    with reading(game) as read:
        lengthen(game, 100).again()
    assert read["all"] < 700


@pytest.mark.parametrize("interruptions", [1, 99])
def test_a_long_undo_allows_for_what_another_server_did_meanwhile(
    either_store, monkeypatch, interruptions
):
    game = Stored(either_store, EDGE)
    game.do("GM", "attack", by="Ada", victim="Bo")
    other, play, calls = lengthen(game, 400).again(), game.live._play, []

    def interrupted(*args):
        played = play(*args)
        if len(calls) < min(interruptions, loaded_game.TRIES_BEFORE_LOCK):
            if calls:
                other.do("GM", "announce", text="Again.")
            else:
                other.do("Bo", "pass")
            calls.append(head(other))
        return played

    monkeypatch.setattr(game.live, "_play", interrupted)
    game.do("GM", "undo", row=2)
    assert game.rows()[-1].voids == (2, calls[0]) and head(game) == calls[-1] + 1
    assert_sound(game)


def test_a_long_undo_keeps_the_refusal_that_its_retry_got_from_another_server(
    either_store, monkeypatch
):
    game = lengthen(Stored(either_store, EDGE), 400)
    request = game.request("GM", "undo", "key", row=2, expect=[3])
    other, play, answered = game.again(), game.live._play, []

    def interrupted(*args):
        played = play(*args)
        answered.extend([] if answered else other.live.run([request]))
        return played

    monkeypatch.setattr(game.live, "_play", interrupted)
    assert game.live.run([request]) == answered and answered[0].status == 409


def test_exactly_the_undone_steps_are_crossed_out(either_store):
    game = Stored(either_store, EDGE)
    game.do("GM", "attack", by="Ada", victim="Bo")
    game.do("Bo", "pass")
    game.do("GM", "announce", text="Between.")
    game.do("Ada", "pass")
    game.do("GM", "undo", row=2)
    crossed = {(told.row, told.undone) for told in game.told("GM", limit=None) if told.row > 1}
    assert crossed == {(2, True), (3, True), (4, False), (5, True), (6, False)}


def test_damage_before_a_practice_with_an_upload_does_not_leave_it_half_ended(either_store):
    game = lengthen(Stored(either_store, EDGE), 100)
    game.do("GM", "practice")
    game.do("GM", "revise", scenario=EDGE | {"title": "Corrected"})
    tamper(either_store, schema.log.update().where(schema.log.c.seq == 1).values(body=b"{"))
    before = game.live.version
    assert game.send("GM", "start") == answers.UNREADABLE
    assert game.live.version == before and game.view().title == "Corrected"


def test_damage_that_a_long_undo_meets_changes_nothing_and_recent_undos_still_work(either_store):
    game = lengthen(Stored(either_store, EDGE))
    game.pop_bo()
    tamper(either_store, schema.log.update().where(schema.log.c.seq == 50).values(body=b"{"))
    before = everything(either_store, "snapshots")
    assert game.send("GM", "undo", row=100) == answers.UNREADABLE
    assert everything(either_store, "snapshots") == before
    game.do("GM", "undo")
    assert game.status("Bo") == game.again().status("Bo") == "popped"
