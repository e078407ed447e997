"""Scenes, rounds, the draft and the ambush."""

import pytest

from dustup.core.roles import GM
from tests.games.paranoia.rules.table import Table

AMBUSH = {"attacker": "Bot", "target": "Ada", "weapon": "Laser"}


def split():
    return Table().scene(characters=["Ada", "Bo"]).scene("Hall")


def test_p17_a_character_acts_is_attacked_and_spends_in_one_scene():
    table = split()
    table.refused("P17", GM, "open_scene", name="Lift", characters=["Ada"])
    table.refused("which_scene", GM, "open_round")
    table.gm("open_round", scene="canteen").refused("P18", "Cy", "declare", text="Me too.")
    table.refused("P19", "Ada", "declare", text="Zap.", attack="Cy", weapon="Laser")
    table.refused("P28", "Ada", "spend", target="Cy", points=1)
    table.refused("P17", GM, "end_scene", scene="Canteen")


def test_p17_a_hit_outside_any_scene_leaves_only_what_lasts():
    ada = Table().hurt("Ada", "wounded")["Ada"]
    assert (ada.injuries, ada.locked) == (["wounded"], False)


def test_p17_a_scenes_name_can_be_used_again_once_it_has_ended():
    table = Table().scene()
    table.refused("name_taken", GM, "open_scene", name="CANTEEN", characters=[])
    table.gm("end_scene").scene().gm("open_round", scene="Canteen")
    assert len({thread.id for thread in table.view().threads if thread.kind == "scene"}) == 2


def test_p17_a_scene_has_a_greatest_size():
    table = Table(**{f"Extra {number}": {"npc": True} for number in range(97)})
    table.refused(
        "too_many", GM, "open_scene", name="Rally", characters=list(table.view().characters)
    )
    table.scene(characters=list(table.view().characters)[1:])
    table.refused("too_many", GM, "move", character="Ada")


def test_p17_a_move_keeps_a_lock_and_an_unserved_snafu():
    table = split().hurt("Ada", "wounded").gm("open_round", scene="Canteen").say("Bo")
    table.spend("Bo", "Ada", 3).gm("move", character="Ada", scene="Hall")
    assert (table.sheet.round.phase, table.view("Bo").spends) == ("closed", {})
    table.gm("open_round", scene="Hall")
    table.refused("P9", "Ada", "declare", text="Zap.", attack="Cy", weapon="Laser")
    table.refused("P29", "Ada", "spend", target="Ada", points=1)


def test_p25_nobody_is_moved_away_from_an_attack():
    table = split().gm("open_round", scene="Canteen").shoot("Bo", "Ada")
    table.refused("P25", GM, "move", character="Ada", scene="Hall")


def test_p18_a_scene_has_one_round_at_a_time_and_posts_flow_through_it():
    table = Table().round().by("Ada", "post", text="Hello.")
    table.refused("P18", GM, "open_round")
    assert table.history("Bo")[-1].text == "Hello."


def test_p18_a_form_drawn_for_an_earlier_round_is_refused():
    table = Table().round()
    old = table.view("Ada").actions[0].given
    table.finish().gm("open_round").refused("late", "Ada", "declare", text="Late.", **old)
    table.refused("late", GM, "close_round", **old)


@pytest.mark.parametrize(
    "wrong",
    [
        {"attack": "Bo", "weapon": "Laser", "skill": "Stealth"},
        {"attack": "Bo"},
        {"weapon": "Laser"},
        {"attack": "Bo", "weapon": "Drill"},
        {"attack": "Ada", "weapon": "Laser"},
        {"attack": "Cy", "weapon": "Laser"},
        {"text": " "},
    ],
)
def test_p19_an_action_is_words_and_at_most_one_legal_roll(wrong):
    Table().round().hurt("Cy", "killed").refused("P19", "Ada", "declare", **{"text": "Hm."} | wrong)


def test_p19_a_new_declaration_replaces_the_earlier_one():
    table = Table().round().shoot("Ada", "Bo").say("Bo", "Ada")
    assert [(d.character, d.attack) for d in table.sheet.round.declarations] == [
        ("Bo", ""),
        ("Ada", ""),
    ]


def test_p20_a_round_waits_until_each_player_has_declared_died_or_gone_down():
    table = Table().round().say("Ada").hurt("Bo", "down")
    assert table.sheet.round.waiting == ["Cy"]
    table.refused("P20", GM, "roll")
    assert table.hurt("Cy", "killed").sheet.round.phase == "closed"


def test_p20_a_round_that_waits_for_nobody_closes_at_once():
    table = Table().scene(characters=["Ada", "Bot"]).hurt("Ada", "down").gm("open_round")
    assert table.sheet.round.phase == "closed"


@pytest.mark.parametrize(("rules", "hours"), [({}, 24), ({"round_hours": 0.5}, 0.5)])
def test_p21_after_more_than_a_day_the_absent_forfeit(rules, hours):
    table = Table(rules).round().spend("Cy", "Ada", -5).shoot("Ada", "Bo").say("Bo").hours(hours)
    assert table.sheet.round.phase == "open"
    table.game.wait(1)
    assert table.sheet.round.forfeited == ["Cy"]
    table.refused("P21", "Cy", "declare", text="Sorry.")
    table.refused("P21", "Cy", "spend", target="Ada", points=0)
    assert (table.finish(Ada=6)["Cy"].perversity, table["Bo"].injuries) == (20, [])


