"""The rolls that the GM gives and makes."""

from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import product

import pytest
from icepool import d, d20

from dustup.core.roles import GM
from dustup.games.paranoia.rules.model.rolls import contest_chances
from dustup.games.paranoia.rules.system import SYSTEM as PARANOIA
from tests.games.paranoia.rules.table import PLAYERS, PUBLIC, Table


def test_p36_plain_words_get_a_roll_with_its_odds_and_keep_their_place():
    table = Table().round().say("Ada").shoot("Bo", "Cy").spend("Cy", "Ada", 2)
    table.gm("set_roll", character="Ada", skill="stealth")
    assert [(o.character, o.success) for o in table.sheet.odds] == [("Ada", "1/2"), ("Bo", "1/2")]
    assert table.view("Cy").scene.round.declarations[0].skill == "Stealth"
    table.finish(Ada=10, Bo=20)
    assert "Ada rolls Stealth and succeeds" in table.story("Cy")
    assert table["Cy"].perversity == 23


def test_p36_a_roll_that_is_taken_away_makes_its_spends_free():
    table = Table().round().shoot("Ada", "Bo").spend("Bo", "Ada", -5)
    table.gm("set_roll", character="Ada").finish()
    assert (table["Bo"].perversity, table["Bo"].injuries) == (25, [])
    assert "Ada makes no open roll" in table.story("Bo")


def test_p36_only_a_newly_open_roll_clears_done():
    table = Table().round().say(*PLAYERS)

    def after(**roll):
        for name in PLAYERS:
            table.by(name, "done")
        return table.gm("set_roll", character="Cy", **roll).sheet

    assert len(after(skill="Stealth", secret=True).done) == 3
    assert len(after(skill="Violence").done) == 3  # it is still secret
    assert after(secret=False).no_chance == list(PLAYERS)
    assert len(after(skill="Violence").done) == 3
    assert after(attack="Bo", weapon="Laser").done == []
    assert len(after().done) == 3


def test_p36_a_secret_roll_shows_in_nothing_that_the_others_get():
    one, other = (Table().round().say(*PLAYERS).by("Bo", "done") for _ in range(2))
    other.gm("set_roll", character="Ada", attack="Bo", weapon="Laser", secret=True)
    other.gm("set_roll", character="Ada", skill="Stealth")
    assert (one.seen("Bo"), one.seen(PUBLIC)) == (other.seen("Bo"), other.seen(PUBLIC))
    assert "in secret, Ada rolls Stealth" in other.story("Ada")


def test_p36_a_latecomer_is_not_told_the_roll_of_words_that_they_did_not_hear():
    table = Table().scene(characters=["Ada", "Bo"]).gm("open_round").say("Ada")
    table.gm("move", character="Cy").gm("set_roll", character="Ada", skill="Stealth")
    assert "Ada rolls Stealth" in table.story("Bo")
    assert "Stealth" not in table.story("Cy")


def test_p36_refusals():
    table = Table().scene().hurt("Ada", "snafued").gm("open_round").say("Ada")
    table.refused("no_declaration", GM, "set_roll", character="Bo", skill="Stealth")
    table.refused("P9", GM, "set_roll", character="Ada", attack="Bo", weapon="Laser")
    unknown = table.refused("no_rating", GM, "set_roll", character="Ada", skill="Stelth")
    assert "Stealth" in unknown.message
    table.refused("forbidden", "Ada", "set_roll", character="Ada", skill="Stealth")
    table.roll().refused("rolled", GM, "set_roll", character="Ada", skill="Stealth")


@pytest.mark.parametrize(
    ("seen_by", "told"), [("scene", {"Ada", "Bo"}), ("player", {"Ada"}), ("gm", set())]
)
def test_p37_who_is_told_of_a_check(seen_by, told):
    table = Table().round().say("Ada").spend("Bo", "Ada", 5)
    table.gm("check", character="Ada", skill="Stealth", modifier=1, die=10, seen_by=seen_by)
    assert {n for n in ("Ada", "Bo") if "Ada rolls Stealth and fails" in table.story(n)} == told
    assert {n for n in ("Ada", "Bo") if "against die 10" in table.story(n)} == told - {"Bo"}
    assert "Stealth 8 + modifier 1 = 9 against die 10" in table.story()
    assert "The odds were 45%" in table.story()


