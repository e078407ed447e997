"""Uses belong to a copy."""

import pytest

from tests.games.paranoia.rules.table import Table


def left(table, name):
    return [uses for each in table.view(name).sheet.gear for uses in each.uses_each]


@pytest.fixture
def table():
    """Ada has two Medkits, with one use and two uses left of three."""
    table = Table().gm("add_gear", name="Medkit", uses=3).scene()
    for name in "Ada", "Bo":
        table.gm("equip", character=name, gear="Medkit").by(name, "use", gear="Medkit")
    return table.by("Ada", "use", gear="Medkit").by("Bo", "give", gear="Medkit", to="Ada")


def test_partly_used_copies_stay_apart_and_the_least_used_is_handed_over(table):
    assert left(table, "Ada") == [1, 2]
    table.hand_over("Ada").by("Ada", "give", gear="Medkit", to="Cy")
    assert (left(table, "Ada"), left(table, "Cy")) == ([1], [2])
    table.gm("undo", reason="No.")
    assert (left(table, "Ada"), left(table, "Cy")) == ([1, 2], [])


def test_the_most_used_copy_is_finished_first(table):
    assert [left(table.by("Ada", "use", gear="Medkit"), "Ada") for _ in range(3)] == [[2], [1], []]
    table.refused("used_up", "Ada", "use", gear="Medkit")


def test_a_copy_that_is_taken_away_takes_its_count_with_it(table):
    table.gm("unequip", character="Ada", gear="Medkit").gm("equip", character="Ada", gear="Medkit")
    assert left(table, "Ada") == [1, 3]


def test_counts_outlast_a_rename_and_a_lower_number_of_uses(table):
    table.gm("edit", gear="Medkit", field="name", value="Plasters").rename("Ada", "Eve")
    assert left(table, "Eve") == [1, 2]
    assert left(table.gm("edit", gear="Plasters", field="uses", value=1), "Eve") == [1, 1]


def test_partly_used_weapons_stay_apart():
    table = Table().gm("edit", weapon="Laser", field="uses", value=2).scene()
    for name in "Ada", "Bo":
        table.gm("ambush", attacker=name, target="Bot", weapon="Laser", die=20)
    table.by("Bo", "give", weapon="Laser", to="Ada").by("Ada", "give", weapon="Laser", to="Bo")
    assert [table.view(name).sheet.weapons[0].uses_each for name in ("Ada", "Bo")] == [[1], [1]]
