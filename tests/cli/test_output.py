"""A command writes over its own output, and never over someone's work."""

import json

import pytest

from tests.support.command_line import dustup
from tests.support.web import EDGE


@pytest.fixture
def new_game(tmp_path):
    def new(title):
        source, db = tmp_path / "night.json", tmp_path / "games.db"
        source.write_text(json.dumps(EDGE | {"title": title}))
        return json.loads(dustup("new", source, "--db", db, "--json").stdout)["game"], "--db", db

    return new


@pytest.mark.parametrize(
    "words", [["export"], ["archive"], ["print", "--url", "http://venue.test", "--only", "Cy"]]
)
def test_only_its_own_output_is_written_over(new_game, tmp_path, words):
    file, game = tmp_path / "mine.xlsx", new_game("One")
    file.write_bytes(b"A month's work")
    refused = dustup(*words, *game, "-o", file)
    assert (refused.exit_code, file.read_bytes()) == (2, b"A month's work")
    assert "--replace" in refused.stderr
    assert dustup(*words, *game, "-o", file, "--replace").exit_code == 0
    first = file.read_bytes()
    assert dustup(*words, *new_game("Two"), "-o", file).exit_code == 0
    assert file.read_bytes() != first


def test_a_folder_with_an_edited_export_is_left_whole(new_game, tmp_path):
    folder = tmp_path / "tables"
    dustup("export", *new_game("One"), "-o", folder)
    edited = max(folder.iterdir())
    edited.write_bytes(edited.read_bytes() + b"mine")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert dustup("export", *new_game("Two"), "-o", folder).exit_code == 2
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