def test_p37_several_are_checked_at_once_and_a_rating_needs_no_scene():
    table = Table().gm("check", character=["Ada", "Bo", "ada"], rating=20)
    assert table.story().count("makes a check and succeeds") == 2
    assert "Bo" not in table.story("Ada")
    table.refused("bad_die", GM, "check", character=["Ada", "Bo"], rating=9, die=3)
    table.refused("bad_die", GM, "check", character="Ada", rating=9, die=21)
    table.refused("no_rating", GM, "check", character="Ada", skill="Juggling")
    table.refused("no_roll", GM, "check", character="Ada")
    table.refused("two_rolls", GM, "check", character="Ada", skill="Stealth", rating=3)
    table.refused("nobody", GM, "check", character=[], rating=3)


def test_p37_twins_that_differ_in_secret_rolls_and_their_undoing_look_the_same():
    one, other = (Table().scene(tension=20).gm("open_round").shoot("Ada", "Bo") for _ in range(2))
    other.gm("check", character=list(PLAYERS), skill="Stealth", seen_by="gm", against="Bot")
    row = other.game.rows[-1].seq
    other.gm("dice", dice="3d6", reason="Wandering bots")
    for table in one, other:
        table.finish(Ada=5).by("Cy", "post", text="Oh.")
    assert len(other.view().witnessed) == 5
    other.gm("undo", row=row, reason="A slip")
    assert len(other.view().witnessed) == 1
    for who in (*PLAYERS, PUBLIC):
        assert one.seen(who) == other.seen(who)


@pytest.mark.parametrize(
    ("die", "other", "verb"), [(3, 6, "wins"), (3, 5, "ties"), (3, 4, "loses"), (15, 20, "wins")]
)
def test_p38_the_greater_margin_wins(die, other, verb):
    table = Table().scene()
    against = {"against": "Bo", "against_skill": "Violence", "against_die": other}
    table.gm("check", character="Ada", skill="Stealth", die=die, seen_by="scene", **against)
    assert f"Ada rolls Stealth against Bo's Violence and {verb}" in table.story("Cy")
    assert f"Violence 10 against die {other}" in table.story("Bo")
    assert "Violence 10" not in table.story("Ada")


@pytest.mark.parametrize("seen_by", ["scene", "player"])
def test_p38_an_opponent_who_is_not_known_or_not_there_stays_so(seen_by):
    table = Table().scene(characters=["Ada"])
    before = table.seen("Bo")
    table.gm("check", character="Ada", skill="Stealth", against="Bot", seen_by=seen_by)
    assert "against someone" in table.story("Ada")
    assert b"Bot" not in table.seen("Ada")
    table.gm("check", character="Ada", skill="Stealth", against="Bo", seen_by=seen_by)
    assert table.seen("Bo") == before
    table.refused("bad_target", GM, "check", character="Ada", skill="Stealth", against="Ada")
    table.refused("no_roll", GM, "check", character="Ada", rating=5, against="Bo")


def test_opposed_odds_equal_icepools_and_what_real_checks_do():
    for rating, other in product((-1, 5, 12, 24), repeat=2):
        lead = (rating - d20) - (other - d20)
        assert contest_chances(rating, other) == {
            "win": lead.probability(">", 0),
            "tie": lead.probability(0),
            "loss": lead.probability("<", 0),
        }
    table, seen = Table(), Counter()
    against = {"against": "Bo", "against_skill": "Violence"}
    for die, other in product(range(1, 21), repeat=2):
        table.gm("check", character="Ada", skill="Stealth", die=die, against_die=other, **against)
        seen[table.game.rows[-1].events[0].verdicts[0]] += Fraction(1, 400)
    assert seen == contest_chances(8, 10)
    assert "win 38.25%, tie 4.5%, loss 57.25%" in table.story()


