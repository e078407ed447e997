"""A scenario's tables as they were read, for the GM to look over."""

from collections import Counter
from typing import Any, NamedTuple

import msgspec

from dustup.scenario.importer import Importer
from dustup.scenario.schema import Scenario, house_rules_of, tables_of

_ROWS = 200
_EXTRA_COLUMNS = 30
_HEADERS = {"ov": "OV", "dv": "DV", "foe_ov": "Foe OV", "foe_dv": "Foe DV", "gm_notes": "GM notes"}
_HEADERS |= {"npc": "NPC", "ap": "AP"}


class Table(NamedTuple):
    title: str
    headers: list[str]
    rows: list[list[str]]
    length: int  # can be more than are shown


def header_of(field: str) -> str:
    return _HEADERS.get(field, field.capitalize())


def preview(importer: Importer, scenario: Scenario) -> list[Table]:
    """Columns that nobody filled in are left out."""
    tables = []
    for name, fields in tables_of(scenario.system).items():
        if not (records := getattr(scenario, name)):
            continue
        shown = records[:_ROWS]
        usual = {field.name: field.default for field in msgspec.structs.fields(shown[0])}
        own = [f for f in list(fields)[:-1] if any(getattr(r, f) != usual[f] for r in shown)]
        extras = list(dict.fromkeys(key for row in shown for key in row.extra))[:_EXTRA_COLUMNS]
        headers = [*map(header_of, own), *(f"{column} (GM only)" for column in extras)]
        rows = [
            [*(_cell(getattr(row, f)) for f in own), *(row.extra.get(key, "") for key in extras)]
            for row in shown
        ]
        tables.append(Table(name.title(), headers, rows, len(records)))
    rules = [[r, _cell(getattr(scenario.house_rules, r))] for r in house_rules_of(scenario.system)]
    return [*tables, Table("House rules", ["Rule", "Value"], rules, len(rules))]


def _cell(value: Any) -> str:
    """A list has a line for each entry, which shows where a cell was split."""
    if isinstance(value, tuple):
        counts = Counter(value).items()
        return "\n".join(name if count == 1 else f"{name} ×{count}" for name, count in counts)
    if isinstance(value, dict):
        return "\n".join(f"{skill} {rating}" for skill, rating in value.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "–" if value is None else str(value)
