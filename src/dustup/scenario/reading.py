"""From files to a scenario, whatever their kind."""

import os
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path as FilePath
from typing import Any, NamedTuple

from dustup.core.base.checks import likely_slips
from dustup.core.checks import Path, shown
from dustup.core.pictures import Picture
from dustup.errors import BadInput
from dustup.scenario.attachments import Attachments, File
from dustup.scenario.build import build, refusal
from dustup.scenario.document import parse_document
from dustup.scenario.files import (
    attachments_in,
    check_sizes,
    innermost,
    is_backup,
    is_clutter,
    is_document,
    is_plain_text,
    passed_over,
    read_bytes,
    read_folder,
    suffix,
)
from dustup.scenario.importer import Importers
from dustup.scenario.limits import MAX_FILES, too_big
from dustup.scenario.questions import Questions
from dustup.scenario.writing import to_data

_MAX_NOTICES = 200
SCRIPT_KEYS = ("steps", "seed", "key")


class Reading(NamedTuple):
    scenario: Any
    notices: tuple[str, ...] = ()
    pictures: tuple[Picture, ...] = ()


class Running(NamedTuple):
    """The game that an upload is to correct."""

    scenario: Any  # its export
    pictures: Collection[str]  # their names
    former: Mapping[str, str] = {}  # from characters' earlier names, folded, to their present ones


def load(importers: Importers, path: str | PathLike[str]) -> Any:
    """The scenario in a file or folder, with no picture read. Raises `BadInput`."""
    return _read_path(importers, path, Questions())[0].scenario


def read(
    importers: Importers, path: str | PathLike[str], questions: Questions | None = None
) -> Reading:
    """Raises `BadInput`, with every error."""
    return _finished(importers, *_read_path(importers, path, questions or Questions()))


def read_upload(
    importers: Importers,
    files: Sequence[tuple[str, bytes]],
    game: Running | None = None,
    questions: Questions | None = None,
) -> Reading:
    """The scenario in these files, each a name and its bytes. A large one takes seconds.

    Documents and pictures that come without tables are added to `game`.
    """
    if not files:
        raise BadInput("No file came: choose a workbook, CSV files, a zip, or YAML or JSON.")
    source = files[0][0] if len(files) == 1 else "The upload"
    if len(files) > MAX_FILES:
        raise BadInput(too_big(source))
    for name, raw in files:
        if is_backup(raw):
            raise BadInput(
                f"{name}: this is a backup, not a scenario: use the operator's Restore page."
            )
    check_sizes(source, [(name, len(raw)) for name, raw in files])
    files = [file for file in files if len(files) == 1 or not is_clutter(file[0])]
    attachments = Attachments(
        questions or Questions(), game=game and game.scenario, former=game.former if game else {}
    )
    tables = [file for file in files if not attachments.take(*file)]
    if not (tables or game):
        tables, attachments = files, Attachments(attachments.questions)
    reading = _read(importers, source, tables, attachments, game)
    return _finished(importers, reading, attachments, game.pictures if game else ())


def _read_path(
    importers: Importers, path: str | PathLike[str], questions: Questions
) -> tuple[Reading, Attachments]:
    def files_in(folder: FilePath) -> list[File]:
        return [File(str(each), partial(read_bytes, each)) for each in attachments_in(folder)]

    if os.path.isdir(path):  # noqa: PTH112 (pathlib raises on a name that is too long)
        folder, attachments = innermost(FilePath(path)), Attachments(questions)
        for file in files_in(folder):
            if not is_plain_text(file.path):
                attachments.files.append(file)
            elif FilePath(file.path).parent != folder:  # the rest come with the tables
                attachments.spare.append(file)
        if len(attachments.files) > MAX_FILES:
            raise BadInput(
                f"{path}: this holds over {MAX_FILES:,} files: name the tables' own folder."
            )
        tables = read_folder(folder)
        reading = _read(importers, str(path), tables, attachments)
        taken = {name for name, _ in (*tables, *attachments.files)} | attachments.used
        attachments.notices[:0] = passed_over(folder, taken)
        return reading, attachments
    attachments = Attachments(questions, nearby=partial(files_in, FilePath(path).parent))
    tables = [(str(path), read_bytes(FilePath(path)))]
    return _read(importers, str(path), tables, attachments), attachments


def _read(
    importers: Importers,
    source: str,
    files: Sequence[tuple[str, bytes]],
    attachments: Attachments,
    game: Running | None = None,
) -> Reading:
    if len(files) == 1 and is_document(*files[0]):
        return _read_document(importers, *files[0], attachments)

    from dustup.scenario.spreadsheets.assemble import assemble
    from dustup.scenario.spreadsheets.columns import Findings
    from dustup.scenario.spreadsheets.gather import Contents
    from dustup.scenario.spreadsheets.headers import Vocabulary

    findings = Findings(questions=attachments.questions)
    vocabulary = Vocabulary(importers)
    contents = Contents(vocabulary, files, findings, attachments)
    if findings.errors:  # With a table unread, every reference to it would be an error too.
        raise refusal(findings.errors)
    if game and attachments.files and not (contents.sheets or contents.documents):
        data = to_data(importers[game.scenario.system], game.scenario)
        place = attachments.fill(data, _dotted, replace=True)
        return Reading(build(importers, data, place, attachments.errors), tuple(findings.notices))
    if contents.documents and all(suffix(sheet.file) in ("", ".txt") for sheet in contents.sheets):
        if len(contents.documents) > 1:
            raise BadInput(f"{source}: this holds several YAML or JSON files: choose one.")
        attachments.notices += findings.notices
        attachments.notices += [
            f"{sheet}: skipped in favour of {contents.documents[0][0]}."
            for sheet in contents.sheets
        ]
        return _read_document(importers, *contents.documents[0], attachments)
    findings.notices += [
        f"{name}: skipped in favour of the tables." for name, _ in contents.documents
    ]
    scenario = assemble(vocabulary, source, contents.sheets, findings, attachments)
    return Reading(scenario, tuple(findings.notices))


def _read_document(
    importers: Importers, name: str, raw: bytes, attachments: Attachments
) -> Reading:
    """The scenario in a YAML or JSON file, which can be a script."""
    document = parse_document(name, raw, attachments.questions)
    data = without_steps(document.data)
    place = attachments.fill(data, document.place)
    scenario = build(importers, data, place, [*document.errors, *attachments.errors])
    return Reading(scenario, tuple(document.notices))


def _finished(
    importers: Importers, reading: Reading, attachments: Attachments, stored: Collection[str] = ()
) -> Reading:
    """With its pictures, which are slow to read, and so wait until the tables have no errors."""
    scenario = reading.scenario
    pictures = attachments.pictures(scenario, stored)
    if attachments.errors:
        raise refusal(attachments.errors)
    notices = [
        *reading.notices,
        *attachments.notices,
        *importers[scenario.system].warnings(scenario),
    ]
    if "handouts" in importers[scenario.system].tables:
        notices += likely_slips(scenario, attachments.names_in_game())
    if (more := len(notices) - _MAX_NOTICES) > 0:
        notices[_MAX_NOTICES:] = [f"There are {more:,} more notices."]
    return Reading(scenario, tuple(notices), tuple(pictures))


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