def test_p21_the_gm_can_close_early_and_admit_a_late_player():
    table = Table().round().say("Ada").gm("close_round")
    table.refused("P21", GM, "close_round")
    table.refused("P21", GM, "admit", character="Ada")
    table.hours(30).gm("admit", character="Bo").hours(23).say("Bo")
    assert (table.sheet.round.phase, table.sheet.round.forfeited) == ("closed", ["Cy"])


def test_p21_an_extension_and_a_pause_put_the_deadline_back():
    table = Table().round().gm("extend", hours=6).gm("pause").hours(100).gm("resume").hours(30)
    assert table.sheet.round.phase == "open"
    assert table.hours(0.01).sheet.round.phase == "closed"


def test_p22_only_npcs_and_the_down_declare_in_a_closed_round():
    table = Table().round().say("Ada").hurt("Bo", "down").gm("close_round").hurt("Cy", "down")
    table.refused("P22", "Ada", "declare", text="Wait.")
    table.refused("P21", "Cy", "declare", text="Wait.")
    table.say("Bo").gm("declare", text="Beep.", **{"as": "Bot"}).gm("roll")
    table.refused("P22", "Bo", "declare", text="Wait.")
    table.refused("P22", GM, "declare", text="Beep.", **{"as": "Bot"})


def test_p24_the_draft_is_rolled_once_and_changes_nothing_until_published():
    table = Table().round().shoot("Ada", "Bo")
    table.refused("P24", GM, "publish")
    draft = table.roll(dice={"Ada": 1}).sheet.draft
    table.refused("P24", GM, "roll")
    assert (table.sheet.draft, draft[0].result, table["Bo"].status) == (draft, "killed", "alive")
    assert table.gm("publish", narration="Bo pops.")["Bo"].status == "killed"
    assert "Bo pops." in table.story("Cy")
    table.refused("P18", GM, "publish")


def test_p24_publishing_meets_the_game_as_it_then_stands():
    table = Table().round().shoot("Ada", "Bo").roll(dice={"Ada": 10})
    assert table.gm("equip", character="Bo", armour="Reflec").gm("publish")["Bo"].injuries == [
        "snafued"
    ]


@pytest.mark.parametrize(
    ("change", "injuries"),
    [({"result": "down"}, ["down"]), ({"die": 20}, []), ({"modifier": -10}, [])],
)
def test_p24_the_gm_overrules_with_a_reason_that_only_gms_read(change, injuries):
    table = Table().round().shoot("Ada", "Bo").roll(dice={"Ada": 1})
    table.refused("P24", GM, "overrule", character="Ada", result="success", reason="No.")
    table.refused("P24", GM, "overrule", character="Bo", result="miss", reason="No.")
    table.gm("overrule", character="Ada", reason="Too soon.", **change).gm("publish")
    assert (table["Bo"].status, table["Bo"].injuries) == ("alive", injuries)
    assert "Too soon." in table.story()
    assert "The draft had: Ada attacks Bo with Laser and hits. Bo is Killed" in table.story()
    assert b"Too soon" not in table.seen("Ada")


@pytest.mark.parametrize(("order", "ada"), [([], []), (["Bo"], ["snafued", "wounded"])])
def test_p25_p29_order_decides_whether_a_lock_voids_a_spend(order, ada):
    table = Table().round().shoot("Ada", "Bo").shoot("Bo", "Ada").spend("Bo", "Bo", 5)
    table.roll(dice={"Ada": 10, "Bo": 15}, order=order).gm("publish")
    assert (table["Ada"].injuries, table["Bo"].perversity) == (ada, 20 if order else 25)


def test_p25_a_declared_attack_outlives_its_maker_their_weapon_and_their_skill():
    table = Table().round().shoot("Ada", "Bo").hurt("Ada", "vaporized")
    table.gm("unequip", character="Ada", weapon="Laser")
    table.gm("edit", character="Ada", field="skills.Violence", expect=10, reason="Forgot.")
    assert "wounded" in table.finish(Ada=10)["Bo"].injuries


def test_p26_an_ambush_is_one_attack_between_rounds_applied_at_once():
    table = Table().scene().gm("ambush", die=12, modifier=5, **AMBUSH)
    assert table["Ada"].injuries == ["snafued", "maimed"]
    table.refused("P26", GM, "ambush", attacker="Ada", target="Bo", weapon="Laser")
    table.refused("P19", GM, "ambush", **AMBUSH | {"weapon": "Drill"})
    table.refused("P31", GM, "ambush", die=21, **AMBUSH)
    table.gm("open_round").refused("P26", GM, "ambush", **AMBUSH)


@pytest.mark.parametrize("step", ["snafued", "down", "killed"])
def test_p26_the_flustered_and_the_fallen_ambush_nobody(step):
    Table().scene().hurt("Bot", step).refused("P26", GM, "ambush", **AMBUSH)
