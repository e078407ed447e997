"""Workbooks: xlsx, ods and xls."""

import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec

from dustup.errors import BadInput
from dustup.scenario.limits import MAX_BYTES, too_big
from dustup.scenario.spreadsheets.grid import Sheet
from dustup.scenario.spreadsheets.number_formats import LOCAL_DATES, as_shown
from dustup.scenario.spreadsheets.opener import DAMAGED
from dustup.scenario.spreadsheets.survey import Span, survey

_SECONDS = 30


class _Opened(msgspec.Struct):
    tab: str
    hidden: bool
    rows: list[list[str]]
    spans: list[Span]
    # Only for xls: each number's row, column, value and format, and each format's code.
    numbers: list[tuple[int, int, float, int]] = []
    codes: dict[int, str] = {}
    from_1904: bool = False


def is_workbook(parts: Mapping[str, bytes]) -> bool:
    return "content.xml" in parts or "[Content_Types].xml" in parts


def read_workbook(name: str, raw: bytes, parts: Mapping[str, bytes]) -> list[Sheet]:
    """`parts` is the file unpacked, and is empty for xls."""
    if "word/document.xml" in parts or parts.get("mimetype", b"").endswith(b".text"):
        cause = "this is a word processor's document: copy its tables into a spreadsheet"
        raise BadInput(f"{name}: {cause}.")
    try:
        surveys = survey(name, parts) if parts else {}
    except BadInput:
        raise
    except (ValueError, LookupError, SyntaxError):
        raise _damaged(name) from None
    sheets = []
    for opened in _open(name, raw):
        sheet = Sheet(name, opened.tab or "Sheet", opened.rows, opened.hidden)
        sheet.check_extent(len(sheet.rows), max(map(len, sheet.rows), default=0))
        codes = opened.codes | LOCAL_DATES
        for row, column, value, style in opened.numbers:
            if text := as_shown(value, codes.get(style, ""), opened.from_1904):
                sheet.formatted[row, column] = text
        if seen := surveys.get(opened.tab):
            sheet.formatted.update(seen.sheet.formatted)
            for (row, column), text in seen.shown.items():
                _put(sheet, row, column, text)
            opened.spans += seen.spans
        _fill_down(sheet, opened.spans)
        sheets.append(sheet)
    return sheets


def _open(name: str, raw: bytes) -> list[_Opened]:
    program = [sys.executable, "-P", str(Path(__file__).with_name("opener.py")), str(MAX_BYTES)]
    try:
        done = subprocess.run(program, input=raw, capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        raise _reader_failed(name, f"it took over {_SECONDS} seconds") from None
    except OSError as error:
        raise _reader_failed(name, error.strerror or "it could not start") from None
    if b"MemoryError" in done.stderr or b"memory allocation" in done.stderr:
        raise BadInput(too_big(name))
    if done.returncode == DAMAGED:
        raise _damaged(name)
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200]
        raise _reader_failed(name, said or f"it was stopped, with status {done.returncode}")
    return msgspec.json.decode(done.stdout, type=list[_Opened])


def _put(sheet: Sheet, row: int, column: int, text: str) -> None:
    if text and row >= 0 and column >= 0:
        sheet.rows.extend([] for _ in range(row + 1 - len(sheet.rows)))
        cells = sheet.rows[row]
        cells.extend([""] * (column + 1 - len(cells)))
        cells[column] = text


def _fill_down(sheet: Sheet, spans: Sequence[Span]) -> None:
    """A value merged over several rows belongs to each of them."""
    filled: dict[int, int] = {}
    for top, bottom, column in sorted(spans):
        if filled.get(column, -1) < top < len(sheet.rows) and column < len(sheet.rows[top]):
            filled[column] = bottom
            for row in range(top + 1, min(bottom + 1, len(sheet.rows))):
                if any(sheet.rows[row]):
                    _put(sheet, row, column, sheet.rows[top][column])
                    if text := sheet.formatted.get((top, column)):
                        sheet.formatted[row, column] = text


def _reader_failed(name: str, cause: str) -> BadInput:
    hint = "The file may be sound: try again, or save its sheets as CSV."
    return BadInput(f"{name}: the part of dustup that reads workbooks failed ({cause}). {hint}")


def _damaged(name: str) -> BadInput:
    cause = "this is damaged, has a password or is not a workbook"
    return BadInput(f"{name}: {cause}: save it again as xlsx, ods or CSV.")
