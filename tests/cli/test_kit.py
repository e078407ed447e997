import json

import pytest

from dustup.store import Store
from tests.games.edge.printing.evening import BASE, EVENING
from tests.games.edge.printing.paper import sheets_of
from tests.support.command_line import dustup


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def new(folder):
    def start(scenario=EVENING):
        (folder / "cast.json").write_text(json.dumps(scenario))
        return json.loads(dustup("new", "cast.json", "--db", "games.db", "--json").stdout)

    return start


def print_kit(game, *options):
    return dustup("print", game, "--db", "games.db", "--url", BASE, "-o", "kit.pdf", *options)


def printed_for(game):
    store = Store("games.db")
    notes = store.notes(game)
    store.close()
    return notes.get("printed_for")


def test_the_kit_carries_each_seats_own_link_and_tag(new, folder):
    game = new()
    assert print_kit(game["game"]).exit_code == 0
    sheets = sheets_of((folder / "kit.pdf").read_bytes())
    for seat, sheet in zip(game["seats"], sheets[:2], strict=True):
        scanned = [url for url in sheet.scan() if "/c/" not in url]
        assert scanned == [f"{BASE}/join/{seat['token']}", f"{BASE}/t/{seat['tag']}"]
        assert seat["code"] in sheet.text().replace("-", "")
    assert not any("/join/" in url for sheet in sheets[2:] for url in sheet.scan())
    assert (folder / "kit.pdf").stat().st_mode & 0o077 == 0
    assert printed_for(game["game"]) == BASE


def test_a_reprint_is_one_sheet_and_leaves_the_kits_address_alone(new, folder):
    game = new()["game"]
    result = print_kit(game, "--only", "пётр", "--paper", "Letter", "--url", "http://localhost:1")
    assert "no phone can open" in result.stderr
    (sheet,) = sheets_of((folder / "kit.pdf").read_bytes())
    assert (sheet.height, "A smuggler" in sheet.text()) == (792, True)
    assert printed_for(game) is None


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--only", "Zoe"], "did you mean 'Zoë'"),
        (["--url", "laptop"], "needs http://"),
        (["-o", "nowhere/kit.pdf"], "cannot be written"),
        (["-o", "./games.db"], "is the database itself"),
    ],
)
def test_bad_input_makes_nothing(new, folder, options, message):
    game = new()["game"]
    result = print_kit(game, *options)
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert not (folder / "kit.pdf").exists()
    assert printed_for(game) is None


def test_only_an_edge_game_that_exists_has_a_kit(new):
    game = new({"system": "paranoia", "characters": [{"name": "Al-R-GIC"}]})["game"]
    assert "not a game of Edge" in print_kit(game).stderr
    assert "there is no game 'nope'" in print_kit("nope").stderr


def test_a_missing_glyph_stops_the_kit_unless_told_otherwise(new, folder):
    game = new(EVENING | {"title": "Ferry \u0378"})["game"]  # unassigned, so no font has it
    result = print_kit(game)
    assert (result.exit_code, "U+0378" in result.stderr) == (2, True)
    assert not (folder / "kit.pdf").exists()
    assert print_kit(game, "--anyway").exit_code == 0
