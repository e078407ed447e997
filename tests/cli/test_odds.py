import json
import sys
from pathlib import Path

import pytest

from dustup.cli import odds
from tests.support.command_line import dustup

SCRIPTS = Path(__file__).parents[1] / "scripts"
EDGE = SCRIPTS / "edge-surprise.yaml"


def run(*words):
    return dustup("odds", *words)


def test_roll():
    words = ["roll", "--rating", 15, "--tension", 5]
    assert run(*words, "--json").stdout == '{"success": "3/4", "witnessed": "1/4"}\n'
    assert "Succeeds 6-15 50% 1/2" in " ".join(run(*words).stdout.split())


def test_shot(tmp_path):
    words = ["shot", "--rating", 10, "--damage", "w3k", "--armour", 1]
    assert json.loads(run(*words, "--json", "-o", tmp_path / "chart.svg").stdout) == {
        "miss": "1/2",
        "okay": "0",
        "snafued": "3/20",
        "wounded": "3/20",
        "maimed": "3/20",
        "down": "1/20",
        "killed": "0",
        "vaporized": "0",
    }
    assert (tmp_path / "chart.svg").read_text("utf-8").startswith("<svg")
    assert "Down 1 5% 1/20" in " ".join(run(*words).stdout.split())


def test_cast(tmp_path):
    answer = json.loads(run("cast", EDGE, "--json").stdout)
    assert answer["matchups"]["Ada"] == {
        "Bo": "victim",
        "Cy": "nobody",
        "Wisp": "victim",
        "Dee": "victim",
    }
    assert "Cannot be beaten alone\n  Cy:" in run("cast", EDGE).stdout
    assert json.loads(run("cast", EDGE, "--json", "-o", tmp_path / "a.html").stdout) == answer
    assert "Who pops whom" in (tmp_path / "a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["roll", "--rating", 5, "--tension", 21], "from 0 to 20"),
        (["roll", "--rating", "high"], "not a valid integer"),
        (["shot", "--rating", 5, "--damage", "W0K"], "boost"),
        (["shot", "--rating", 5, "--damage", "laser"], "like W3K"),
        (["shot", "--rating", 5, "--damage", "W3K", "--armour", -1], "The armour is -1"),
        (["cast", SCRIPTS / "paranoia-wound.yaml"], "need an Edge scenario"),
        (["cast", SCRIPTS / "nowhere.yaml"], "no such file"),
        (["cast", EDGE, "-o", SCRIPTS / "nowhere" / "a.html"], "cannot be written"),
    ],
)
def test_bad_input(words, message):
    result = run(*words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_the_report_never_replaces_the_scenario(tmp_path):
    scenario = tmp_path / "cast.yaml"
    scenario.write_bytes(EDGE.read_bytes())
    assert run("cast", scenario, "-o", scenario).exit_code == 2
    assert scenario.read_bytes() == EDGE.read_bytes()


def test_long_work_shows_a_progress_bar_on_a_terminal(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(odds, "PATIENCE", 0)
    monkeypatch.setenv("TERM", "xterm")
    odds.cast.callback(EDGE, None, True)
    out, err = capsys.readouterr()
    assert "100%" in err
    assert list(json.loads(out)) == ["matchups"]
