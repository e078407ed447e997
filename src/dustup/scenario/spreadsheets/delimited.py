"""CSV files, whatever their separator."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from dustup.errors import BadInput
from dustup.scenario.decode import decode
from dustup.scenario.limits import MAX_COLUMNS
from dustup.scenario.spreadsheets.grid import Sheet
from dustup.scenario.spreadsheets.headers import is_known
from dustup.scenario.spreadsheets.layout import HEADER_WITHIN

_EXCEL_ROWS = 2**20  # it can pad a file with this many empty ones
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*(?:\n|$)', re.IGNORECASE)
_FORMULA = re.compile(r"'*[=+\-@]")
_FORCED_TEXT = re.compile(r'="([^"]*)"')


def guard(text: str) -> str:
    """Keeps a spreadsheet program from running text as a formula. Reading takes it off again."""
    return "'" + text if _FORMULA.match(text) else text


def _unguard(text: str) -> str:
    if text[:1] == "'" and _FORMULA.match(text):
        return text[1:]
    if text[:1] == "=" and (forced := _FORCED_TEXT.fullmatch(text)):
        return forced[1].strip()
    return text


def read_csv(name: str, raw: bytes) -> Sheet:
    text = decode(name, raw).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if declared := _SEP_LINE.match(text):
        text = text[declared.end() :]
    start = text[:200_000]
    separator = max(",;\t|", key=lambda each: _known_headers(start, each))
    if declared and declared[1] not in '" ':
        separator = declared[1]
    try:
        return _sheet(name, _records(text, separator, strict=True))
    except _BadQuote as error:
        # Tab-separated files are often written with no quoting at all.
        lines = [line for line in text.split("\n") if line]
        if separator == "\t" and len({line.count("\t") for line in lines}) == 1:
            return _sheet(name, (line.split("\t") for line in text.split("\n")))
        # A file typed by hand can have spaces after a closing quotation mark.
        tight = re.sub(f'(?<=[^"])" ++(?={re.escape(separator)}|\n|$)', '"', text)
        with suppress(_BadQuote):
            return _sheet(name, _records(tight, separator, strict=True))
        raise BadInput(f"{name}, {error}") from None


class _BadQuote(Exception):
    pass


def _records(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for record in reader:
            yield record
            line = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            cause = "a cell is far too long: shorten it, or close its quotation mark"
        else:
            cause = 'a quotation mark is out of place: put "" for each " in a cell, and " around it'
        if strict:
            raise _BadQuote(f"line {line}: {cause}.") from None


def _known_headers(text: str, separator: str) -> int:
    records = islice(_records(text, separator, strict=False), HEADER_WITHIN)
    counts = [len({cell for cell in row[:MAX_COLUMNS] if is_known(cell)}) for row in records]
    # One known word says nothing, unless the separator has also split it from its value.
    return 2 * max(counts, default=0) + (sum(counts) > 1 and separator in text)


def _sheet(name: str, records: Iterator[list[str]]) -> Sheet:
    sheet, width = Sheet(name, ""), 1
    for number, record in enumerate(records, 1):
        row = [cell and _unguard(cell.strip()) for cell in record] if any(record) else []
        if any(row):
            width = max(width, max(at for at, cell in enumerate(row, 1) if cell))
            sheet.check_extent(number, width)
            sheet.rows.extend([] for _ in range(number - 1 - len(sheet.rows)))
            sheet.rows.append(row[: MAX_COLUMNS + 1])
        elif number > _EXCEL_ROWS:
            sheet.check_extent(number, width)
    return sheet
