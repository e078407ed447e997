import pytest

from dustup.core.refusal import Forbidden, Malformed, Refusal
from dustup.engine.parse import parse_command
from dustup.games.registry import GAMES
from tests.engine.tables import edge


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (["pass"], "A command is an object"),
        ({}, "needs 'do'"),
        ({"do": ["pass"]}, "needs 'do'"),
        ({"do": "atack"}, "did you mean 'attack'?"),
        ({"do": "zzz"}, "use one of"),
        ({"do": "attack"}, "'attack' needs 'victim'"),
        ({"do": "attack", "victm": "Bo"}, "did you mean 'victim'?"),
        ({"do": "attack", "victim": "Bo", 7: 1}, "has no field '7'"),
        ({"do": "attack", "victim": None}, "'victim' is wrong"),
        ({"do": "attack", "victim": "B" * 5000}, "'victim' is wrong"),
        ({"do": "attack", "victim": "Bo", "allies": "Cy"}, "'allies' is wrong"),
        ({"do": "add_card", "name": "Axe", "kind": "wepon"}, "did you mean 'weapon'?"),
        ({"do": "add_card", "name": "Axe", "kind": "gear", "effect": 1}, "use escape or kill."),
        ({"do": "announce", "text": ""}, "'text' is wrong"),
        ({"do": "undo", "reason": "x", "row": 2**70}, "'row' is wrong"),
        ({"do": "announce", "text": "\ud83d"}, "not valid Unicode"),
        ({"do": "pause", "\ud83d": 1}, "not valid Unicode"),
    ],
)
def test_a_malformed_command_is_told_what_to_write(data, message):
    with pytest.raises(Malformed) as error:
        parse_command(GAMES.systems["edge"], data)
    assert message in str(error.value)
    assert len(str(error.value).encode()) < 1000


def test_only_a_gm_acts_for_someone_else():
    game = edge()
    with pytest.raises(Forbidden):
        game.apply({"as": "Bo", "do": "give", "card": "Wallet", "to": "Ada"}, game.player("Ada"))


def test_a_gm_must_say_who_makes_a_characters_move():
    with pytest.raises(Refusal, match="say who with 'as'"):
        edge().apply({"do": "pass"})
