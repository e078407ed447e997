"""An ally who has been asked: undo, waking, and calling a GM."""

import pytest

from dustup.core.state import whole_table
from tests.games.edge.rules.table import Table, who


@pytest.fixture
def t():
    """Ada and then Dee have both asked Cy."""
    t = Table(Ada=who(5, 1, "Gang Up"), Bo=who(), Cy=who(), Dee=who(5, 1, "Gang Up"), Eli=who())
    t.do("Ada", "attack", victim="Bo", allies=["Cy"])
    t.do("Dee", "attack", victim="Eli", allies=["Cy"])
    return t


def askers(t):
    return [each.leader for each in t.view("Cy").invitations]


def test_a_void_leaves_a_later_fight_that_asked_the_same_ally(t):
    t.gm("void", character="Bo", reason="mistake")
    assert t.statuses() == "active active active fighting fighting"
    assert askers(t) == ["Dee"]


@pytest.mark.parametrize("declined", [False, True])
def test_a_void_leaves_a_later_fight_that_the_ally_joined(t, declined):
    if declined:
        t.do("Cy", "decline", leader="Ada")
        t.do("Cy", "join")
    else:
        t.do("Cy", "join", leader="Dee")
    t.do("Cy", "call_gm", reason="dispute")
    for name in ("Eli", "Dee", "Cy"):
        t.do(name, "pass")
    t.gm("void", character="Bo", reason="mistake")
    assert t.statuses() == "active active fighting fighting fighting"
    assert (t.view("Cy").fight.stage, askers(t)) == ("pop", [])


def test_undoing_an_answer_takes_back_a_rename_that_needed_it(t):
    t.do("Cy", "decline", leader="Ada")
    row = t.game.rows[-1].seq
    t.do("Cy", "decline")
    t.gm("edit", character="Cy", field="name", value="Cyril", reason="typo")
    t.gm("undo", row=row, reason="mistake")
    assert askers(t) == ["Ada"]


def test_an_invitation_wakes_the_ally():
    t = Table(Ada=who(), Bo=who(), Cy=who())
    t.view("Cy")
    watched = t.game.engine.state.trace.reads
    t.do("Ada", "attack", victim="Bo", allies=["Cy"])
    assert not watched.isdisjoint(map(whole_table, t.game.rows[-1].writes))


def test_an_ally_can_call_a_gm_before_answering_and_sees_no_more_for_it(t):
    (call,) = [action for action in t.view("Cy").actions if action.do == "call_gm"]
    t.send("Cy", "call_gm", reason="not here", **call.given)
    t.send("Bo", "call_gm", reason="dispute")
    assert [each.by for each in t.view("Ada").fight.calls] == ["Cy", "Bo"]
    assert t.view("Dee").fight.calls == []
    assert t.view("Cy").fight is None
    assert t.view("Cy").history[-1].text == "Cy calls a GM: not here."
    t.send("Cy", "decline", leader="Ada")
    assert t.refused(t.send, "Cy", "call_gm", reason="stalling", **call.given).code == "stale"
    t.send("Cy", "call_gm", reason="stalling")
    assert [each.by for each in t.view("Dee").fight.calls] == ["Cy"]
