"""A number in one's own history is no proof of holding the paper card."""

import pytest

from dustup.core.roles import GM
from dustup.games.edge.invariants import CardAccounts
from dustup.games.edge.rules.model.events import CardMoved
from dustup.simulate.violation import Violation
from tests.games.edge.rules.table import MINUTE, Table, who


def looted():
    """Bo has looted Ada's club and given it to Cy, and Ada is back."""
    t = Table(Ada=who(1, 1, "Club"), Bo=who(5), Cy=who(), Dee=who(), Tim=who(temporary=True))
    number = t.number("Ada", "Club")
    t.knock_out("Bo", "Ada")
    t.do("Bo", "give", card="Club", to="Cy")
    return t, number


def asked():
    t, number = looted()
    t.wait(15 * MINUTE)
    t.send("Ada", "take", number=number)
    return t, number


@pytest.mark.parametrize("answerer", ["Cy", GM])
@pytest.mark.parametrize(("do", "holder"), [("confirm_take", "Ada"), ("refuse_take", "Cy")])
def test_a_card_held_before_waits_for_its_holder_or_a_gm(answerer, do, holder):
    t, number = asked()
    assert (t["Cy"].cards, "Cy" in t.seen("Ada")) == (["Club"], False)
    assert "Ada asks to take Club" in t.news("Cy")[-1]
    [action] = [each for each in t.view(answerer).actions if each.do == do]
    for other in ("Ada", "Bo"):
        assert t.refused(t.send, other, do, number=number).code == "no_claim"
    t.send(answerer, do, **action.given)
    assert (t[holder].cards, t.view().claims) == (["Club"], [])
    assert ("confirmed" if holder == "Ada" else "refused") in t.news("Ada")[-1]


def test_it_is_the_player_who_has_held_it_whoever_they_play():
    t, number = looted()
    t.gm("deal", card="Axe", to="Tim", reason="plot")
    t.gm("lend", character="Tim", to="Ada")
    t.send("Ada", "take", number=number)
    t.wait(15 * MINUTE)
    t.gm("set_status", character="Dee", status="out", reason="plot")
    t.gm("lend", character="Tim", to="Dee")
    t.send("Ada", "take", number=t.number("Tim", "Axe"))
    assert [t[name].cards for name in ("Ada", "Cy", "Tim")] == [[], ["Club"], ["Axe"]]
    assert [claim.name for claim in t.view().claims] == ["Axe"]  # the first went with the loan


def test_a_request_lapses_when_the_card_moves_and_is_not_answered_for_another():
    t, number = asked()
    assert t.refused(t.send, "Bo", "take", number=number).code == "asked"
    t.do("Cy", "give", card="Club", to="Dee")
    assert t.view().claims == []
    t.send("Bo", "take", number=number)
    assert t.refused(t.send, "Dee", "confirm_take", number=number, to="Ada").code == "stale"


def test_only_a_gm_hands_back_what_lies_on_the_street():
    t, number = looted()
    t.gm("move_card", number=number, reason="dropped")
    t.send("Cy", "take", number=number)
    assert t.view().street == ["Club"]
    t.gm("confirm_take", number=number)
    assert t["Cy"].cards == ["Club"]


def test_after_any_other_take_the_old_holder_can_call_a_gm_in_one_tap():
    t, number = looted()
    t.send("Dee", "take", number=number)
    call = t.view("Cy").history[-1].data["command"]
    assert "Dee has scanned Club" in t.news("Cy")[-1]
    assert t.refused(t.send, "Dee", **call).code == "no_card"
    t.send("Cy", **call)
    assert [(each.by, number in each.text) for each in t.view().letters] == [("Cy", True)]


def test_the_simulators_accounts_catch_a_take_that_skips_the_confirmation():
    t, number = looted()
    accounts = CardAccounts()
    for row in t.game.rows:
        for event in row.events:
            accounts.enter(event)
    accounts.enter(CardMoved(number, 0, t["Dee"].id, "taken"))
    with pytest.raises(Violation, match="taken back unconfirmed"):
        accounts.enter(CardMoved(number, 0, t["Ada"].id, "taken"))
