"""Specialties, fists, gear, uses and area weapons."""

import msgspec
import pytest
from icepool import d20

from dustup.core.roles import GM
from dustup.games.paranoia.rules.model.scenario import ParanoiaScenario
from dustup.games.paranoia.rules.system import SYSTEM as PARANOIA
from tests.games.paranoia.rules.table import PUBLIC, Table, scenario_data

LADDER = ["okay", "snafued", "wounded", "maimed", "down", "killed", "vaporized"]
THROW = {"attack": "Bo", "weapon": "Grenade", "also": ["Cy"]}


def armed(house_rules=None, **sheets):
    table = Table(house_rules, Cy={"armour": "Reflec"}, **sheets)
    table.gm("add_weapon", name="Grenade", damage="W3K", type="energy", area=True, uses=1)
    table.gm("add_gear", name="Medkit", text="Mostly plasters.", uses=3)
    return table.gm("equip", character="Ada", weapon="Grenade", gear="medkit").scene()


def gear(table, name):
    return [(each.name, each.copies, each.uses_left) for each in table.view(name).sheet.gear]


def test_p39_a_specialty_falls_back_on_its_skill():
    table = Table(Bo={"skills": {"Stealth": 8, "Sneaking": 14}}, Cy={"skills": {"Violence": 3}})
    table.gm("add_specialty", name="Sneaking", skill="Stealth").round()
    table.say("Ada", "Bo", skill="sneaking")
    assert [each.sum for each in table.sheet.odds] == ["Sneaking (as Stealth) 8", "Sneaking 14"]
    assert [(s.rating, s.own) for s in table.view("Ada").sheet.specialties] == [(8, False)]
    assert table.view("Cy").sheet.specialties == []
    table.refused("no_rating", "Cy", "declare", text="Tiptoe.", skill="Sneaking")
    table.gm("edit", specialty="Sneaking", field="name", value="Creeping")
    assert table.view("Bo").sheet.skills == {"Stealth": 8, "Creeping": 14}


def test_p39_a_weapon_tries_its_specialty_then_the_skill_then_violence():
    table = Table(Ada={"weapons": ["Drill"], "skills": {"Violence": 4, "Tools": 13}})
    assert table.view("Ada").sheet.weapons[0].rating == 4
    table.gm("add_specialty", name="Hardware", skill="Tools")
    assert table.view("Ada").sheet.weapons[0].rating == 13


def test_p40_anyone_can_punch():
    table = Table({"unarmed_damage": "S2M"}, Ada={"weapons": []}, Bo={"weapons": ["Unarmed"]})
    table.round().say("Ada", attack="Bo", weapon="unarmed").finish(Ada=8)
    assert "wounded" in table["Bo"].injuries
    table.refused("P40", "Bo", "give", to="Ada", weapon="Unarmed")
    table.gm("edit", character="Bo", field="secret", value="Has fists.")
    table.refused("bad_sheet", GM, "edit", field="unarmed_damage", value="ouch")
    table.gm("add_weapon", name="Unarmed", damage="V1V", uses=1)
    assert (table.view("Cy").sheet.unarmed.damage, table["Cy"].status) == ("V1V", "alive")
    bad = msgspec.convert(scenario_data({"unarmed_damage": "K5O"}), ParanoiaScenario)
    assert [each.path for each in PARANOIA.check(bad)] == [("house_rules", "unarmed_damage")]


def test_p42_a_grenade_has_one_die_and_each_targets_armour_and_is_gone():
    table = armed().gm("set_tension", tension=20).gm("open_round").say("Ada", **THROW)
    assert table.view("Cy").scene.round.declarations[0].also == ["Cy"]
    table.refused("in_round", GM, "move", character="Cy", out=True)
    table.refused("in_use", "Ada", "give", to="Bo", weapon="Grenade")
    table.roll(dice={"Ada": 7}).gm("overrule", character="Ada", die=20)
    assert [line.result for line in table.sheet.draft] == ["miss"]
    table.gm("overrule", character="Ada", die=7)
    assert [(e.target, e.result) for e in table.sheet.draft] == [
        ("Bo", "maimed"),
        ("Cy", "wounded"),
    ]
    table.gm("publish").gm("open_round")
    assert "Ada's Grenade hits Cy too. Cy is Wounded" in table.story("Bo")
    assert len(table.view().witnessed) == 1
    assert [each.name for each in table.view("Ada").sheet.weapons] == ["Laser"]
    spent = table.refused("used_up", "Ada", "declare", text="Again!", **THROW)
    assert "used up their Grenade" in spent.message
    table.gm("equip", character="Ada", weapon="Grenade").say("Ada", **THROW)


def test_p42_only_an_area_weapon_has_more_targets_and_they_are_others_in_the_scene():
    table = armed().hurt("Bot", "killed").gm("open_round")
    table.refused("not_area", "Ada", "declare", text="Pew.", **THROW | {"weapon": "Laser"})
    table.refused("not_area", "Ada", "declare", text="Pew.", also=["Cy"])
    for name in "Ada", "Bot":
        table.refused("bad_target", "Ada", "declare", text="Oops.", **THROW | {"also": [name]})


def test_p41_a_miss_spends_a_use_and_an_undo_gives_it_back():
    table = armed().gm("ambush", attacker="Ada", target="Bo", also=["Cy"], weapon="Grenade", die=20)
    table.refused("used_up", GM, "ambush", attacker="Ada", target="Bo", weapon="Grenade")
    table.gm("undo", reason="A slip")
    table.gm(
        "ambush", attacker="Ada", target="Bo", also=["Cy"], weapon="Grenade", die=1, modifier=3
    )
    assert [table[name].perversity for name in ("Bo", "Cy")] == [5, 5]


