"""From a scenario to plain data and to files."""

import io
from collections.abc import Callable
from itertools import product
from typing import Any

import msgspec
import yaml

from dustup.scenario.importer import Cells, Importer


def to_data(importer: Importer, scenario: Any) -> dict[str, Any]:
    """What a YAML or JSON file would hold. Defaults are left out."""
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(scenario))
    if data.get("house_rules") == {}:
        del data["house_rules"]
    for name, table in importer.tables.items():
        for row, field in product(data.get(name, ()), table.hints.always_written):
            row.setdefault(field, [])
    return data


def to_yaml(importer: Importer, scenario: Any) -> bytes:
    dumper = yaml.CSafeDumper if yaml.__with_libyaml__ else yaml.SafeDumper
    return yaml.dump(
        to_data(importer, scenario), Dumper=dumper, sort_keys=False, allow_unicode=True
    ).encode()


def to_json(importer: Importer, scenario: Any) -> bytes:
    return msgspec.json.format(msgspec.json.encode(to_data(importer, scenario))) + b"\n"


def to_xlsx(importer: Importer, scenario: Any, play: Cells | None = None) -> bytes:
    from dustup.scenario.spreadsheets.xlsx import write_xlsx

    return write_xlsx(importer, scenario, play)


def template(importer: Importer) -> bytes:
    """A workbook with every column and house rule, ready to be filled in."""
    return to_xlsx(
        importer, importer.system.scenario_type(system=importer.system.name, characters=())
    )


def to_csv_files(importer: Importer, scenario: Any, play: Cells | None = None) -> dict[str, bytes]:
    import csv

    from dustup.scenario.spreadsheets.delimited import guard
    from dustup.scenario.spreadsheets.tabulate import tabulate

    files = {}
    for name, rows in tabulate(importer, scenario, play).items():
        text = io.StringIO()
        # Text is always quoted, so that a program that splits at semicolons finds no formula.
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows([guard(c) if isinstance(c, str) else c for c in row] for row in rows)
        files[f"{name}.csv"] = text.getvalue().encode("utf-8-sig")  # Excel needs the mark
    return files


def to_csv_zip(importer: Importer, scenario: Any, play: Cells | None = None) -> bytes:
    import zipfile

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, raw in to_csv_files(importer, scenario, play).items():
            archive.writestr(name, raw)
    return file.getvalue()


_SPREADSHEETS = {"xlsx": to_xlsx, "zip": to_csv_zip}
WRITERS: dict[str, Callable[[Importer, Any], bytes]] = {
    **_SPREADSHEETS,
    "yaml": to_yaml,
    "yml": to_yaml,
    "json": to_json,
}


def write(importer: Importer, ending: str, scenario: Any, play: Cells | None = None) -> bytes:
    """Only spreadsheets have a place for `play`."""
    if ending in _SPREADSHEETS:
        return _SPREADSHEETS[ending](importer, scenario, play)
    return WRITERS[ending](importer, scenario)
