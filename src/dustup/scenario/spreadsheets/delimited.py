"""CSV files, whatever their separator."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from dustup.core.handouts.model import MAX_HANDOUT
from dustup.errors import BadInput
from dustup.scenario.limits import MAX_COLUMNS
from dustup.scenario.spreadsheets.grid import Sheet
from dustup.scenario.spreadsheets.headers import Vocabulary
from dustup.scenario.spreadsheets.layout import HEADER_WITHIN

_EXCEL_ROWS = 2**20  # it can pad a file with this many empty ones
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*(?:\n|$)', re.IGNORECASE)
_HALF_QUOTED = re.compile(r'(?:^|\t) *+"(?:[^"\t\n]|"")*+(?!"(?:\t|$))', re.MULTILINE)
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


def read_csv(name: str, text: str, vocabulary: Vocabulary) -> Sheet:
    text = re.sub(r"\r\r\n|\r\n?", "\n", text)
    if declared := _SEP_LINE.match(text):
        text = text[declared.end() :]
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_HANDOUT))
    start = text[: 2**17]
    separator = max(",;\t|", key=lambda each: _known_headers(start, each, vocabulary))
    if declared and declared[1] not in '" ':
        separator = declared[1]
    # A file typed by hand can have spaces after a closing quotation mark.
    text = re.sub(f'(?<=[^"])" ++(?={re.escape(separator)}|\n|$)', '"', text)
    return _sheet(name, _records(name, text, separator))


def _is_unquoted(text: str) -> bool:
    """Tab-separated files are often written with no quoting, and then a quotation mark is text."""
    widths = {line.count("\t") for line in text.split("\n") if line}
    return len(widths) == 1 and bool(_HALF_QUOTED.search(text))


def _records(name: str, text: str, separator: str) -> Iterator[list[str]]:
    quote = None if separator == "\t" and _is_unquoted(text) else '"'
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for record in reader:
            yield record
            line = reader.line_num + 1
    except csv.Error as error:
        cause = 'a quotation mark is out of place: put "" for each " in a cell, and " around it'
        if "field limit" in str(error):
            cause = "a cell is far too long: shorten it, or close its quotation mark"
        raise BadInput(f"{name}, line {line}: {cause}.") from None


def _known_headers(text: str, separator: str, vocabulary: Vocabulary) -> int:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = islice(reader, HEADER_WITHIN)
    counts = [len(set(filter(vocabulary.is_known, row[:MAX_COLUMNS]))) for row in rows]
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