def test_plain_dice_have_icepools_odds():
    table, totals = Table().scene(), Counter()
    for faces in product(range(1, 5), repeat=3):
        table.game.engine.dice = partial(lambda left, sides: next(left) * (sides == 4), iter(faces))
        table.gm("dice", dice="3D4 - 2", seen_by="scene")
        totals[int(table.history("Ada")[-1].text.split("= ")[1][:-1])] += 1
    assert totals == dict((3 @ d(4) - 2).items())


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        *(("0d6", "from 1 to 100"), ("1000000d6", "from 1 to 100"), ("2d0", "sides")),
        *(("d" + "9" * 150, "sides"), ("-1d6", "like d20"), ("six", "like d20"), ("2d6+", "like")),
    ],
)
def test_bad_dice_are_refused_with_the_cause(dice, cause):
    assert cause in Table().refused("bad_dice", GM, "dice", dice=dice).message


def test_p35_a_witnessed_roll_waits_until_it_is_charged_or_dismissed():
    table = (
        Table().scene(tension=9).gm("ambush", attacker="Ada", target="Bo", weapon="Laser", die=1)
    )
    for _ in range(21):
        table.gm("check", character="Cy", skill="Stealth", die=9)
    table.gm("check", character="Cy", skill="Stealth", die=10).gm("end_scene")
    shot, *rest = table.view().witnessed
    assert (shot.character, shot.scene, len(rest)) == ("Ada", "Canteen", 21)
    table.gm("treason", character="Ada", text="Murder", roll=shot.id)
    assert table.view().ledger[0].roll == "Ambush: Ada attacks Bo with Laser, die 1"
    table.refused("no_sighting", GM, "dismiss", roll=shot.id)
    assert table.gm("dismiss", roll=[each.id for each in rest]).view().witnessed == []
    assert table.gm("undo", reason="A slip").view().witnessed == rest
    assert table.view().dossiers["Bo"].deaths == [
        "Clone 1 was killed by Ada with Laser in Canteen."
    ]
    assert "witness" not in table.story("Cy")


def test_a_death_that_is_edited_away_is_not_counted():
    table = Table().hurt("Ada", "killed").hurt("Ada", "vaporized").gm("arrive", character="Ada")
    table.hurt("Ada", "killed").gm("edit", character="Ada", field="status", value="alive")
    assert table.view().dossiers["Ada"].deaths == ["Clone 1 was killed."]


def test_everyone_is_awarded_and_fined_in_one_step_or_not_at_all():
    table = Table().gm("award", character=["Ada", "Bo"], points=5, reason="Zeal")
    table.gm("debrief", perversity={"Ada": 3, "Cy": -99}, treason={"Bo": 2}, reason="Soup")
    assert [table[name].perversity for name in PLAYERS] == [33, 30, 0]
    assert [(e.character, e.points, e.text) for e in table.view().ledger] == [("Bo", 2, "Soup")]
    assert "Zeal" in table.story()
    assert not {"Zeal", "Soup"} & set(table.story("Bo").split())
    table.refused("npc", GM, "debrief", perversity={"Ada": 3, "Bot": 1})
    table.refused("no_points", GM, "debrief", perversity={"Ada": 0})


def test_a_reason_is_optional_on_every_command_and_is_the_gms_alone():
    for kind in PARANOIA.commands:
        if kind.__module__.startswith("dustup.games"):
            fields = kind.__struct_fields__[::-1]
            assert dict(zip(fields, kind.__struct_defaults__[::-1], strict=False))["reason"] == ""
    table = Table().round().shoot("Ada", "Bo")
    table.refused("forbidden", "Ada", "done", reason="Bored")
    table.roll().gm("overrule", character="Ada", result="miss")
    assert table.sheet.draft[0].overruled


@pytest.mark.parametrize("change", [{}, {"secret": True}, {"skill": "Stealth"}])
def test_p36_a_new_player_is_not_told_of_the_earlier_ones_secret_roll(change):
    table = Table().round().shoot("Ada", "Bo", secret=True)
    table.game.hand_over("Ada")
    before = table.seen("Ada")
    table.gm("set_roll", character="Ada", **change)
    assert table.seen("Ada") == before
    assert "secret" in table.history()[-1].text
