"""A step depends on the same things from a seat as with `as`, and not on how it was sent."""

import pytest

from tests.support.stored import EDGE, PARANOIA, Stored


@pytest.mark.parametrize(("scenario", "do"), [(EDGE, "message"), (PARANOIA, "standing")])
def test_a_seat_and_the_gm_acting_for_it_depend_on_the_same(either_store, scenario, do):
    game = Stored(either_store, scenario)
    game.do("Ada", do, text="One")
    game.do("GM", do, by="Ada", text="Two")
    own, acted = game.rows()[-2:]
    assert set(own.reads) == set(acted.reads)


def test_a_message_goes_with_its_senders_arrival(either_store):
    game = Stored(either_store, EDGE)
    game.do("GM", "add_character", name="Fay", ov=1, dv=1)
    game.do("Fay", "message", text="Hello")
    arrival, message = (row.seq for row in game.rows()[-2:])
    game.do("GM", "undo", row=arrival, reason="A slip")
    assert message in game.rows()[-1].voids
