"""From files to a scenario, whatever their kind."""

import os
from collections.abc import Sequence
from os import PathLike
from pathlib import Path as FilePath
from typing import Any, NamedTuple

from dustup.core.checks import Path, shown
from dustup.core.handouts.checks import likely_slips
from dustup.errors import BadInput
from dustup.scenario.build import build, refusal
from dustup.scenario.document import parse_document
from dustup.scenario.files import is_clutter, is_document, read_bytes, read_folder, suffix
from dustup.scenario.importer import Importers
from dustup.scenario.limits import MAX_BYTES, MAX_FILES, too_big

_MAX_NOTICES = 200
SCRIPT_KEYS = ("steps", "seed", "key")


class Reading(NamedTuple):
    scenario: Any
    notices: tuple[str, ...] = ()


def load(importers: Importers, path: str | PathLike[str]) -> Any:
    """The scenario in a file or folder. Raises `BadInput`, with every error."""
    return read(importers, path).scenario


def read(importers: Importers, path: str | PathLike[str]) -> Reading:
    if os.path.isdir(path):  # noqa: PTH112 (pathlib raises on a name that is too long)
        return _read(importers, str(path), read_folder(FilePath(path)))
    return _read(importers, str(path), [(str(path), read_bytes(FilePath(path)))])


def read_upload(importers: Importers, files: Sequence[tuple[str, bytes]]) -> Reading:
    """The scenario in these files, each a name and its bytes. A large one takes seconds."""
    if not files:
        raise BadInput("No file came: choose a workbook, CSV files, a zip, or YAML or JSON.")
    source = files[0][0] if len(files) == 1 else "The upload"
    if len(files) > MAX_FILES or sum(len(raw) for _, raw in files) > MAX_BYTES:
        raise BadInput(too_big(source))
    return _read(
        importers, source, [file for file in files if len(files) == 1 or not is_clutter(file[0])]
    )


def _read(importers: Importers, source: str, files: Sequence[tuple[str, bytes]]) -> Reading:
    if len(files) == 1 and is_document(*files[0]):
        return _read_document(importers, *files[0])

    from dustup.scenario.spreadsheets.assemble import assemble
    from dustup.scenario.spreadsheets.columns import Findings
    from dustup.scenario.spreadsheets.gather import Contents
    from dustup.scenario.spreadsheets.headers import Vocabulary

    findings = Findings()
    vocabulary = Vocabulary(importers)
    contents = Contents(vocabulary, files, findings)
    if findings.errors:  # With a table unread, every reference to it would be an error too.
        raise refusal(findings.errors)
    if contents.documents and all(suffix(sheet.file) in ("", ".txt") for sheet in contents.sheets):
        if len(contents.documents) > 1:
            raise BadInput(f"{source}: this holds several YAML or JSON files: choose one.")
        return _read_document(importers, *contents.documents[0])
    findings.notices += [
        f"{name}: skipped in favour of the tables." for name, _ in contents.documents
    ]
    return _reading(
        importers, assemble(vocabulary, source, contents.sheets, findings), findings.notices
    )


def _read_document(importers: Importers, name: str, raw: bytes) -> Reading:
    """The scenario in a YAML or JSON file, which can be a script."""
    document = parse_document(name, raw)
    scenario = build(importers, without_steps(document.data), document.place, document.errors)
    return _reading(importers, scenario, document.notices)


def _reading(importers: Importers, scenario: Any, notices: Sequence[str] = ()) -> Reading:
    notices = [*notices, *importers[scenario.system].warnings(scenario)]
    if "handouts" in importers[scenario.system].tables:
        notices += likely_slips(scenario)
    if (more := len(notices) - _MAX_NOTICES) > 0:
        notices[_MAX_NOTICES:] = [f"There are {more:,} more notices."]
    return Reading(scenario, tuple(notices))


def from_data(importers: Importers, data: Any) -> Any:
    """The scenario in plain data. Errors are placed like "characters[0].name"."""
    return build(importers, without_steps(data), _dotted)


def without_steps(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    return {key: value for key, value in data.items() if key not in SCRIPT_KEYS}


def _dotted(path: Path) -> str:
    parts = (f"[{part}]" if isinstance(part, int) else f".{shown(part)}" for part in path)
    return "".join(parts).lstrip(".") or "scenario"
