"""From a scenario to plain data and to files."""

import io
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import Any

import msgspec
import yaml

from dustup.core.pictures import Picture
from dustup.scenario.detaching import picture_files, with_text_files
from dustup.scenario.importer import Cells, Importer
from dustup.scenario.limits import MAX_CELL

_SHORT = 200  # characters of a handout that stay in its row of a CSV file

_fields = cache(msgspec.structs.fields)


def to_data(importer: Importer, scenario: Any) -> dict[str, Any]:
    """What a YAML or JSON file would hold. Defaults are left out."""
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(scenario))
    _drop_default_words(scenario, data)
    if data.get("house_rules") == {}:
        del data["house_rules"]
    for name, table in importer.tables.items():
        for row, field in product(data.get(name, ()), table.hints.always_written):
            row.setdefault(field, [])
    return data


def _drop_default_words(value: Any, data: Any) -> None:
    """msgspec knows a default by its identity, which a string loses on its way to a worker."""
    if isinstance(value, tuple | list):
        for pair in zip(value, data, strict=True):
            _drop_default_words(*pair)
    elif isinstance(value, msgspec.Struct) and value.__struct_config__.omit_defaults:
        for field in _fields(type(value)):
            held = getattr(value, field.name)
            if isinstance(held, str) and held == field.default:
                data.pop(field.encode_name, None)
            elif field.encode_name in data:
                _drop_default_words(held, data[field.encode_name])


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


def to_csv_files(
    importer: Importer, scenario: Any, play: Cells | None = None, pictures: Sequence[Picture] = ()
) -> dict[str, bytes]:
    """By path: the tables, the handouts' texts and the pictures."""
    import csv

    from dustup.scenario.spreadsheets.delimited import guard
    from dustup.scenario.spreadsheets.tabulate import tabulate

    scenario, files = with_text_files(scenario, _SHORT)
    for name, rows in tabulate(importer, scenario, play).items():
        text = io.StringIO()
        # Text is always quoted, so that a program that splits at semicolons finds no formula.
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows([guard(c) if isinstance(c, str) else c for c in row] for row in rows)
        files[f"{name}.csv"] = text.getvalue().encode("utf-8-sig")  # Excel needs the mark
    return files | picture_files(pictures)


def to_csv_zip(
    importer: Importer, scenario: Any, play: Cells | None = None, pictures: Sequence[Picture] = ()
) -> bytes:
    return _zipped(to_csv_files(importer, scenario, play, pictures))


def fits_a_workbook(scenario: Any) -> bool:
    return not with_text_files(scenario, MAX_CELL // 2)[1]  # an emoji counts as two


def to_xlsx_zip(
    importer: Importer, scenario: Any, play: Cells | None, pictures: Sequence[Picture]
) -> bytes:
    """A workbook, with the pictures and the texts that may be too long for its cells."""
    scenario, texts = with_text_files(scenario, MAX_CELL // 2)
    book = {"game.xlsx": to_xlsx(importer, scenario, play)}
    return _zipped(book | texts | picture_files(pictures))


def _zipped(files: dict[str, bytes]) -> bytes:
    import zipfile

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, raw in files.items():
            archive.writestr(name, raw)
    return file.getvalue()


WRITERS: dict[str, Callable[[Importer, Any], bytes]] = {
    "xlsx": to_xlsx,
    "zip": to_csv_zip,
    "yaml": to_yaml,
    "yml": to_yaml,
    "json": to_json,
}


def write(
    importer: Importer,
    ending: str,
    scenario: Any,
    play: Cells | None = None,
    pictures: Sequence[Picture] = (),
) -> bytes:
    """Only spreadsheets have a place for `play`, and only a zip for `pictures`."""
    if ending == "zip":
        return to_csv_zip(importer, scenario, play, pictures)
    if ending == "xlsx":
        return to_xlsx(importer, scenario, play)
    return WRITERS[ending](importer, scenario)
