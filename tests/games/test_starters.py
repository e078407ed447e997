"""Ready games."""

import json
from random import Random

import pytest

from dustup.games.registry import GAMES
from dustup.scenario.reading import load
from tests.support.command_line import dustup
from tests.web.pages.operator.support import post


@pytest.mark.parametrize("name", GAMES.systems)
def test_every_size_of_starter_is_a_sound_scenario(name):
    importer, rng = GAMES.importers[name], Random(0)
    written = load(GAMES.importers, importer.starter.file)
    for players in importer.starter.players:
        scenario, _ = importer.starter.make(written, players, lambda sides: rng.randint(1, sides))
        assert importer.system.check(scenario) == []
        assert list(importer.warnings(scenario)) == []
        assert sum(not getattr(each, "npc", False) for each in scenario.characters) == players


def test_the_command_line_makes_one_and_says_who_can_open_its_links(tmp_path):
    new = "new", "--db", tmp_path / "games.db", "--starter"
    assert (
        len(json.loads(dustup(*new, "paranoia", "--players", "3", "--json").stdout)["seats"]) == 3
    )
    assert "only on this computer" in dustup(*new, "edge").stdout
    assert "1 to 12 players" in dustup(*new, "paranoia", "--players", "0").output
    assert dustup(*new, "chess").exit_code == dustup(*new, "edge", "--blank", "edge").exit_code == 2


def test_a_double_tap_on_the_button_makes_one_game(server):
    taps = [post(server, "new/ready", system="paranoia", once="a") for _ in range(2)]
    assert [each.status_code for each in taps] == [303, 303]
    for players in "13", "-1", "five":
        assert post(server, "new/ready", system="paranoia", players=players).status_code == 400
    assert len(server.store.games()) == 1
