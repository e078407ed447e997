"""From a scenario to tables of cells, written so that they read back the same."""

from typing import Any

from dustup.core.checks import shown
from dustup.core.records.fields import Field
from dustup.core.records.lists import Names, join_ratings, quote
from dustup.errors import BadInput
from dustup.scenario.importer import Cells, Importer, TableSpec
from dustup.scenario.limits import MAX_COLUMNS
from dustup.scenario.spreadsheets.rows import splitters


def tabulate(importer: Importer, scenario: Any, play: Cells | None = None) -> dict[str, Cells]:
    known = importer.names(scenario)
    found = {
        name: _table(table, getattr(scenario, name), splitters(importer, table, known))
        for name, table in importer.tables.items()
    }
    found["game"] = [["Setting", "Value"], ["system", scenario.system], ["title", scenario.title]]
    found["game"] += [
        [name, getattr(scenario, name)] for name in ("banner", "colour") if hasattr(scenario, name)
    ]
    for rule, field in importer.house_rules.items():
        found["game"].append([rule, _cell(field, getattr(scenario.house_rules, rule), Names())])
    if scenario.exported:
        found["game"].append(["exported", scenario.exported])
    return found | ({"play": play} if play else {})


def _table(table: TableSpec, rows: tuple[Any, ...], names: dict[str, Names]) -> Cells:
    headings = [field.heading for field in table.fields.values()]
    extras = list(dict.fromkeys(column for row in rows for column in row.extra))
    if len(headings) + len(extras) > MAX_COLUMNS:
        cause = f"'{shown(extras[-1])}' would make over {MAX_COLUMNS} columns"
        raise BadInput(f"{cause}: export to YAML or JSON instead.")
    # The mark keeps a GM's own column from being taken for one of ours, or for a rating.
    cells: Cells = [[*headings, *(f"Extra: {column}" for column in extras)]]
    _, *others = table.fields.items()
    for row in rows:
        rest = (_cell(field, getattr(row, name), names[name]) for name, field in others)
        cells.append(
            [getattr(row, table.key), *rest, *(row.extra.get(each, "") for each in extras)]
        )
    return cells


def _cell(field: Field, value: Any, names: Names) -> str | int:
    if value is None or value == "":
        return ""
    if field.holds == "flag":
        return "yes" if value else "no"
    if field.holds == "names":
        return names.join(value)
    if field.holds == "ratings":
        return join_ratings(value)
    if field.holds == "name":
        return value if names.one(value) == value else quote(value)
    if isinstance(value, float):
        # 1.125 could be read as over a thousand.
        return f"{value}0" if len(str(value).partition(".")[2]) == 3 else str(value)
    return value if isinstance(value, int) else str(value)
