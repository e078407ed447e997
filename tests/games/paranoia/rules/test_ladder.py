"""The seven steps, death and clones."""

import pytest

from dustup.core.roles import GM
from dustup.games.paranoia.rules.model.ladder import LETTERS
from tests.games.paranoia.rules.table import Table

SHOT = {"text": "Zap.", "attack": "Bo", "weapon": "Laser"}


def marks(table, name="Ada"):
    return table[name].status, table[name].injuries, table[name].locked


def test_p1_the_steps_run_from_okay_to_vaporized():
    assert [int(LETTERS[letter]) for letter in "OSWMDKV"] == list(range(7))


def test_p1_the_next_round_is_the_next_in_their_own_scene():
    table = Table().scene(characters=["Ada", "Bo"]).scene("Hall").hurt("Ada", "snafued")
    for do in ("open_round", "close_round", "roll", "publish"):
        table.gm(do, scene="Hall")
    table.gm("open_round", scene="Canteen").refused("P9", "Ada", "declare", **SHOT)


@pytest.mark.parametrize(
    ("step", "at_once", "after_a_round", "after_the_scene"),
    [
        ("okay", ([], False), ([], False), []),
        ("snafued", (["snafued"], False), ([], False), []),
        ("wounded", (["snafued", "wounded"], True), (["wounded"], False), ["wounded"]),
        ("maimed", (["snafued", "maimed"], True), (["maimed"], True), ["maimed"]),
        ("down", (["down"], True), (["down"], True), ["down"]),
    ],
)
def test_p2_p3_p4_p5_p6_each_step_leaves_its_marks(step, at_once, after_a_round, after_the_scene):
    table = Table().scene().hurt("Ada", step)
    assert marks(table) == ("alive", *at_once)
    assert marks(table.gm("open_round").finish()) == ("alive", *after_a_round)
    assert marks(table.gm("end_scene")) == ("alive", after_the_scene, False)


@pytest.mark.parametrize("step", ["killed", "vaporized"])
def test_p7_p8_the_dead_are_locked_until_the_clone_arrives(step):
    table = Table().scene().hurt("Ada", step).gm("end_scene")
    assert marks(table) == (step, [], True)
    assert marks(table.gm("arrive", character="Ada")) == ("alive", [], False)


def test_p8_those_who_saw_a_vaporization_can_applaud_once():
    table = Table().scene(characters=["Ada", "Bo", "Bot"]).hurt("Bot", "killed")
    table.refused("P8", "Bo", "applaud", character="Bot")
    table.hurt("Ada", "vaporized").by("Bo", "applaud", character="Ada")
    assert table.history("Bo")[-2].data == {"applause": "Ada"}
    assert table.view("Ada").scene.members[0].applause == 1
    table.refused("P8", "Bo", "applaud", character="Ada")
    table.refused("P8", "Cy", "applaud", character="Ada")


def test_p9_a_snafu_spares_this_round_and_bars_only_attacks_in_the_next():
    table = Table().round().hurt("Ada", "snafued").shoot("Ada", "Bo").finish(Ada=20)
    words = "Snafued: you can do anything but attack until the end of round 2."
    assert table.view("Ada").you.state == [words]
    table.gm("open_round").refused("P9", "Ada", "declare", **SHOT)
    assert table.view("Ada").you.state == [words]
    table.say("Ada", skill="Stealth").finish().gm("open_round").shoot("Ada", "Bo")


def test_p10_a_new_hit_never_removes_or_shortens_a_mark():
    table = Table().scene().hurt("Ada", "maimed").gm("open_round").hurt("Ada", "wounded").finish()
    assert table["Ada"].injuries == ["snafued", "wounded", "maimed"]
    table.gm("open_round").finish()
    assert marks(table) == ("alive", ["wounded", "maimed"], True)


@pytest.mark.parametrize(
    ("escalate", "left"), [(False, ["wounded"]), (True, ["wounded", "maimed"])]
)
def test_p10_a_second_wound_maims_only_under_the_house_rule(escalate, left):
    table = Table({"wounds_escalate": escalate}).hurt("Ada", "wounded").hurt("Ada", "wounded")
    assert table["Ada"].injuries == left


def test_p10_each_maiming_takes_a_limb_that_the_gm_can_name():
    table = Table().round()
    table.refused("P10", GM, "name_limb", character="Bo", limb="nose")
    table.shoot("Ada", "Bo").shoot("Cy", "Bo").roll(dice={"Ada": 7, "Cy": 7})
    table.gm("name_limb", character="Bo", limb="left arm")
    assert "left arm" in table.sheet.draft[0].effect
    assert b"left arm" not in table.seen("Bo")
    assert table.gm("publish")["Bo"].limbs == ["left arm", ""]
    assert table.gm("name_limb", character="Bo", limb="foot")["Bo"].limbs == ["left arm", "foot"]


