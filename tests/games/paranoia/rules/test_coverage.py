"""No clause goes untested, and no clause, command or field undocumented."""

import re
from pathlib import Path

import msgspec

from dustup.engine.local import LocalGame
from dustup.games.paranoia.rules.model.scenario import HouseRules
from dustup.games.paranoia.rules.system import SYSTEM as PARANOIA
from dustup.games.registry import GAMES
from tests.support.importing import load

HERE = Path(__file__).parent
ROOT = HERE.parents[3]
MANUAL = (ROOT / "docs/reference/paranoia-rules.md").read_text(encoding="utf-8")
CLAUSES = set(range(1, 45))


def test_every_clause_is_named_by_a_test():
    source = "".join(path.read_text(encoding="utf-8") for path in HERE.glob("test_*.py"))
    names = " ".join(re.findall(r"^def (test_\w+)", source, re.MULTILINE))
    assert {int(number) for number in re.findall(r"_p(\d+)(?=_)", names)} == CLAUSES


def test_the_manual_has_every_clause_and_house_rule():
    assert {int(number) for number in re.findall(r"\*\*P(\d+)\*\* \([SIXR]", MANUAL)} == CLAUSES
    assert [rule for rule in HouseRules.__struct_fields__ if f"| `{rule}` |" not in MANUAL] == []


def test_the_manual_has_every_command_with_its_fields():
    for kind in PARANOIA.own_commands:
        row = re.search(rf"^\| `{kind.__struct_config__.tag}` \|([^|]*)\|", MANUAL, re.MULTILINE)
        assert row, kind
        fields = {field.encode_name for field in msgspec.structs.fields(kind)} - {"as"}
        assert set(re.findall(r"\w+", row[1])) - {"reason"} == fields - {"reason"}, kind
    assert "that a GM sends can have a `reason`" in " ".join(MANUAL.split())


def test_everyone_in_the_demo_has_a_secret_and_can_shoot():
    game = LocalGame(GAMES.systems["paranoia"], load(ROOT / "src/dustup/games/paranoia/demo.yaml"))
    game.apply({"do": "open_scene", "name": "Briefing"})
    game.apply({"do": "open_round"})
    players = [member.name for member in PARANOIA.cast(game.engine.state) if member.seated]
    views = [game.view(game.player(name)) for name in players]
    assert len({view.sheet.secret for view in views}) == 6
    assert all("Declare an attack" in [action.label for action in view.actions] for view in views)
