"""From a scenario to plain data and to files."""

import io
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import msgspec
import yaml

from dustup.scenario.schema import SCENARIOS, Scenario

if TYPE_CHECKING:
    from dustup.scenario.spreadsheets.tabulate import Cells


def to_data(scenario: Scenario) -> dict[str, Any]:
    """What a YAML or JSON file would hold. Defaults are left out, but an empty hand is shown."""
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(scenario))
    if data.get("house_rules") == {}:
        del data["house_rules"]
    if scenario.system == "edge":
        for character in data["characters"]:
            character.setdefault("cards", [])
    return data


def to_yaml(scenario: Scenario) -> bytes:
    dumper = yaml.CSafeDumper if yaml.__with_libyaml__ else yaml.SafeDumper
    return yaml.dump(to_data(scenario), Dumper=dumper, sort_keys=False, allow_unicode=True).encode()


def to_json(scenario: Scenario) -> bytes:
    return msgspec.json.format(msgspec.json.encode(to_data(scenario))) + b"\n"


def to_xlsx(scenario: Scenario, play: "Cells | None" = None) -> bytes:
    from dustup.scenario.spreadsheets.xlsx import write_xlsx

    return write_xlsx(scenario, play)


def template(system: str) -> bytes:
    """A workbook with every column and house rule, ready to be filled in."""
    blank: Any = SCENARIOS[system]
    return to_xlsx(blank(system=system, characters=()))


def to_csv_files(scenario: Scenario, play: "Cells | None" = None) -> dict[str, bytes]:
    import csv

    from dustup.scenario.spreadsheets.delimited import guard
    from dustup.scenario.spreadsheets.tabulate import tabulate

    files = {}
    for name, rows in tabulate(scenario, play).items():
        text = io.StringIO()
        # Text is always quoted, so that a program that splits at semicolons finds no formula.
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows([guard(c) if isinstance(c, str) else c for c in row] for row in rows)
        files[f"{name}.csv"] = text.getvalue().encode("utf-8-sig")  # Excel needs the mark
    return files


def to_csv_zip(scenario: Scenario, play: "Cells | None" = None) -> bytes:
    import zipfile

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, raw in to_csv_files(scenario, play).items():
            archive.writestr(name, raw)
    return file.getvalue()


_SHEETS = {"xlsx": to_xlsx, "zip": to_csv_zip}
WRITERS: dict[str, Callable[[Scenario], bytes]] = {
    **_SHEETS,
    "yaml": to_yaml,
    "yml": to_yaml,
    "json": to_json,
}


def write(ending: str, scenario: Scenario, play: "Cells | None" = None) -> bytes:
    """Only spreadsheets have a place for `play`."""
    return _SHEETS[ending](scenario, play) if ending in _SHEETS else WRITERS[ending](scenario)