def test_p11_the_down_roll_only_when_allowed_and_only_that_round():
    table = Table().scene().hurt("Ada", "down").gm("open_round").say("Ada")
    table.refused("P11", "Ada", "declare", text="I hide.", skill="Stealth")
    table.refused("P11", GM, "allow", character="Bo")
    table.gm("allow", character="Ada").shoot("Ada", "Bo").hurt("Ada", "snafued").finish(Ada=20)
    table.gm("open_round").refused("P11", "Ada", "declare", **SHOT)
    table.gm("allow", character="Ada").refused("P9", "Ada", "declare", **SHOT)


def test_p11_only_the_gm_knows_that_what_the_down_see_is_unreliable():
    table = Table().scene()
    table.refused("P11", GM, "mislead", character="Ada", text="Bo has two heads.")
    table.hurt("Ada", "down").gm("mislead", character="Ada", text="Bo has two heads.")
    assert table.history("Ada")[-1].text == "Bo has two heads."
    assert b"nreliable" not in table.seen("Ada")
    assert "Unreliable" in table.story()
    assert b"two heads" not in table.seen("Bo")


def test_p12_treatment_lifts_no_lock_and_no_snafu():
    table = Table().scene().hurt("Ada", "wounded").hurt("Ada", "down")
    table.gm("treat", character="Ada", injury="wounded").gm("treat", character="Ada", injury="down")
    assert marks(table) == ("alive", ["snafued"], True)
    table.refused("P12", GM, "treat", character="Ada", injury="down")


def test_p13_death_costs_once_and_wipes_the_other_marks():
    table = Table(Ada={"perversity": 50}).scene().hurt("Ada", "maimed").hurt("Ada", "killed")
    assert marks(table.hurt("Ada", "wounded")) == ("killed", [], True)
    table.hurt("Ada", "vaporized").hurt("Ada", "killed")
    assert (table["Ada"].status, table["Ada"].perversity) == ("vaporized", 30)


@pytest.mark.parametrize(("cost", "left"), [(0, 25), (5, 20), (40, 0)])
def test_p13_death_cost_is_a_house_rule(cost, left):
    assert Table({"death_cost": cost}).hurt("Ada", "killed")["Ada"].perversity == left


def test_p14_the_dead_spend_on_others():
    table = Table().scene().hurt("Ada", "killed").gm("open_round").spend("Ada", "Bo", -5)
    table.refused("P29", "Ada", "spend", target="Ada", points=1)
    assert table.shoot("Bo", "Cy").finish(Bo=6)["Cy"].injuries == []
    assert table["Ada"].perversity == 0


def test_p15_a_clone_arrives_between_rounds_unhurt_and_with_the_kit():
    table = Table().round().hurt("Ada", "maimed")
    table.refused("P15", GM, "arrive", character="Bo")
    table.hurt("Ada", "killed").refused("P15", GM, "arrive", character="Ada")
    table.finish().gm("arrive", character="Ada")
    assert (marks(table), table["Ada"].clone) == (("alive", [], False), 2)
    table.gm("open_round").shoot("Ada", "Bo")


def test_p15_a_clone_can_be_scheduled_for_some_rounds_later():
    table = Table().round().hurt("Ada", "killed").gm("schedule_clone", character="Ada", rounds=2)
    assert table.finish()["Ada"].state[1] == "Your next clone arrives after 1 more round."
    assert table.gm("open_round").finish()["Ada"].clone == 2


def test_p15_a_clone_can_be_scheduled_for_the_next_scene_or_called_off():
    table = Table().round()
    for name in ("Ada", "Bo"):
        table.hurt(name, "killed").gm("schedule_clone", character=name)
    table.finish().gm("schedule_clone", character="Bo", cancel=True).gm("end_scene")
    assert table["Ada"].status == "killed"
    assert (table.scene("Hall")["Ada"].status, table["Bo"].status) == ("alive", "killed")


def test_p15_a_clone_moved_into_a_round_arrives_after_it():
    table = Table().scene(characters=["Bo"]).gm("open_round").hurt("Ada", "killed")
    table.gm("schedule_clone", character="Ada").gm("move", character="Ada")
    assert table["Ada"].status == "killed"
    assert table.finish()["Ada"].status == "alive"


@pytest.mark.parametrize(("name", "clones"), [("Ada", 6), ("Bot", 1)])
def test_p16_clones_run_out_unless_more_are_granted(name, clones):
    table = Table().hurt(name, "killed")
    for _ in range(clones - 1):
        table.gm("arrive", character=name).hurt(name, "killed")
    table.refused("P16", GM, "arrive", character=name)
    table.gm("grant_clones", character=name, clones=1).gm("arrive", character=name)
    assert (table[name].clone, table[name].clones_left) == (clones + 1, 0)


def test_p10_a_hit_outside_a_scene_leaves_the_marks_that_were_carried_out():
    table = Table().scene().hurt("Ada", "wounded").gm("move", character="Ada", out=True)
    table.hurt("Ada", "maimed").gm("move", character="Ada")
    assert (table["Ada"].injuries, table["Ada"].locked) == (["snafued", "wounded", "maimed"], True)
    table.gm("open_round").finish()
    assert (table["Ada"].injuries, table["Ada"].locked) == (["wounded", "maimed"], False)
