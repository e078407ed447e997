"""Files for tests, written by other libraries than those that dustup reads and writes with."""

import io
import zipfile
from pathlib import Path

import pytest

from dustup.errors import BadInput
from dustup.scenario.questions import Questions
from tests.support.importing import from_data, read_upload, to_data

SAMPLES = Path(__file__).parents[1] / "sheets"


def upload(questions=None, /, **files):
    """`characters="..."` is characters.csv, and `game_xlsx=b"..."` is game.xlsx."""
    return read_upload(
        [
            (
                name.replace("_", ".") if "_" in name else f"{name}.csv",
                body.encode() if isinstance(body, str) else body,
            )
            for name, body in files.items()
        ],
        questions=questions,
    )


class _Headed(tuple):
    def __contains__(self, doubt):
        return doubt.endswith(self)


def showing(*headers):
    """The answers of a GM who lets players see the columns with these headers."""
    return Questions(for_players=_Headed(f": {header.lower()}" for header in headers))


def data(**files):
    return to_data(upload(**files).scenario)


def errors(**files):
    with pytest.raises(BadInput) as caught:
        upload(**files)
    return list(caught.value.messages)


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, body in files.items():
            archive.writestr(name, body)
    return file.getvalue()


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def xlsx(sheets, touch=lambda book: None):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    touch(book)
    return saved(book)


def xls(sheets, touch=lambda book: None):
    import xlwt

    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name, cell_overwrite_ok=True)
        for at, row in enumerate(rows):
            for column, cell in enumerate(row):
                if cell != "":
                    sheet.write(at, column, cell)
    touch(book)
    return saved(book)


def ods(sheets, touch=lambda book: None):
    from odf.opendocument import OpenDocumentSpreadsheet
    from odf.table import Table, TableCell, TableRow
    from odf.text import P

    def element(cell):
        if cell == "":
            return TableCell()
        if isinstance(cell, dict):
            made, cell = TableCell(**cell["attributes"]), cell["text"]
        elif isinstance(cell, bool):
            made = TableCell(valuetype="boolean", booleanvalue=str(cell).lower())
        elif isinstance(cell, str):
            made = TableCell(valuetype="string")
        else:
            made = TableCell(valuetype="float", value=cell)
        for line in str(cell).split("\n"):
            made.addElement(P(text=line))
        return made

    book = OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        table = Table(name=name)
        # LibreOffice pads a sheet to its full size with repeated empty cells.
        for row in [*rows, None]:
            line = TableRow() if row is not None else TableRow(numberrowsrepeated=1_000_000)
            for cell in row or ():
                line.addElement(element(cell))
            line.addElement(TableCell(numbercolumnsrepeated=1000))
            table.addElement(line)
        book.spreadsheet.addElement(table)
    touch(book)
    return saved(book)


def only_error(system, **parts):
    cast = [{"name": "Ada", "ov": 1, "dv": 1} if system == "edge" else {"name": "Ada"}]
    cast[0] |= parts.pop("ada", {})
    with pytest.raises(BadInput) as caught:
        from_data({"system": system, "characters": cast, **parts})
    [message] = caught.value.messages
    return message


def ada(headers, cells, **files):
    return data(characters=f"name,ov,dv,{headers}\nAda,3,2,{cells}\n", **files)["characters"][0]
