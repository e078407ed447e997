"""Adding to the cast, editing it, exporting it and revising it."""

import msgspec
import pytest

from dustup.core.roles import GM
from dustup.games.paranoia.rules.system import SYSTEM as PARANOIA
from tests.games.paranoia.rules.table import Table, scenario, scenario_data


def edit(table, field, value, **owner):
    view = table.view()
    values = view.house_rules
    for kind, name in owner.items():
        values = view.dossiers[name].values if kind == "character" else view.weapons[name]
    expected = values.get(field, "")
    return table.gm("edit", field=field, value=value, expect=expected, reason="Why not.", **owner)


def changes(table, data):
    return [(f"{c.text}.", c.conflict) for c in table.game.engine.preview(scenario(data)).changes]


def test_an_npc_with_new_kit_can_join_a_fight():
    table = Table().scene().gm("add_weapon", name="Mop", damage="m1m")
    table.gm("add_armour", name="Lid", rating=1).gm("equip", character="Ada", armour="lid")
    table.gm("add_character", name="Guard", npc=True, skills={"Violence": 9}, weapons=["mop"])
    table.gm("move", character="Guard").gm(
        "ambush", attacker="Guard", target="Ada", weapon="Mop", die=9
    )
    assert table["Ada"].injuries == ["snafued", "wounded"]
    assert [member.seated for member in PARANOIA.cast(table.state)] == [True] * 3 + [False] * 2


@pytest.mark.parametrize(
    ("code", "command"),
    [
        ("name_taken", {"do": "add_character", "name": "ADA"}),
        ("unknown_name", {"do": "add_character", "name": "Di", "weapons": ["Lazer"]}),
        ("bad_sheet", {"do": "add_character", "name": "Di", "clones": 0}),
        ("bad_sheet", {"do": "add_character", "name": " "}),
        ("name_taken", {"do": "add_weapon", "name": "laser", "damage": "W3K"}),
        ("bad_sheet", {"do": "add_weapon", "name": "Mop", "damage": "K3W"}),
        ("bad_sheet", {"do": "add_armour", "name": "Lid", "rating": -1}),
        ("not_held", {"do": "unequip", "character": "Ada", "weapon": "Drill"}),
        ("no_kit", {"do": "equip", "character": "Ada"}),
    ],
)
def test_a_bad_addition_is_refused(code, command):
    Table().refused(code, GM, **command)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("public", "Tall."),
        ("perversity", "7"),
        ("clones", "2"),
        ("clone", "4"),
        ("skills.Violence", "3"),
        ("skills.Cookery", "12"),
        ("extra.Society", "Ducks"),
        ("weapons", "Drill, Laser"),
        ("armour", "Reflec"),
        ("npc", "true"),
        ("status", "killed"),
        ("limbs", "left arm, a limb"),
        ("snafued", "true"),
        ("locked", "true"),
    ],
)
def test_an_edit_changes_one_value_and_a_stale_one_is_refused(field, value):
    table = Table().scene()
    before = table.view().dossiers["Ada"].values
    after = edit(table, field, value, character="Ada").view().dossiers["Ada"].values
    assert after == before | {field: value} | ({"locked": "true"} if field == "status" else {})
    stale = {"field": field, "value": value, "expect": before.get(field, ""), "reason": "Again."}
    table.refused("stale", GM, "edit", character="Ada", **stale)
    assert "Why not." in table.story()
    assert b"Why not." not in table.seen("Ada")