def test_p42_a_secret_grenade_does_not_tell_who_threw_it():
    tables = [armed().gm("equip", character="Bot", weapon="Grenade") for _ in range(2)]
    for table, thrower, other in zip(tables, ("Ada", "Bot"), ("Bot", "Ada"), strict=True):
        table.gm("open_round")
        for name in "Ada", "Bot":
            roll = THROW | {"secret": True} if name == thrower else {}
            table.gm("declare", text="I whistle.", **roll, **{"as": name})
        table.finish(**{thrower: 7, other: 1})
    for who in "Bo", "Cy", PUBLIC:
        assert tables[0].seen(who) == tables[1].seen(who)
    assert "Cy is Wounded" in tables[0].story("Bo")


@pytest.mark.parametrize("rating", [1, 10, 24])
def test_the_odds_of_a_grenade_and_a_punch_equal_icepools(rating):
    def expected(least, boost, armour):
        hit = d20.map(lambda die: (least - armour + (rating - die) // boost, die <= rating))
        odds = hit.map(lambda n, hits: LADDER[max(0, min(5, n))] if hits else "miss", star=True)
        return {name: str(odds.probability(name)) for name in odds}

    skills = {"skills": {"Violence": rating}}
    table = armed(Ada=skills, Bo=skills).gm("open_round").say("Ada", **THROW)
    grenade, punch = table.say("Bo", attack="Cy", weapon="Unarmed").sheet.odds
    assert (grenade.steps, grenade.also) == (expected(2, 3, 0), {"Cy": expected(2, 3, 1)})
    assert punch.steps == expected(0, 5, 0)


def test_p41_gear_is_used_handed_over_and_used_up():
    table = armed().by("Ada", "use", gear="medkit")
    before = table.seen("Cy")
    table.by("Ada", "give", to="Bo", gear="Medkit")
    assert (gear(table, "Ada"), gear(table, "Bo")) == ([], [("Medkit", 1, 2)])
    assert table.seen("Cy") == before
    table.refused("not_held", "Ada", "use", gear="Medkit")
    table.gm("edit", gear="Medkit", field="name", value="Plasters")
    table.gm("equip", character="Bo", gear="Plasters")
    assert gear(table, "Bo") == [("Plasters", 2, 5)]
    table.by("Bo", "give", to="Ada", gear="Plasters")
    assert (gear(table, "Ada"), gear(table, "Bo")) == ([("Plasters", 1, 3)], [("Plasters", 1, 2)])
    table.refused("in_use", GM, "remove", table="gear", name="Plasters")
    table.by("Bo", "use", gear="Plasters").by("Bo", "use", gear="Plasters")
    table.refused("used_up", "Bo", "use", gear="Plasters")
    table.by("Ada", "use", gear="Plasters").gm("unequip", character="Ada", gear="Plasters")
    assert gear(table.gm("equip", character="Ada", gear="Plasters"), "Ada") == [("Plasters", 1, 3)]


def test_p41_the_helpless_hand_nothing_over_but_the_gm_can_have_them_searched():
    table = armed(Bo={"gear": ["Rope"]}).hurt("Bo", "killed")
    table.refused("helpless", "Bo", "give", to="Ada", gear="Rope")
    table.refused("bad_target", "Ada", "give", to="Bo", gear="Medkit")
    table.gm("give", to="Cy", gear="rope", **{"as": "Bo"}).by("Cy", "use", gear="Rope")
    assert gear(table, "Cy") == [("Rope", 1, None)]


def test_p41_an_upload_does_not_bring_back_what_was_used_up():
    data = scenario_data(Ada={"weapons": ["Laser", "Bomb"]})
    data["weapons"].append({"name": "Bomb", "damage": "W3K", "uses": 1})
    data["gear"] = [{"name": "Rope"}]
    table = Table().gm("revise", scenario=data).scene()
    table.gm("ambush", attacker="Ada", target="Bo", weapon="Bomb", die=20)
    data["characters"][0]["gear"] = ["Rope"]
    sheet = table.gm("revise", scenario=data).view("Ada").sheet
    assert [each.name for each in (*sheet.weapons, *sheet.gear)] == ["Laser", "Rope"]


@pytest.mark.parametrize("covers", [False, True])
def test_p29_a_lock_can_cover_defence(covers):
    table = Table({"lock_covers_defence": covers}).round().shoot("Ada", "Bo").shoot("Cy", "Bo")
    table.spend("Bo", "Ada", -1).spend("Bo", "Cy", -4).finish(Ada=9, Cy=20)
    assert table["Bo"].perversity == (24 if covers else 20)
    table.gm("open_round").shoot("Ada", "Bo").shoot("Cy", "Bo", secret=True).spend("Bo", "Cy", -1)
    if covers:
        table.refused("P29", "Bo", "spend", target="Ada", points=-1)
        table.hurt("Bo", "killed")
    table.spend("Bo", "Ada", -1)


@pytest.mark.parametrize("shown", [False, True])
def test_p35_tension_can_be_shown(shown):
    table = Table({"show_tension": shown}).scene().gm("set_tension", tension=7)
    assert table.view("Ada").scene.tension == (7 if shown else None)
    assert ("Tension is now 7" in table.story("Ada")) == shown


def test_p41_gear_with_no_row_can_be_issued_too():
    table = Table(Ada={"gear": ["Rope"]}).gm("equip", character="Bo", gear="rope")
    assert [each.name for each in table.view("Bo").sheet.gear] == ["Rope"]
    [offer] = [each for each in table.view().actions if each.label == "Give gear"]
    assert offer.fields[1].choices == ("Rope",)
    refusal = table.refused("unknown_name", GM, "equip", character="Bo", gear="Jetpack")
    assert "add it to the armoury" in str(refusal)
