"""A scenario's tables as they were read, for the GM to look over."""

from collections import Counter
from typing import Any, NamedTuple

import msgspec

from dustup.core.names import fold
from dustup.scenario.importer import Importer

_ROWS = 200
_EXTRA_COLUMNS = 30
_SEEN_BY = {"gm": "GM only", "player": "its player", "everyone": "everyone"}


class PreviewTable(NamedTuple):
    title: str
    headers: list[str]
    rows: list[list[str]]
    length: int  # can be more than are shown


def preview(importer: Importer, scenario: Any) -> list[PreviewTable]:
    """Columns that nobody filled in are left out."""
    tables = []
    seen = {fold(row.name): row.seen_by for row in getattr(scenario, "fields", ())}
    for name, table in importer.tables.items():
        if not (records := getattr(scenario, name)):
            continue
        shown, fields = records[:_ROWS], table.fields
        usual = {field.name: field.default for field in msgspec.structs.fields(shown[0])}
        own = [f for f in fields if any(getattr(row, f) != usual[f] for row in shown)]
        extras = list(dict.fromkeys(key for row in shown for key in row.extra))[:_EXTRA_COLUMNS]
        seen_by = seen if table.is_cast else {}
        headers = [fields[f].heading for f in own]
        headers += [f"{c} ({_SEEN_BY[seen_by.get(fold(c), 'gm')]})" for c in extras]
        rows = [
            [*(_cell(getattr(row, f)) for f in own), *(row.extra.get(key, "") for key in extras)]
            for row in shown
        ]
        tables.append(PreviewTable(name.title(), headers, rows, len(records)))
    rules = [
        [rule.label, _cell(getattr(scenario.house_rules, name))]
        for name, rule in importer.house_rules.items()
    ]
    if rules:
        tables.append(PreviewTable("House rules", ["Rule", "Value"], rules, len(rules)))
    return tables


def _cell(value: Any) -> str:
    """A list has a line for each entry, which shows where a cell was split."""
    if isinstance(value, tuple):
        counts = Counter(value).items()
        return "\n".join(name if count == 1 else f"{name} ×{count}" for name, count in counts)
    if isinstance(value, dict):
        return "\n".join(f"{name} {rating}" for name, rating in value.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "–" if value is None else str(value)
