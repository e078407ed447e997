"""An undo in a stored game, as this server, another and a restarted one see it."""

import msgspec
import pytest
import sqlalchemy as sa

from dustup.backup.verification import verify
from dustup.games.registry import GAMES
from dustup.host import answers
from dustup.store import schema
from tests.support.stored import EDGE, PARANOIA, Stored, everything, full_disk, tamper


def assert_sound(*servers):
    engines = [each.live.engine for each in (*servers, servers[0].again())]
    facts = [(each.state.contents(), each.progress, each.history.items) for each in engines]
    assert len(set(map(msgspec.json.encode, facts))) == 1
    assert [each.faults for each in verify(GAMES.systems, servers[0].store)] == [[]]


def test_servers_follow_each_others_undos(either_store):
    game = Stored(either_store, EDGE)
    game.pop_bo()
    other = game.again()
    for server, follower in ((other, game), (game, other)):
        server.do("GM", "undo")
        follower.live.refresh()
        assert_sound(server, follower)
    assert game.status("Bo") == "fighting"


@pytest.mark.parametrize("command", [{"do": "undo", "row": 3}, {"do": "start"}])
def test_an_undo_keeps_what_came_before_it_in_its_commit(either_store, command):
    game = Stored(either_store, EDGE)
    game.do("GM", "practice")
    game.pop_bo()
    batch = [game.request("GM", "announce", text="First."), game.request("GM", **command)]
    assert game.live.run(batch) == [answers.DONE] * 2
    assert game.status("Bo") == "active" and game.announced().count("First.") == 1
    assert_sound(game)


def test_an_undo_allows_for_what_another_server_did_just_before(either_store):
    game = Stored(either_store, EDGE)
    game.do("GM", "attack", by="Ada", victim="Bo")
    game.again().do("Bo", "pass")
    game.do("GM", "undo", row=2)
    assert game.rows()[-1].voids == (2, 3)
    assert_sound(game)


def test_an_undo_keeps_the_refusal_that_its_retry_got_from_another_server(either_store):
    game = Stored(either_store, EDGE)
    game.do("GM", "attack", by="Ada", victim="Bo")
    request, other = game.request("GM", "undo", "key", row=2, expect=[2, 3]), game.again()
    refused = other.live.run([request])
    other.do("Bo", "pass")
    assert game.live.run([request]) == refused and refused[0].status == 409


def test_exactly_the_undone_steps_are_crossed_out(either_store):
    game = Stored(either_store, EDGE)
    game.do("GM", "attack", by="Ada", victim="Bo")
    game.do("Bo", "pass")
    game.do("GM", "announce", text="Between.")
    game.do("Ada", "pass")
    game.do("GM", "undo", row=2)
    crossed = {(told.row, told.undone) for told in game.told("GM", limit=None) if told.row > 1}
    assert crossed == {(2, True), (3, True), (4, False), (5, True), (6, False)}


def test_an_undone_post_can_be_withdrawn_with_its_asides(either_store):
    game = Stored(either_store, PARANOIA)
    game.do("Ada", "post", text="Oops.", ooc=True, asides=[{"to": "Bo", "text": "Psst."}])
    ref = next(told.ref for told in game.told("GM") if "Oops" in told.text)
    game.do("GM", "undo")
    game.again().do("GM", "withdraw_post", post=ref)
    assert not any("Oops" in text or "Psst" in text for text in game.texts("Bo", limit=None))


def test_a_practice_ends_in_one_commit_or_not_at_all(either_store):
    game, commits = Stored(either_store, PARANOIA), []
    game.do("GM", "practice")
    game.do("GM", "revise", scenario=PARANOIA | {"title": "Corrected"})
    game.do("GM", "open_scene", name="Briefing")
    for n in range(10):
        game.do("Ada", "post", text=f"Post {n}")
    other, watch, before = game.again(), game.watch("Bo"), everything(either_store)

    def crossed_out(history):
        return {told.undone for told in history if told.kind == "post"}

    with full_disk(either_store, "UPDATE games"):
        assert game.send("GM", "start", "key") == answers.NO_ROOM
    assert (everything(either_store), game.changed_watches()) == (before, [])
    assert crossed_out(game.told("Bo")) == {False}
    assert_sound(game)
    sa.event.listen(either_store.database.engine, "commit", lambda _: commits.append(1))
    game.do("GM", "start", "key")
    assert (len(commits), game.changed_watches()) == (1, [watch])
    assert crossed_out(watch.latest.history) == crossed_out(other.told("Bo")) == set()
    assert crossed_out(other.told("GM")) == {True}
    assert game.view().title == "Corrected"
    assert_sound(game, other)


def test_damage_on_disk_does_not_stop_an_open_game_from_undoing(either_store):
    game = Stored(either_store, EDGE)
    game.pop_bo()
    tamper(either_store, schema.log.update().where(schema.log.c.seq == 1).values(body=b"{"))
    game.do("GM", "undo")
    assert game.status("Bo") == "popped"
