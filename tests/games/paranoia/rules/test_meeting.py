"""Who knows of an NPC, who hears a declaration, and how much of a scene is public."""

import pytest

from dustup.core.roles import GM
from tests.games.paranoia.rules.table import PLAYERS, PUBLIC, Table


@pytest.fixture
def table():
    table = Table(Mastermind={"npc": True, "public": "Runs the plot."})
    return table.scene("Lobby", characters=["Ada", "Bo"])


def who_knows(table, name="Mastermind"):
    def knows(who):
        return name in [face.name for face in table.view(who).cast]

    return [who for who in PLAYERS if knows(who)] + ["public"] * knows(PUBLIC)


def test_an_unmet_npc_is_in_nothing_that_a_player_or_the_public_gets(table):
    table.gm("open_round").scene("Lair", characters=["Mastermind"])
    table.gm("post", scene="Lair", voice="Mastermind", text="Soon.")
    for who in (*PLAYERS, PUBLIC):
        assert b"Mastermind" not in table.seen(who)
        assert b"Runs the plot" not in table.seen(who)
    assert who_knows(table, "Cy") == [*PLAYERS, "public"]


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("post", {"text": "Hello?", "to": ["NAME"]}),
        ("declare", {"text": "Bang.", "attack": "NAME", "weapon": "Laser"}),
        ("standing", {"text": "Bang.", "attack": "NAME", "weapon": "Laser"}),
        ("spend", {"target": "NAME", "points": 1}),
        ("applaud", {"character": "NAME"}),
    ],
)
@pytest.mark.parametrize("name", ["Mastermind", "Mastermnd"])
def test_a_refusal_is_the_same_as_if_there_were_no_such_npc(table, do, fields, name):
    fields = {k: name if v == "NAME" else [name] if v == ["NAME"] else v for k, v in fields.items()}
    without = Table().scene("Lobby", characters=["Ada", "Bo"])
    refusals = [
        t.gm("open_round").refused("unknown_name", "Ada", do, **fields) for t in (table, without)
    ]
    assert str(refusals[0]) == str(refusals[1])


@pytest.mark.parametrize(
    ("do", "fields", "know"),
    [
        ("move", {"character": "Mastermind"}, ["Ada", "Bo"]),
        ("post", {"voice": "mastermind", "text": "Boo."}, ["Ada", "Bo"]),
        ("post", {"voice": "Mastermind", "text": "Boo.", "to": ["Cy"]}, ["Cy"]),
        ("post", {"as": "Mastermind", "text": "Boo.", "to": ["Bo"]}, ["Bo"]),
        ("post", {"text": "You two.", "to": ["Cy", "Mastermind"]}, ["Cy"]),
        ("introduce", {"character": "Mastermind", "to": ["Ada", "Cy"]}, ["Ada", "Cy"]),
        ("introduce", {"character": "Mastermind"}, [*PLAYERS, "public"]),
    ],
)
def test_meeting_an_npc_and_undoing_it(table, do, fields, know):
    assert who_knows(table.gm(do, **fields)) == know
    for who in PLAYERS:
        assert (b"Mastermind" in table.seen(who)) == (who in know)
    assert who_knows(table.gm("undo", reason="Too soon.")) == []


def test_an_npc_stays_known_after_leaving_and_after_a_rename(table):
    table.gm("move", character="Mastermind").gm("move", character="Mastermind", out=True)
    table.gm("move", character="Cy")
    table.gm("edit", character="Mastermind", field="name", value="Boss", reason="Shorter.")
    assert who_knows(table, "Boss") == ["Ada", "Bo"]
    table.by("Ada", "post", text="Hello.", to=["Boss"])
    assert who_knows(table.gm("set_public"), "Boss") == ["Ada", "Bo", "public"]


def test_withdrawing_the_only_post_in_a_voice_undoes_the_meeting(table):
    for text in "One.", "Two.":
        table.gm("post", voice="Mastermind", text=text)
    one, two = (told.ref for told in table.history() if told.ref)
    assert who_knows(table.gm("withdraw_post", post=one)) == ["Ada", "Bo"]
    table.gm("withdraw_post", post=two)
    assert b"Mastermind" not in table.seen("Ada")


def test_undoing_a_meeting_takes_no_later_one_with_it(table):
    row = table.gm("post", voice="Mastermind", text="Boo.").game.rows[-1].seq
    table.gm("move", character="Mastermind").gm("undo", row=row, reason="No.")
    assert table.game.rows[-1].voids == (row,)
    assert who_knows(table) == ["Ada", "Bo"]


def test_only_an_npc_is_introduced_and_only_by_the_gm(table):
    table.refused("not_npc", GM, "introduce", character="Ada")
    table.refused("forbidden", "Ada", "introduce", character="Mastermind")


def test_a_latecomer_hears_only_what_is_declared_after_they_came(table):
    table.gm("open_round").by("Ada", "declare", text="Before.", attack="Bo", weapon="Laser")
    table.gm("move", character="Cy").gm("admit", character="Cy")
    table.by("Bo", "declare", text="After.")
    round_ = table.view("Cy").scene.round
    assert ([each.text for each in round_.declarations], round_.declared_earlier) == (
        ["After."],
        ["Ada"],
    )
    assert b"Before." not in table.seen("Cy")
    table.by("Ada", "declare", text="Again.")
    assert [each.text for each in table.view("Cy").scene.round.declarations] == ["After.", "Again."]


def test_a_scene_has_three_states_and_each_is_offered_from_the_others(table):
    table.gm("post", text="Split.").gm("move", character="Cy").gm("post", text="Together.")

    def choose(words):
        offers = [action for action in table.view().actions if action.do == "set_public"]
        assert len(offers) == 2
        table.gm("set_public", **next(each.given for each in offers if words in each.label))
        posts = [told.text for told in table.history(PUBLIC) if told.kind == "post"]
        return table.view().threads[0].publicity, posts

    assert choose("private") == ("none", [])
    assert choose("default") == ("default", ["Together."])
    assert choose("public") == ("all", ["Split.", "Together."])
    assert choose("default") == ("default", ["Together."])


def test_the_default_does_not_name_a_scene_that_never_had_everyone(table):
    table.gm("set_public").gm("set_public", default=True)
    assert b"Lobby" not in table.seen(PUBLIC)


def test_a_gms_note_needs_a_reader(table):
    table.refused("no_readers", GM, "post", text="To whom?", to=[])
    assert "For the GM." in table.by("Ada", "post", text="For the GM.", to=[]).story()
