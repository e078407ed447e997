import doctest
import inspect
import re
import shlex
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner

import dustup
from dustup.cli import main

ROOT = Path(__file__).parents[1]
PROMISED = {
    "BadInput": None,
    "Malformed": None,
    "Refusal": None,
    "Scenario": None,
    "Result": "(ok, characters, street, failures)",
    "Game": "(scenario, *, seed=None, key=None)",
    "Game.apply": "(self, command, *, player=None)",
    "Game.handouts": "(self, player=None)",
    "Game.history": "(self, player=None)",
    "Game.view": "(self, player=None)",
    "Game.wait": "(self, duration)",
    "cast_odds": "(scenario)",
    "load": "(source)",
    "play": "(script)",
    "roll_odds": "(rating, *, tension=0)",
    "shot_odds": "(rating, damage, *, armour=0, armour_order='before_cap')",
}


def blocks(page, language):
    text = (ROOT / "docs/reference" / page).read_text("utf-8")
    found = re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
    assert found
    return found


@pytest.fixture
def game():
    return dustup.Game(dustup.load(ROOT / "tests/scripts/edge-gang.yaml"))


def test_the_public_names_and_signatures_are_these_and_are_documented():
    public = {name: getattr(dustup, name) for name in dustup.__all__}
    public |= {f"Game.{name}": each for name, each in vars(dustup.Game).items() if name[0] != "_"}
    assert set(public) == set(PROMISED)
    manual = (ROOT / "docs/reference/python.md").read_text("utf-8")
    for name, promised in PROMISED.items():
        assert f"`{name}" in manual
        if promised:
            parameters = inspect.signature(public[name]).parameters.values()
            bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
            assert str(bare) == promised


def test_an_unknown_name_is_an_attribute_error():
    assert not hasattr(dustup, "LocalGame")


def test_the_command_line_starts_without_the_api_or_the_rules():
    code = "import sys, dustup.cli; print(*sorted(m for m in sys.modules if 'dustup' in m))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert loaded == ["dustup", "dustup.cli", "dustup.errors"]


def test_a_player_has_only_a_players_rights(game):
    with pytest.raises(dustup.Refusal):
        game.apply({"do": "pause"}, player="Ada")
    with pytest.raises(dustup.Refusal):
        game.apply({"do": "attack", "victim": "Bo"}, player="Ada")
    game.apply({"do": "attack", "victim": game.view("Bo")["you"]["tag"]}, player="Ada")
    assert game.history("Bo") != game.history("Cy") == []


def test_changing_a_view_changes_nothing(game):
    game.view("Ada")["you"]["cards"].clear()
    assert game.view("Ada")["you"]["cards"] == ["Umbrella"]


def test_waiting_takes_a_timedelta_and_never_goes_back(game):
    game.wait(timedelta(days=400, milliseconds=1))
    game.apply({"do": "pause"})
    assert game.view()["clock"]["paused_at"] == 400 * 86_400_000 + 1
    with pytest.raises(dustup.BadInput):
        game.wait(timedelta(seconds=-1))


def test_mistakes_get_the_documented_errors(game):
    with pytest.raises(dustup.Malformed):
        game.apply("pass")
    with pytest.raises(dustup.Refusal, match="did you mean 'Ada'"):
        game.view("Adda")
    with pytest.raises(dustup.BadInput, match="armour order"):
        dustup.shot_odds(10, "W3K", armour_order="last")
    with pytest.raises(TypeError, match=r"dustup\.load"):
        dustup.Game({"system": "edge"})


def test_the_manuals_python_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile(
        "docs/reference/python.md", module_relative=False, encoding="utf-8"
    )
    assert tried > failed == 0


def test_the_manuals_script_passes(tmp_path):
    for text in blocks("scripts.md", "yaml"):
        (tmp_path / "example.yaml").write_text(text, "utf-8")
        assert dustup.play(tmp_path / "example.yaml").failures == []


def test_the_manuals_odds_are_what_the_commands_print():
    for text in blocks("odds.md", "console"):
        typed, _, printed = text.partition("\n")
        assert CliRunner().invoke(main, shlex.split(typed)[2:]).stdout == printed


def test_dice_and_codes_are_random_unless_there_is_a_seed():
    edge = dustup.load(ROOT / "tests/scripts/edge-gang.yaml")
    paranoia = dustup.load({"system": "paranoia", "characters": [{"name": "Ada"}]})

    def tags(**options):
        return [each["tag"] for each in dustup.Game(edge, **options).view()["characters"].values()]

    def rolls(**options):
        game = dustup.Game(paranoia, **options)
        for _ in range(12):
            game.apply({"do": "dice", "dice": "d20"})
        return [entry["text"] for entry in game.history()]

    assert tags() != tags() and rolls() != rolls() and rolls(key="k") != rolls(key="k")
    assert tags(seed=0) == tags(seed=0) and rolls(seed=0) == rolls(seed=0)
    assert tags(key="k") == tags(key="k")
