"""Writing a workbook, with help in each header."""

import io
from collections.abc import Mapping
from typing import Any

import xlsxwriter

from dustup.core.records.fields import Field
from dustup.errors import BadInput
from dustup.scenario.importer import Cells, Importer
from dustup.scenario.limits import MAX_CELL
from dustup.scenario.spreadsheets.grid import letters
from dustup.scenario.spreadsheets.headers import CONTINUED
from dustup.scenario.spreadsheets.tabulate import tabulate

_PART = MAX_CELL // 2 - 2  # an emoji counts as two, and there is a mark at each end


def write_xlsx(importer: Importer, scenario: Any, play: Cells | None = None) -> bytes:
    file = io.BytesIO()
    tables = {name: table.fields for name, table in importer.tables.items()}
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, cells in tabulate(importer, scenario, play).items():
            _spread(cells, tables.get(name, {}))
            _sheet(book, book.add_worksheet(name.title()), cells, tables.get(name, {}))
    return file.getvalue()


def _spread(cells: Cells, fields: Mapping[str, Field]) -> None:
    """Text that is too long for one cell goes on in more columns, such as "Text 2"."""
    for at, field in enumerate(fields.values()):
        texts = [str(row[at]) for row in cells] if field.longest > MAX_CELL else []
        for number, start in enumerate(range(_PART, max(map(len, texts), default=0), _PART), 2):
            cells[0].append(f"{field.heading} {number}")
            for row, text in zip(cells[1:], texts[1:], strict=True):
                more = CONTINUED * (len(text) > start + _PART)
                row.append(CONTINUED + text[start:][:_PART] + more if text[start:] else "")
                row[at] = text[:_PART] + CONTINUED if text[_PART:] else text


def _sheet(book: Any, sheet: Any, cells: Cells, fields: Mapping[str, Field]) -> None:
    head = book.add_format({"bold": True, "bg_color": "#E8E4DA", "bottom": 1})
    number = book.add_format({"valign": "top", "align": "left"})
    # These keep 007 and =1+1 as text when the cell is typed in, too.
    blank = book.add_format({"valign": "top", "text_wrap": True, "num_format": "@"})
    text = book.add_format({"valign": "top", "text_wrap": True, "quote_prefix": True})
    sheet.freeze_panes(1, 1)
    sheet.set_column(0, len(cells[0]) - 1, 24)
    for at, field in enumerate(fields.values()):
        narrow = field.holds in ("whole", "flag", "choice")
        width = 12 if narrow else 24 if field.holds == "name" else 36
        sheet.set_column(at, at, width, number if narrow else blank)
        if field.help:
            sheet.data_validation(0, at, 0, at, {"validate": "any", "input_message": field.help})
        if choices := field.choices or (("yes", "no") if field.holds == "flag" else ()):
            menu = {"validate": "list", "source": list(choices), "error_type": "warning"}
            sheet.data_validation(1, at, len(cells) + 500, at, menu)
    for row, line in enumerate(cells):
        for at, cell in enumerate(line):
            if isinstance(cell, int):
                sheet.write_number(row, at, cell, number)
            elif len(cell) > MAX_CELL:
                place = f"Sheet '{sheet.name}', cell {letters(at)}{row + 1}"
                raise BadInput(
                    f"{place} would be too long for a workbook: export to a zip instead."
                )
            elif cell.startswith("<r>") and cell.endswith("</r>"):
                # XlsxWriter would take this for its own markup, and copy it in unescaped.
                sheet.write_rich_string(row, at, cell[0], cell[1], cell[2:], text)
            elif cell:
                sheet.write_string(row, at, cell, text if row else head)
