"""Opening stored games: whose snapshots are trusted, and whose rules are known."""

import importlib
from pathlib import Path

import pytest

import dustup
from dustup.games.registry import GAMES
from dustup.host import loading
from dustup.store import schema
from tests.support import command_line
from tests.support.stored import EDGE, tamper

SOURCE = Path(dustup.__file__).parent


@pytest.mark.parametrize("name", GAMES.systems)
def test_the_stamp_covers_the_core_the_engine_and_all_of_a_games_rules(name):
    covered = set(loading.replaying_code(GAMES.systems[name]))
    for folder in ("core", "engine", f"games/{name}/rules"):
        files = set((SOURCE / folder).rglob("*.py"))
        assert len(files) > 5
        assert files <= covered


def test_the_stamp_changes_with_rules_that_live_elsewhere(tmp_path, monkeypatch):
    rules = tmp_path / "outside_rules"
    (rules / "model").mkdir(parents=True)
    (rules / "system.py").write_text("class Rules: ...", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    kind = importlib.import_module("outside_rules.system").Rules
    stamps = []
    for lives in (1, 1, 2):
        (rules / "model" / "state.py").write_text(f"LIVES = {lives}", encoding="utf-8")
        stamps.append(loading._stamp(kind()))
    assert stamps[0] == stamps[1] != stamps[2]


def test_a_game_with_unknown_rules_says_so_and_leaves_the_others_alone(server, tmp_path):
    strange, known = server.new(EDGE), server.new(EDGE)
    games = schema.games
    tamper(server.store, games.update().where(games.c.id == strange.id).values(system="chess"))
    server.wait(0)
    message = f"Game {strange.id}: this release of dustup has no rules called 'chess'."
    db = server.store.database.name
    for command in (["verify"], ["backup", "-o", str(tmp_path / "copy.db")]):
        result = command_line.dustup(*command, "--db", db)
        assert result.exit_code != 0
        assert message in result.output
    with strange.client("GM") as browser:
        for answer in (browser.get(""), strange.get("GM", "view")):
            assert answer.is_error
            assert "no rules called" in answer.text
    known.do("GM", "pause")
