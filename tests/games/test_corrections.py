"""Both games read a GM's corrections alike, and as the importer reads a cell."""

import pytest
from starlette.datastructures import FormData

from dustup.core.refusal import Malformed, Refusal
from dustup.games.edge.rules.system import SYSTEM as EDGE
from dustup.web.http.forms import read_command
from tests.games.edge.rules.table import Table as EdgeTable
from tests.games.edge.rules.table import who
from tests.games.paranoia.rules.table import Table as ParanoiaTable

WHY = {"reason": "Why not."}


@pytest.fixture(params=["edge", "paranoia"])
def table(request):
    """A game in which Ada plays. `needs` has what a new character must have besides a name."""
    game = EdgeTable(Ada=who()) if request.param == "edge" else ParanoiaTable()
    game.needs = {"ov": 1, "dv": 1} if request.param == "edge" else {}
    return game


def refusal(table, do, **fields):
    with pytest.raises(Refusal) as caught:
        table.gm(do, **fields)
    return caught.value


def test_an_edit_can_say_what_it_replaces_and_need_not(table):
    edit = {"character": "Ada", "field": "gm_notes", **WHY}
    table.gm("edit", value="One.", **edit)
    table.gm("edit", value="Two.", **edit)
    for old in ("One.", "", "two."):
        assert refusal(table, "edit", value="Three.", **edit, expect=old).code == "stale"
    table.gm("edit", value="Three.", **edit, expect="Two.")
    assert "is now 'Three.'" in refusal(table, "edit", **edit, expect="Two.").message


def test_the_spelling_expected_is_refused_with_the_right_one(table):
    with pytest.raises(Malformed, match="did you mean 'expect'"):
        table.gm("edit", character="Ada", field="gm_notes", value="One.", expected="")


def test_the_other_corrections_take_expect_too():
    t = EdgeTable(Ada=who(1, 1, "Hex"))
    copy = {"number": t.number("Ada", "Hex"), **WHY}
    for do, fields in {
        "set_status": {"character": "Ada", "status": "dead", **WHY},
        "set_uses": {"left": 2, **copy},
        "move_card": copy,
        "remove_card": copy,
        "edit_card": {"card": "Hex", "field": "ov", "value": 1, **WHY},
        "edit_rule": {"field": "tie", "value": "nobody", **WHY},
    }.items():
        assert refusal(t, do, expect=77, **fields).code == "stale"
    t.gm("move_card", expect="ada", **copy)
    assert t.view().street == ["Hex"]


@pytest.mark.parametrize(("yes", "no"), [("yes", "No"), ("true", "false"), (True, False)])
def test_a_flag_is_yes_or_no(yes, no):
    paranoia, edge = ParanoiaTable(), EdgeTable(Ada=who())
    paranoia.gm("edit", character="Ada", field="npc", value=yes, expect=no, **WHY)
    edge.gm("edit_rule", field="self_service_klinik", value=yes, expect=no, **WHY)
    assert paranoia.view().dossiers["Ada"].npc
    assert edge.view().house_rules.self_service_klinik


@pytest.mark.parametrize("typed", ["laser, red, Drill", "Laser, red; Drill", "Laser, red\ndrill"])
def test_a_list_can_hold_a_weapon_with_a_comma(typed):
    t = ParanoiaTable().gm("add_weapon", name="Laser, red", damage="W3K")
    edit = {"character": "Ada", "field": "weapons", **WHY}
    shown = t.gm("edit", value=typed, **edit).view().dossiers["Ada"].values["weapons"]
    t.gm("edit", value=shown, expect=shown, **edit)
    assert [each.name for each in t.view("Ada").sheet.weapons] == ["Laser, red", "Drill"]


def test_the_form_for_a_new_character_splits_its_lists():
    t = EdgeTable(Ada=who())
    boxes = {"name": "Bo", "ov": "1", "dv": "1", "immune": "Astral, Surprise"}
    form = FormData({"do": "add_character", **boxes, "cards": "club, Vest\nClub"})
    t.gm(**read_command(EDGE, form))
    assert (t["Bo"].immune, t["Bo"].cards) == (("Astral", "Surprise"), ["Club", "Vest", "Club"])
    t.gm("add_character", name="Cy", ov=1, dv=1, traits=["Tall, dark"])
    assert t["Cy"].traits == ("Tall, dark",)


def test_names_are_cleaned_as_imported_ones_are(table):
    assert refusal(table, "add_character", name="A\u200bda", **table.needs).code == "name_taken"
    assert "empty" in refusal(table, "add_character", name="\u200b", **table.needs).message
    table.gm("add_character", name=" Eli\nJones\u200b", **table.needs)
    rename = {"character": "Eli Jones", "field": "name", **WHY}
    assert refusal(table, "edit", value="Ada\u200b", **rename).code == "name_taken"
    table.gm("edit", value="Eli\nSmith", **rename)
    assert list(table.view().characters)[-1] == "Eli Smith"
