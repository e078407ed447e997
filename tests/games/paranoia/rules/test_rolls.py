"""The die, the damage and the odds."""

from collections import Counter
from fractions import Fraction

import pytest

from dustup.core.roles import GM
from dustup.games.paranoia.rules.model import rolls
from dustup.games.paranoia.rules.model.scenario import ArmourRecord, WeaponRecord
from tests.games.paranoia.rules.table import Table


def test_p31_a_roll_succeeds_at_or_under_the_rating_and_no_number_does_by_itself():
    assert [rolls.succeeds(*pair) for pair in [(7, 7), (7, 8), (20, 20), (0, 1)]] == [
        True,
        False,
    ] * 2


@pytest.mark.parametrize("die", [0, 21])
def test_p31_a_typed_die_must_be_on_a_d20(die):
    table = Table().round().shoot("Ada", "Bo").say("Bo", "Cy")
    table.refused("P31", GM, "roll", dice={"Ada": die})


@pytest.mark.parametrize(
    ("skills", "used"),
    [({"Violence": 3, "hardware": 9}, "hardware 9"), ({"Violence": 3}, "Violence 3")],
)
def test_p32_an_attack_uses_the_weapons_skill_or_else_violence(skills, used):
    table = Table(Ada={"skills": skills, "weapons": ["Drill"]}).round()
    assert table.say("Ada", attack="Bo", weapon="drill").sheet.odds[0].sum == used


def test_p32_a_roll_with_no_rating_is_refused():
    table = Table(Ada={"skills": {"Stealth": 5}}).round()
    table.refused("P32", "Ada", "declare", text="Zap.", attack="Bo", weapon="Laser")
    refusal = table.refused("P32", "Ada", "declare", text="Shh.", skill="Stelth")
    assert "did you mean 'Stealth'?" in refusal.message


@pytest.mark.parametrize(
    ("margin", "armour", "before_cap", "after_cap"),
    [
        (0, 0, "W", "W"),
        (2, 0, "W", "W"),
        (3, 0, "M", "M"),
        (18, 0, "K", "K"),
        (18, 2, "K", "M"),
        (0, 4, "O", "O"),
    ],
)
def test_p33_each_full_boost_adds_a_step(margin, armour, before_cap, after_cap):
    damage = rolls.read_damage("W3K")
    steps = [rolls.damage_step(damage, margin, armour, after).name[0] for after in (False, True)]
    assert steps == [before_cap, after_cap]


@pytest.mark.parametrize(("order", "step"), [("before_cap", "killed"), ("after_cap", "down")])
def test_p33_armour_order_is_a_house_rule(order, step):
    table = Table({"armour_order": order}, Bo={"armour": "Reflec"}).round().shoot("Ada", "Bo")
    assert table.roll(dice={"Ada": 1}, modifiers={"Ada": 9}).sheet.draft[0].result == step


@pytest.mark.parametrize("code", ["", "W3", "W0K", "K3W", "X3K"])
def test_p33_a_code_that_is_not_one_is_an_error(code):
    with pytest.raises(ValueError, match=f"'{code}'"):
        rolls.read_damage(code)


@pytest.mark.parametrize(
    ("armour", "weapon", "counts"),
    [
        ({}, {"type": "energy"}, 3),
        ({"type": "Energy"}, {"type": "energy"}, 3),
        ({"type": "energy"}, {"type": "impact"}, 0),
        ({"type": "energy"}, {}, 0),
        ({}, {"ap": True}, 1),
        ({"rating": 0}, {"ap": True}, 0),
        ({"hardened": True}, {"ap": True}, 3),
    ],
)
def test_p34_armour_counts_by_type_and_ap_cuts_it(armour, weapon, counts):
    worn = ArmourRecord(**{"name": "A", "rating": 3} | armour)
    assert rolls.protection(worn, WeaponRecord(name="W", damage="W3K", **weapon)) == counts


def test_p35_only_the_gm_is_told_of_a_die_at_or_under_the_tension():
    table = Table().scene(tension=5).gm("open_round").say("Ada", "Bo", skill="Stealth")
    table.refused("P35", GM, "set_tension", tension=21)
    table.finish(Ada=5, Bo=6)
    assert table.sheet.witnessed == ["Round 1: Ada rolls Stealth, die 5"]
    assert "witnessed" in table.story()
    assert b"witnessed" not in table.seen("Ada")


def test_the_worksheets_odds_are_what_the_twenty_dice_really_do():
    def declared():
        table = Table(Bo={"armour": "Reflec"}).scene(tension=3).gm("open_round")
        return table.shoot("Ada", "Bo").spend("Cy", "Ada", 5)

    played = Counter(
        declared().roll(dice={"Ada": die}).sheet.draft[0].result for die in rolls.FACES
    )
    odds = declared().sheet.odds[0]
    assert odds.steps == {step: str(Fraction(count, 20)) for step, count in played.items()}
    assert (odds.success, odds.witnessed, odds.steps["killed"]) == ("3/4", "3/20", "3/20")
