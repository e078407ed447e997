"""A call or a message waits until a person has dealt with it, and no longer."""

import pytest

from dustup.core.roles import GM
from tests.games.edge.rules.table import KLINIK, Table, who


def waiting(t):
    return [letter.text for letter in t.view().letters]


@pytest.mark.parametrize("ending", ["finalize", "void"])
def test_a_call_outlasts_its_fight_and_the_desk_sees_it(ending):
    t = Table(Ada=who(5), Bo=who())
    t.fight("Ada", "Bo")
    t.send("Bo", "call_gm", reason="dispute")
    t.gm(ending, character="Bo")
    [call] = t.view(KLINIK).calls
    assert (call.by, call.reason, waiting(t)) == ("Bo", "dispute", ["dispute"])
    t.send(KLINIK, "answer", message=call.id)
    assert (t.view(KLINIK).calls, waiting(t), t.view("Bo").unanswered) == ([], [], 0)
    assert t.refused(t.send, KLINIK, "answer", message=call.id).code == "no_call"


def test_help_is_private_and_its_words_wait_for_a_gm():
    t, quiet = (Table(Ada=who(), Bo=who()) for _ in range(2))
    for each in (t, quiet):
        each.do("Ada", "attack", victim="Bo")
    t.send("Bo", "help", text="I feel faint")
    assert t.seen("Ada") == quiet.seen("Ada")
    [call] = t.view(KLINIK).calls
    assert (call.by, "faint" in t.seen(KLINIK), waiting(t)) == ("Bo", False, ["I feel faint"])
    assert t.refused(t.send, KLINIK, "answer", message=call.id).code == "forbidden"
    t.gm("answer", message=t.view().letters[0].id, text="Coming")
    assert (t.news("Bo"), waiting(t)) == (["A GM writes to Bo: Coming"], [])


@pytest.mark.parametrize("stop", ["hold", "pause", "end"])
def test_help_needs_no_words_and_works_while_play_is_stopped(stop):
    t = Table(Ada=who())
    t.gm(stop)
    for n in range(20):
        t.send("Ada", "message", text=f"Question {n}")
    t.send("Ada", "help")
    assert t.refused(t.send, "Ada", "help").code == "called"
    t.send(KLINIK, "answer", message=t.view(KLINIK).calls[0].id)
    assert len(waiting(t)) == 20


def test_only_its_own_answer_clears_a_message_and_undoing_that_loses_no_later_one():
    t = Table(Ada=who())
    for text in ("Who?", "Where?"):
        t.send("Ada", "message", text=text)
    t.gm("message", to=["Ada"], text="Your lights are on")
    assert waiting(t) == ["Who?", "Where?"]
    t.send(GM, "answer", message=t.view().letters[0].id, text="The butler")
    row = t.game.rows[-1].seq
    assert (waiting(t), t.view("Ada").unanswered) == (["Where?"], 1)
    t.send("Ada", "help")
    t.gm("undo", row=row)
    assert waiting(t) == ["Who?", "Where?", "help"]
