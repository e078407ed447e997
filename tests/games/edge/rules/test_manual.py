"""The clauses, the tests and the manual keep in step."""

import re
from pathlib import Path

import msgspec

from dustup.games.edge.rules.system import SYSTEM as EDGE

HERE = Path(__file__).parent
MANUAL = (HERE.parents[3] / "docs/reference" / "edge-rules.md").read_text(encoding="utf-8")
CLAUSES = set(range(1, 39))


def test_every_clause_is_named_by_a_test():
    source = "".join(path.read_text(encoding="utf-8") for path in HERE.glob("test_*.py"))
    names = " ".join(re.findall(r"^def (test_\w+)", source, re.MULTILINE))
    assert set(map(int, re.findall(r"_e(\d+)(?=_)", names))) == CLAUSES


def test_the_manual_has_every_clause_with_its_mark():
    assert set(map(int, re.findall(r"\*\*E(\d+)\*\* \([SIR]\)", MANUAL))) == CLAUSES


def test_the_manual_has_every_command_and_field():
    rows = dict(re.findall(r"^\| `(\w+)` \|(.*)$", MANUAL, re.MULTILINE))
    for kind in EDGE.own_commands:
        row = rows[kind.__struct_config__.tag]
        for field in msgspec.structs.fields(kind):
            written = field.name if field.required else f"[{field.name}]"
            assert field.name == "actor" or written in row, (kind, written)
