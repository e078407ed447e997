"""The manual has every command of fields, groups, handouts and stages."""

import re
from pathlib import Path

import msgspec

from tests.support.handouts import HANDOUT_COMMANDS

MANUAL = (Path(__file__).parents[2] / "docs/reference" / "handouts.md").read_text(encoding="utf-8")


def test_the_manual_has_every_command_with_its_fields():
    rows = dict(re.findall(r"^\| `(\w+)` \| \w+ \|([^|]*)\|", MANUAL, re.MULTILINE))
    assert rows.keys() == HANDOUT_COMMANDS.keys()
    for do, kind in HANDOUT_COMMANDS.items():
        fields = (f for f in msgspec.structs.fields(kind) if f.name != "actor")
        written = {f.encode_name if f.required else f"[{f.encode_name}]" for f in fields}
        assert set(re.findall(r"[\w\[\]]+", rows[do])) == written, do
