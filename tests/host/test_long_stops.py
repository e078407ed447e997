"""Timed handouts wait for a server that was stopped for long. Edge's other clocks do not."""

import pytest

from dustup.engine.game import HELD
from tests.support.stored import EDGE, HOUR, MINUTE, Stored

PACKET = {"title": "Packet", "text": "The flood.", "to": ["Ada"], "after": "30m"}


@pytest.fixture
def game(either_store):
    game = Stored(either_store, EDGE | {"handouts": [PACKET]})
    game.wait(10 * MINUTE)
    game.pop_bo()
    return game


def assert_comes_after(game, minutes):
    game.wait(minutes * MINUTE - 1000)
    assert not game.view("Ada").handouts
    game.wait(1000)
    assert game.view("Ada").handouts == ("Packet",)


def test_a_handout_keeps_its_time_left_and_the_gms_are_told_once(game):
    game = game.again(down_for=72 * HOUR).again(down_for=0)
    assert game.status("Bo") == "active"
    assert (game.texts("GM").count(HELD), game.texts("Ada").count(HELD)) == (1, 0)
    assert_comes_after(game, 20)


def test_a_short_stop_counts_as_time_played(game):
    game = game.again(down_for=15 * MINUTE)
    assert HELD not in game.texts("GM")
    assert_comes_after(game, 5)


def test_an_undo_does_not_release_what_waited(game):
    game = game.again(down_for=72 * HOUR)
    game.do("GM", "undo", reason="Not yet")
    assert_comes_after(game, 20)


def test_correcting_a_late_date_does_not_put_it_off_again(game):
    game = game.again(down_for=2 * HOUR, wrong_by=72 * HOUR)
    game.set_calendar(0)
    assert_comes_after(game, 20)


def test_slips_from_a_long_stop_keep_their_own_times(game):
    game = game.again(down_for=2 * HOUR)
    for ago in (10, 40):
        game.do("GM", "paper_result", beater="Ada", victim="Bo", popped=["Bo"], minutes_ago=ago)
    assert game.status("Bo") == "out"
