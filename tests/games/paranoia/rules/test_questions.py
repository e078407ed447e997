"""A player's words for the GM wait until a GM deals with them."""

import pytest

from dustup.core.refusal import Forbidden
from dustup.core.roles import GM
from tests.games.paranoia.rules.table import Table

WAYS = {
    "note": {"do": "post", "text": "May I?", "to": []},
    "aside": {"do": "post", "text": "Hello.", "asides": [{"text": "May I?"}]},
    "declaration": {"do": "declare", "text": "I act.", "gm_text": "May I?"},
    "standing declaration": {"do": "standing", "text": "I nod.", "gm_text": "May I?"},
}


def waiting(table):
    return [each.text for each in table.view().questions]


def asked(place="note"):
    table = Table().round().by("Ada", **WAYS[place])
    [question] = table.view().questions
    assert (question.character, question.place) == ("Ada", place)
    return table, question.id


@pytest.mark.parametrize("place", WAYS)
def test_only_its_answer_clears_a_question(place):
    table, id_ = asked(place)
    table.gm("post", text="Tie your boots.", to=["Ada"]).finish().rename("Ada", "Eve")
    table.by("Eve", "post", text="And this?", to=[])
    assert waiting(table) == ["May I?", "And this?"]
    assert waiting(table.gm("post", text="Yes.", to=["Eve"], answers=[id_])) == ["And this?"]
    assert waiting(table.gm("undo", reason="No.")) == ["May I?", "And this?"]


@pytest.mark.parametrize("place", WAYS)
def test_no_player_can_tell_that_it_was_dismissed(place):
    table, id_ = asked(place)
    before = table.seen("Ada")
    assert waiting(table.gm("dismiss_question", question=id_)) == []
    assert table.seen("Ada") == before
    table.refused("no_question", GM, "dismiss_question", question=id_)
    assert waiting(table.gm("undo", reason="No.")) == ["May I?"]


def test_declaring_again_neither_repeats_nor_clears_it():
    table, _ = asked("declaration")
    assert waiting(table.by("Ada", **WAYS["declaration"]).say("Ada")) == ["May I?"]


def test_it_waits_again_if_its_answer_is_withdrawn_or_it_is_reworded():
    table, id_ = asked()
    table.gm("post", text="Yes.", to=["Ada"], answers=[id_])
    assert waiting(table.gm("withdraw_post", post=table.history()[-1].ref)) == ["May I?"]
    table.gm("dismiss_question", question=id_).by("Ada", "edit_post", post=id_, text="Must I?")
    assert waiting(table) == ["Must I?"]
    assert waiting(table.by("Ada", "withdraw_post", post=id_)) == []


def test_an_answer_is_a_gms_and_must_reach_the_player():
    table, id_ = asked()
    table.refused("no_readers", GM, "post", text="Yes.", to=["Bo"], answers=[id_])
    table.refused("no_question", GM, "post", text="Yes.", answers=["none"])
    with pytest.raises(Forbidden):
        table.by("Bo", "post", text="Yes.", answers=[id_])


def test_it_outlasts_a_hand_over_and_is_marked_as_the_earlier_players():
    table = asked()[0].hand_over("Ada").by("Ada", "post", text="I am new.", to=[])
    assert [each.inherited for each in table.view().questions] == [True, False]


def test_words_for_another_player_or_from_an_npc_are_no_question():
    table = Table().round().by("Ada", "post", text="Psst.", to=["Bo"])
    table.gm("declare", text="Beep.", gm_text="It lies.", **{"as": "Bot"})
    assert waiting(table.gm("post", text="Beep?", to=[], **{"as": "Bot"})) == []
