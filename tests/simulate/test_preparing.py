"""The simulator notices a GM's slip that reaches a player."""

import pytest

from dustup.engine.preparing import Preparation
from dustup.games.paranoia.pages import narration
from dustup.games.registry import GAMES
from dustup.simulate.run import play_seed
from dustup.web.story_entries import story_entries


@pytest.mark.parametrize("system", GAMES.simulations)
def test_preparation_that_players_can_read_is_caught(monkeypatch, system):
    monkeypatch.setattr(Preparation, "includes", lambda *_: False)
    assert "read of the preparation" in play_seed(GAMES.simulations[system], 2, 10).failure


def test_withdrawn_narration_that_is_back_in_its_box_is_caught(monkeypatch):
    monkeypatch.setattr(narration, "with_edits", lambda _find, told: story_entries(told, []))
    failures = (play_seed(GAMES.simulations["paranoia"], seed).failure for seed in range(12))
    assert "withdrawn words are in a GM's draft" in next(filter(None, failures), "")
