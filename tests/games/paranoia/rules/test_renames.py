"""Characters, weapons and armour can be renamed, and removed if nothing rests on them."""

from random import Random

import msgspec
import pytest

from dustup.core.roles import GM
from dustup.engine.baselines import export
from dustup.engine.bots import complete
from tests.games.paranoia.rules.table import Table, scenario, scenario_data
from tests.games.paranoia.rules.test_sheets import changes


def respelt(data, old, new):
    raw = msgspec.json.encode(data).replace(f'"{old}"'.encode(), f'"{new}"'.encode())
    return msgspec.json.decode(raw)


def test_an_upload_renames_a_character_and_a_weapon_in_the_middle_of_a_round():
    table = Table().round().shoot("Ada", "Bo")
    ada = table.viewer("Ada")
    data = respelt(respelt(scenario_data(), "Ada", "Adah"), "Laser", "Blaster")
    table.gm("revise", scenario=data, renames={"Ada": "Adah", "Laser": "Blaster"})
    assert (table.viewer("Adah"), changes(table, data)) == (ada, [])
    assert list(table.view().characters) == ["Adah", "Bo", "Cy", "Bot"]
    assert [each.name for each in table.view("Bo").sheet.weapons] == ["Blaster"]
    assert table.finish(Adah=1)["Bo"].status != "alive"


def test_kit_renamed_on_the_pages_is_still_its_row_in_the_file():
    table = Table(Ada={"armour": "Reflec"})
    table.gm("edit", armour="Reflec", field="name", value="Mirror suit")
    data = scenario_data(Ada={"armour": "Reflec"})
    data["armour"][0]["rating"] = 3
    assert changes(table, data) == [("Mirror suit: rating goes from '1' to '3'.", False)]
    table.gm("revise", scenario=data)
    assert (table.view("Ada").sheet.armour.name, changes(table, data)) == ("Mirror suit", [])
    table.refused("name_taken", GM, "edit", weapon="Drill", field="name", value="laser")


def test_what_nothing_rests_on_can_be_removed():
    table = Table().round()
    table.gm("add_character", name="Di", weapons=["Drill"])
    di = table.viewer("Di")
    for kind, name in ("characters", "Ada"), ("weapons", "Drill"):
        table.refused("in_use", GM, "remove", table=kind, name=name)
    table.gm("remove", table="characters", name="Di").gm("remove", table="weapons", name="Drill")
    assert "Di" not in table.view().characters and list(table.view().weapons) == ["Laser"]
    assert table.view(di).actions == [] and changes(table, scenario_data()) == []
    table.gm("undo", reason="No").gm("undo", reason="No")
    assert table.view(di).sheet.weapons[0].name == "Drill"


def test_an_upload_removes_its_own_rows_and_leaves_those_added_on_the_pages():
    table = Table().gm("add_character", name="Di")
    data = scenario_data() | {"armour": []}
    del data["characters"][1]
    assert changes(table, data) == [("Bo leaves the cast.", False), ("Reflec is removed.", False)]
    assert list(table.gm("revise", scenario=data).view().characters) == ["Ada", "Cy", "Bot", "Di"]


def test_an_export_comes_back_with_just_its_edits():
    table = Table().gm("award", character="Ada", points=5)
    saved = msgspec.to_builtins(export(table.game.engine))
    table.gm("award", character="Bo", points=2)
    saved["characters"][0]["perversity"] = 25
    table.gm("revise", scenario=saved)
    assert (table["Ada"].perversity, table["Bo"].perversity) == (25, 27)


@pytest.mark.parametrize("seed", range(6))
def test_random_uploads_during_play_change_no_seat_and_nothing_that_anyone_has(seed):
    rng, table, data = Random(seed), Table().round(), scenario_data()
    for turn in range(6):
        for _ in range(10):
            viewer = rng.choice([GM, *(table.viewer(row["name"]) for row in data["characters"])])
            actions = [each for each in table.view(viewer).actions if not each.open]
            if actions := [each for each in actions if each.do not in ("undo", "practice")]:
                table.game.apply(complete(rng.choice(actions), rng, ["Nobody"]), viewer)
        rows = rng.sample([*data["characters"], *data["weapons"], *data["armour"]], 3)
        renames = {row["name"]: f"Name {turn} {n}" for n, row in enumerate(rows)}
        expected = msgspec.to_builtins(table.game.system.export(table.state))
        for old, new in renames.items():
            data, expected = respelt(data, old, new), respelt(expected, old, new)
        data["characters"].append({"name": f"Guest {turn}"})
        seats = {renames.get(name, name): each.id for name, each in table.view().dossiers.items()}
        table.gm("revise", scenario=data, renames=renames)
        assert seats.items() < {(name, each.id) for name, each in table.view().dossiers.items()}
        now = table.game.system.export(table.state)
        assert now.characters[:-1] == scenario(expected).characters
        assert changes(table, data) == []
