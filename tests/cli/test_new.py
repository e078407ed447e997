"""Whether a new game waits for its start."""

import json
from contextlib import closing

import pytest

from dustup.core.roles import GM
from dustup.games.registry import GAMES
from dustup.host.loading import read_game
from dustup.store import Store
from tests.support.command_line import dustup
from tests.support.stored import EDGE, PARANOIA


def stage_after(folder, *words):
    made = json.loads(dustup("new", *words, "--db", folder / "games.db", "--json").stdout)
    with closing(Store(str(folder / "games.db"))) as store:
        return read_game(GAMES.systems, store, made["game"]).view(GM).stage


@pytest.mark.parametrize("scenario", [EDGE, PARANOIA], ids=["edge", "paranoia"])
def test_a_game_with_a_timed_handout_waits_unless_it_is_started(tmp_path, scenario):
    file, stages = tmp_path / "cast.json", []
    for after, *flags in [""], ["", "--wait"], ["0m"], ["1h"], ["1h", "--start"]:
        handout = {"title": "Memory", "to": ["Ada"], "after": after}
        file.write_text(json.dumps(scenario | {"handouts": [handout]}))
        stages.append(stage_after(tmp_path, file, *flags))
    assert stages == ["playing", "waiting", "waiting", "waiting", "playing"]
    assert "waits until a GM" in dustup("new", file, "--db", tmp_path / "games.db").stdout
    assert dustup("new", file, "--db", tmp_path / "games.db", "--wait", "--start").exit_code == 2


def test_a_blank_game_waits_while_it_is_written(tmp_path):
    assert stage_after(tmp_path, "--blank", "edge") == "waiting"
    assert stage_after(tmp_path, "--blank", "edge", "--start") == "playing"
