"""A round waits for a player who is there again, and withdrawn words are not said for them."""

import pytest

from dustup.core.roles import GM
from tests.games.paranoia.rules.table import Table


def away(days=9):
    return Table().by("Ada", "standing", text="I nod.").by("Ada", "away", days=days).round()


@pytest.mark.parametrize("plan", [{"days": 0}, {"days": 2, "starts_in": 5}])
def test_an_open_round_waits_for_someone_who_is_back(plan):
    table = away().rename("Ada", "Eve").by("Eve", "away", **plan).say("Bo", "Cy")
    assert table.sheet.round.waiting == ["Eve"]
    assert "Eve is back, and the round waits" in table.story("Bo")
    assert table.say("Eve").view("Eve").declaration.text == "I act."


def test_it_waits_when_the_dates_run_out_and_says_the_standing_words_once():
    table = away(days=0.5).say("Bo").hours(13)
    assert table.sheet.round.waiting == ["Cy", "Ada"]
    assert table.hours(12).sheet.round.forfeited == ["Cy"]
    assert table.story("Bo").count("I nod.") == 1


def test_undoing_a_return_ends_the_wait():
    assert away().by("Ada", "away", days=0).gm("undo", reason="No.").sheet.round.waiting == [
        "Bo",
        "Cy",
    ]


def test_someone_who_declared_while_away_is_not_waited_for():
    table = away().say("Ada").by("Ada", "away", days=0)
    assert table.sheet.round.waiting == ["Bo", "Cy"]
    table.refused("cannot_admit", GM, "admit", character="Ada")


def test_an_open_round_waits_for_the_new_player_of_an_absent_character():
    table = away().say("Bo").hand_over("Ada")
    assert table.gm("undo", reason="Not Bo's words.").sheet.round.waiting == ["Bo", "Cy", "Ada"]
    assert table.say("Bo", "Cy", "Ada").view("Ada").declaration.text == "I act."


@pytest.mark.parametrize("new_player", [False, True])
def test_a_closed_round_opens_only_when_the_gm_admits_them(new_player):
    table = away().say("Bo", "Cy")
    table.hand_over("Ada") if new_player else table.by("Ada", "away", days=0)
    assert table.sheet.round.phase == "closed"
    table.gm("admit", character="Ada").say("Ada")
    assert table.view("Ada").declaration.text == "I act."


def withdraw(table):
    ref = next(told.ref for told in table.history() if told.kind == "declaration")
    return table.gm("withdraw_post", post=ref)


def test_withdrawn_words_of_a_standing_declaration_are_not_said_again():
    table = withdraw(away().rename("Ada", "Eve")).finish().gm("open_round")
    assert "I nod." not in table.story("Bo")
    assert "Eve no longer has a standing declaration" in table.story("Eve")


def test_no_undo_brings_a_withdrawn_standing_declaration_back():
    table = withdraw(away()).gm("undo", reason="No.")
    assert table.view("Ada").sheet.standing is None and "I nod." not in table.story("Bo")


def test_a_standing_declaration_with_other_words_stays():
    table = withdraw(away().hand_over("Ada").by("Ada", "standing", text="I bow."))
    assert table.view("Ada").sheet.standing.text == "I bow."
