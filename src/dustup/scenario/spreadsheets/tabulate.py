"""From a scenario to tables of cells, written so that they read back the same."""

from typing import Any

from dustup.core.checks import shown
from dustup.core.records.lists import Names, join_skills, quote
from dustup.errors import BadInput
from dustup.scenario.limits import MAX_COLUMNS
from dustup.scenario.preview import header_of
from dustup.scenario.schema import Field, Scenario, house_rules_of, tables_of
from dustup.scenario.spreadsheets.assemble import splitters

Cells = list[list[str | int]]


def tabulate(scenario: Scenario, play: Cells | None = None) -> dict[str, Cells]:
    tables = tables_of(scenario.system)
    known = ([row.name for row in getattr(scenario, t, ())] for t in ("cards", "weapons", "armour"))
    names = splitters(*known)
    found = {name: _table(tables[name], getattr(scenario, name), names) for name in tables}
    found["game"] = [["Setting", "Value"], ["system", scenario.system], ["title", scenario.title]]
    for rule, field in house_rules_of(scenario.system).items():
        found["game"].append([rule, _cell(field, getattr(scenario.house_rules, rule), names[""])])
    return found | ({"play": play} if play else {})


def _table(fields: dict[str, Field], rows: tuple[Any, ...], names: dict[str, Names]) -> Cells:
    own = [name for name in fields if name != "extra"]
    extras = list(dict.fromkeys(column for row in rows for column in row.extra))
    if len(own) + len(extras) > MAX_COLUMNS:
        cause = f"'{shown(extras[-1])}' would make over {MAX_COLUMNS} columns"
        raise BadInput(f"{cause}: export to YAML or JSON instead.")
    # The mark keeps a GM's own column from being taken for one of ours, or for a skill.
    cells: Cells = [[*map(header_of, own), *(f"Extra: {column}" for column in extras)]]
    for row in rows:
        rest = (_cell(fields[f], getattr(row, f), names.get(f, names[""])) for f in own[1:])
        cells.append([row.name, *rest, *(row.extra.get(column, "") for column in extras)])
    return cells


def _cell(field: Field, value: Any, names: Names) -> str | int:
    if value is None or value == "":
        return ""
    if field.holds == "flag":
        return "yes" if value else "no"
    if field.holds == "names":
        return names.join(value)
    if field.holds == "ratings":
        return join_skills(value)
    if field.holds == "name":
        return value if names.one(value) == value else quote(value)
    if isinstance(value, float):
        # 1.125 could be read as over a thousand.
        return f"{value}0" if len(str(value).partition(".")[2]) == 3 else str(value)
    return value if isinstance(value, int) else str(value)
