import csv
import json

import openpyxl
import pytest

from tests.scenario.files import SAMPLES
from tests.support.command_line import dustup
from tests.support.importing import from_data, load

WORKBOOK = SAMPLES / "paranoia/workbook.xlsx"


def test_check_prints_json_alone_and_notices_beside_it():
    result = dustup("check", WORKBOOK, "--json")
    assert from_data(json.loads(result.stdout)) == load(WORKBOOK)
    assert "Secret Society" in result.stderr


def test_check_lists_every_error():
    result = dustup("check", SAMPLES / "refused/misspelt-card", "--json")
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (2, "", 2)


@pytest.mark.parametrize("name", ["out.xlsx", "out.zip", "out", "out.yaml", "out.json"])
def test_export_a_scenario(tmp_path, name):
    assert dustup("export", WORKBOOK, "-o", tmp_path / name).exit_code == 0
    assert load(tmp_path / name) == load(WORKBOOK)


@pytest.mark.parametrize("name", ["out.pdf", "missing/out.xlsx", "game.xlsx"])
def test_a_bad_output_changes_nothing(tmp_path, name):
    source = tmp_path / "game.xlsx"
    source.write_bytes(WORKBOOK.read_bytes())
    assert dustup("export", source, "-o", tmp_path / name).exit_code == 2
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [WORKBOOK.read_bytes()]


def test_export_a_running_game(server, tmp_path):
    game = server.new(load(SAMPLES / "edge/clean"))
    game.do("GM", "give", **{"as": "Zoë Marsh"}, card="Crowbar", to="Mr. O’Dell")
    result = dustup(
        "export", game.id, "--db", server.store.database.name, "-o", tmp_path / "now.xlsx"
    )
    assert result.exit_code == 0, result.stderr
    zoe, odell, _ = load(tmp_path / "now.xlsx").characters
    assert "Crowbar" in odell.cards
    assert "Crowbar" not in zoe.cards


@pytest.mark.parametrize("name", ["now.xlsx", "now"])
@pytest.mark.parametrize("system", ["edge", "paranoia"])
def test_a_running_games_export_shows_play_and_importing_skips_that(server, tmp_path, system, name):
    scenario = load(SAMPLES / system / "clean")
    game, first = server.new(scenario), scenario.characters[0].name
    if system == "edge":
        game.do("GM", "set_status", character=first, status="dead", reason="A test")
    else:
        game.do("GM", "hurt", character=first, step="killed")
    db = server.store.database.name
    for output in tmp_path / name, tmp_path / "now.yaml":
        assert dustup("export", game.id, "--db", db, "-o", output).exit_code == 0
    assert load(tmp_path / name) == load(tmp_path / "now.yaml")
    assert "skipped" not in dustup("check", tmp_path / name).stderr
    if name == "now":
        rows = list(csv.reader((tmp_path / "now/play.csv").read_text("utf-8-sig").splitlines()))
    else:
        rows = list(openpyxl.load_workbook(tmp_path / name)["Play"].values)
    assert list(rows[1][:2]) == [first, "dead" if system == "edge" else "killed"]
