"""The simulator notices a leaked handout, and a counter that is not conserved."""

from msgspec.structs import replace

from dustup.core.fields import rules as fields
from dustup.core.handouts import library
from dustup.games.registry import GAMES
from dustup.simulate.run import play_seed


def failure():
    return play_seed(GAMES.simulations["edge"], 0).failure


def test_a_packet_that_is_open_before_its_time_is_caught(monkeypatch):
    monkeypatch.setattr(library, "opened_at", lambda state, handout: 0)
    assert failure().startswith("leak: ")


def test_a_payment_that_costs_nothing_is_caught(monkeypatch):
    paid = fields.paid
    monkeypatch.setattr(fields, "paid", lambda *given: replace(paid(*given), left=999))
    assert failure().startswith("counters: ")


def test_a_packet_that_nobody_had_to_open_is_caught(monkeypatch):
    monkeypatch.setattr(library, "unsealed_at", lambda state, handout, characters: 0)
    assert failure().startswith("leak: ")