@pytest.mark.parametrize(
    ("code", "field", "expected", "value"),
    [
        ("bad_value", "perversity", 25, "lots"),
        ("bad_sheet", "perversity", 25, -1),
        ("bad_sheet", "clones", 6, 0),
        ("bad_value", "status", "alive", "poorly"),
        ("bad_value", "name", "Ada", ""),
        ("name_taken", "name", "Ada", "bo"),
        ("unknown_name", "hair", "", "red"),
        ("in_round", "npc", False, True),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(code, field, expected, value):
    fields = {"field": field, "expect": expected, "value": value}
    Table().round().refused(code, GM, "edit", character="Ada", reason="Hm.", **fields)


def test_a_renamed_character_keeps_their_seat_and_their_declaration():
    table = Table().round().shoot("Ada", "Bo")
    seat = table.viewer("Ada")
    edit(table, "name", "Adah", character="Ada")
    assert (table.view(seat).you.name, table.sheet.declared) == ("Adah", ["Adah"])


def test_an_edit_that_fells_the_last_player_waited_for_closes_the_round():
    table = Table().round().say("Ada", "Bo")
    assert edit(table, "down", True, character="Cy").sheet.round.phase == "closed"


def test_weapons_and_house_rules_can_be_edited():
    table = edit(edit(Table(), "damage", "v1v", weapon="Laser"), "round_hours", "1.5")
    table.round().shoot("Ada", "Bo").hours(2).finish(Ada=10)
    assert table["Bo"].status == "vaporized"


def test_an_export_is_the_scenario_until_play_changes_it():
    table = Table(Bo={"perversity": 25, "extra": {"Society": "Ducks"}})
    first = scenario(scenario_data(Bo={"perversity": 25, "extra": {"Society": "Ducks"}}))
    assert PARANOIA.export(table.state) == first
    table.hurt("Ada", "killed").gm("arrive", character="Ada").gm(
        "equip", character="Ada", weapon="Drill"
    )
    exported = PARANOIA.export(table.state)
    ada = exported.characters[0]
    assert (ada.perversity, ada.clones, ada.weapons) == (5, 5, ("Laser", "Drill"))
    assert changes(table, msgspec.to_builtins(exported)) == []


def test_a_corrected_sheet_changes_what_was_corrected_and_keeps_play():
    table = Table().round().shoot("Ada", "Bo").hurt("Bo", "wounded")
    table.gm("award", character="Ada", points=5).gm("award", character="Bo", points=1)
    data = scenario_data({"death_cost": 1}, Ada={"perversity": 9, "secret": "New."}, Di={})
    data["weapons"][0]["damage"] = "V1V"
    del data["characters"][2]
    assert changes(table, data) == [
        ("House rules: “Death cost” goes from '20' to '1'.", False),
        ("Laser: damage goes from 'W3K' to 'V1V'.", False),
        ("Ada: secret goes from nothing to 'New.'.", False),
        ("Ada: play has made perversity '30', so it does not become '9'.", True),
        ("Di joins the cast.", False),
        (
            "Cy is no longer in the file, but stays in the game, because they have been in a "
            "scene.",
            True,
        ),
    ]
    table.gm("revise", scenario=data, reason="Typos.")
    assert (table.view("Ada").sheet.secret, table["Ada"].perversity) == ("New.", 30)
    assert "wounded" in table["Bo"].injuries
    assert (table.finish(Ada=10)["Bo"].perversity, table["Di"].clone) == (25, 1)
    assert [conflict for _, conflict in changes(table, data)] == [True, True]


def test_a_corrected_sheet_finds_a_character_who_was_renamed_in_play():
    table = edit(Table(), "name", "Adah", character="Ada")
    table.gm("revise", scenario=scenario_data(Ada={"skills": {"Violence": 2}}), reason="Typo.")
    assert list(table.view().characters) == ["Adah", "Bo", "Cy", "Bot"]
    assert table.view("Adah").sheet.skills == {"Violence": 2}


def test_a_corrected_sheet_with_an_error_is_refused_whole():
    data = scenario_data(Ada={"secret": "New."}, Bo={"weapons": ["Lazer"]})
    refusal = Table().refused("bad_sheet", GM, "revise", scenario=data, reason="Typo.")
    assert "did you mean 'Laser'?" in refusal.message


def test_starting_keeps_a_practices_edits_of_sheets_but_not_of_bodies():
    table = Table().gm("practice")
    for field, value in {"wounded": True, "clone": 3, "status": "killed", "secret": "New."}.items():
        edit(table, field, value, character="Ada")
    assert table.gm("start")["Ada"] == Table()["Ada"]
    assert table.view("Ada").sheet.secret == "New."
    assert "could not be kept" not in table.story()
