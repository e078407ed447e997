"""A new character is a new seat, whatever their name."""

import pytest

from dustup.engine.history import Query
from dustup.host.seats import Unseated
from tests.support.stored import EDGE, PARANOIA, Stored


@pytest.fixture(params=[EDGE, PARANOIA], ids=["edge", "paranoia"])
def game(request, server):
    return Stored(server.store, request.param)


def add(game, name="Fay", **more):
    needed = {"ov": 1, "dv": 1} if game.system.name == "edge" else {}
    game.do("GM", "add_character", name=name, **needed, **more)
    return game.seat(name)


def remove(game, name="Fay"):
    game.do("GM", "remove", table="characters", name=name)


def undo(game):
    game.do("GM", "undo")


def opens(game, seat):
    try:
        return bool(game.live.view(seat.id))
    except Unseated:
        return False


@pytest.mark.parametrize("take_away", [remove, undo])
@pytest.mark.parametrize("restart", [False, True])
def test_the_same_name_again_is_another_seat(game, take_away, restart):
    old = add(game)
    take_away(game)
    game = game.again() if restart else game
    new = add(game, secret="The murderer")
    assert (opens(game, old), opens(game, new)) == (False, True)


def test_a_founding_characters_name_is_no_way_into_their_messages(server):
    game = Stored(server.store, EDGE)
    old = game.seat("Ada")
    game.do("GM", "message", to=["Ada"], text="For the first Ada")
    remove(game, "Ada")
    new = add(game, "Ada")
    assert not opens(game, old)
    assert "first Ada" not in str(game.live.history(game.live.reader(new.id), Query()))


def test_undoing_a_removal_gives_the_same_player_their_seat_back(game):
    old = add(game)
    remove(game)
    new = add(game)
    undo(game)
    undo(game)
    assert (opens(game, old), opens(game, new)) == (True, False)


@pytest.mark.parametrize("take_away", [remove, undo])
def test_the_end_of_a_practice_leaves_each_seat_as_it_was(game, take_away):
    game.do("GM", "practice")
    old = add(game)
    take_away(game)
    new, other = add(game), add(game, "Gil")
    game.do("GM", "start")
    assert [opens(game, seat) for seat in (old, new, other)] == [False, True, True]
