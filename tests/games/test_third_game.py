"""A game that shared code has never heard of gets all that shared code offers."""

import re
from contextlib import closing
from html import unescape
from pathlib import Path

import pytest

import dustup
from dustup.backup.copies import back_up, restore
from dustup.backup.verification import verify
from dustup.core.roles import GM
from dustup.games.registry import PACKAGES, Registry
from dustup.host.loading import read_game
from dustup.scenario.reading import read_upload
from dustup.simulate.run import play_seed
from dustup.store import Store
from dustup.web.http.visit import csrf_token
from tests.support.serving import Running
from tests.support.web import post, read

GAMES = Registry(PACKAGES | {"heist": "tests.games.heist"})
CAST = "Name,Grit,Secret\nAda,6,She has a key\nBo,2,He is a spy\n"
SOURCE = Path(dustup.__file__).parent


@pytest.fixture
def game(tmp_path):
    server = Running(tmp_path / "games.db", games=GAMES)
    yield server.new(read_upload(GAMES.importers, [("cast.csv", CAST.encode())]).scenario)
    server.stop()


def thief(game, name):
    return game.view("GM")["characters"][name]


def test_it_is_served_played_edited_and_undone(game):
    assert "She has a key" in read(game, "Ada") and "spy" not in read(game, "Ada")
    assert post(game, "Ada", "do", do="crack").status_code == 303
    assert thief(game, "Ada")["loot"] > 0
    edit = {"character": "Ada", "field": "nerve", "reason": "A slip"}
    assert game.send("GM", {"do": "edit", "value": 9, **edit}).status_code == 409
    game.do("GM", "edit", value="3", expect=6, **edit)
    assert "Ada has nerve 3" in read(game, "GM")
    assert "Wrote Ada" in read(game, "GM", "undo")
    game.do("GM", "undo", reason="No slip")
    game.do("GM", "undo", reason="Too soon")
    assert thief(game, "Ada") == {"nerve": 6, "loot": 0, "secret": "She has a key"}
    for path in "log", "seats", "sheets", "archive":
        assert "<main" in read(game, "GM", path)


def test_a_character_is_added_by_a_command_that_follows_from_its_table(game):
    game.do("GM", "add_character", name="Cy", nerve=4)
    assert thief(game, "Cy")["nerve"] == 4
    for name, nerve in ("cy", 4), ("Dee", 9):
        command = {"do": "add_character", "name": name, "nerve": nerve}
        assert game.send("GM", command).status_code == 409


def test_a_corrected_spreadsheet_is_merged_and_exported(game):
    game.do("GM", "edit", character="Ada", field="nerve", value=3, reason="Shaken")
    files = {"files": ("cast.csv", CAST.replace("Bo,2", "Bo,5") + "Cy,1,\n")}
    with game.client("GM") as client:
        data = {"_csrf": csrf_token(game.seat("GM").token)}
        preview = client.post("sheets", data=data, files=files).raise_for_status().text
        hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', preview)
        applied = client.post("sheets/apply", data={k: unescape(v) for k, v in hidden})
        assert applied.status_code == 303
        saved = client.get("sheets/export?as=xlsx").content
    cast = read_upload(GAMES.importers, [("heist.xlsx", saved)]).scenario.characters
    assert [(each.name, each.nerve) for each in cast] == [("Ada", 3), ("Bo", 5), ("Cy", 1)]
    assert "Cy has nerve 1" in read(game, "Cy")


def test_it_is_archived_backed_up_and_restored(game, tmp_path):
    game.do("Ada", "crack")
    public, full = (read(game, "GM", f"archive/file?edition={e}") for e in ("public", "full"))
    assert "Ada tries the safe" in public and "The take" not in public and "The take" in full
    back_up(GAMES.systems, game.server.store, tmp_path / "copy.db")
    restore(GAMES.systems, tmp_path / "copy.db", str(tmp_path / "new.db"))
    with closing(Store(str(tmp_path / "new.db"))) as store:
        assert [verdict.faults for verdict in verify(GAMES.systems, store)] == [[]]
        restored = read_game(GAMES.systems, store, game.id).view(GM)
    assert restored.characters["Ada"].loot == thief(game, "Ada")["loot"] > 0


def test_it_is_simulated():
    outcome = play_seed(GAMES.simulations["heist"], 1, 150)
    assert outcome.failure == "" and outcome.tally["rows of crack"] > 20


def test_few_shared_files_name_a_game():
    shared = [
        path
        for path in SOURCE.rglob("*.*")
        if path.suffix in (".py", ".html", ".css", ".js", ".typ", ".svg")
        and SOURCE / "games" not in path.parents
    ]
    terms = "edge|paranoia|heist|klinik|loot|street|perversity|troubleshooter|new_post|new_note"
    named = re.compile(rf"(?<![a-z])(?:{terms})", re.IGNORECASE)  # so not "knowledge"
    texts = {path: re.sub("(?=[A-Z][a-z])", " ", path.read_text("utf-8")) for path in shared}
    naming = [path.relative_to(SOURCE).as_posix() for path in shared if named.search(texts[path])]
    assert 0 < len(naming) <= 6, naming


def test_no_folder_is_crowded():
    sizes = {
        path.parent: len(list(path.parent.glob("*.py"))) for path in SOURCE.rglob("__init__.py")
    }
    assert sizes and {folder: size for folder, size in sizes.items() if size > 20} == {}
