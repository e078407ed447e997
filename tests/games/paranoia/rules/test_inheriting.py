"""What a new player is told of the earlier player's declaration."""

import pytest

from tests.games.paranoia.rules.table import Table


def hand_over(table, name):
    engine = table.game.engine
    engine.hand_over(table.viewer(name).character, engine.progress.head + 1)
    return table.gm("announce", text="Welcome.")


@pytest.mark.parametrize("again", [False, True])
def test_a_secret_roll_is_told_only_to_the_player_who_declared_it(again):
    table = hand_over(Table().round().shoot("Ada", "Bo", secret=True), "Ada")
    if again:
        table.shoot("Ada", "Bo", secret=True)
    table.finish(Ada=1)
    assert ("In secret: " in table.story("Ada")) == ("Your roll" in table.story("Ada")) == again
    assert "In secret: " in table.story()


def test_an_open_roll_is_told_to_the_new_player():
    table = hand_over(Table().round().shoot("Ada", "Bo"), "Ada").finish(Ada=1)
    assert "Your roll" in table.story("Ada")


def test_withdrawn_words_are_gone_from_a_game_in_memory_too():
    table = Table().round().roll().gm("publish", narration="Bo is the mole.")
    row = next(told.row for told in table.history() if told.kind == "narration")
    assert "mole" not in table.gm("withdraw", row=row).story("Ada")
    assert "mole" in table.story()
