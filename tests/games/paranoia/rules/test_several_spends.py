"""One command sets several spends."""

from tests.games.paranoia.rules.table import Table


def in_a_round(house_rules=None):
    return Table(house_rules).gm("open_scene", name="Corridor").gm("open_round")


def test_points_can_move_from_one_roll_to_another():
    t = in_a_round().by("Ada", "spend", target="Bo", points=25)
    t.by("Ada", "spend", each={"Cy": -25, "Bo": 0})
    assert {name: n for name, n in t.view("Ada").spends.items() if n} == {"Cy": -25}


def test_they_are_all_made_or_none_is():
    t = in_a_round({"spend_cap": 20})
    t.refused("too_few_points", "Ada", "spend", each={"Bo": 13, "Cy": -13})
    t.refused("over_cap", "Ada", "spend", each={"Bo": 1, "Cy": -21})
    t.gm("move", character="Cy", out=True)
    t.refused("P28", "Ada", "spend", each={"Bo": 1, "Cy": 1})
    t.refused("no_change", "Ada", "spend", each={"Bo": 0})
