"""The simulator finds access that comes back, when that is put in."""

import pytest

from dustup.engine.spent_ids import SpentIds
from dustup.simulate import seating
from dustup.store.copies import access
from tests.simulate.test_leaks import first_failure, is_leak


@pytest.mark.parametrize("system", ["edge", "paranoia"])
def test_a_new_character_in_an_earlier_ones_seat_is_caught(monkeypatch, system):
    monkeypatch.setattr(SpentIds, "__contains__", lambda *_: False)
    assert is_leak(first_failure(system), "an earlier player's link opens the new")


def test_a_restore_that_forgets_what_was_revoked_is_caught(monkeypatch):
    monkeypatch.setattr(seating, "RESTORES", 0.2)
    monkeypatch.setattr(access, "remember", lambda _tx: None)
    assert is_leak(first_failure("edge"), "old link in again")
