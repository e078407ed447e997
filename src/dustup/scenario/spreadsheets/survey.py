"""A look through a workbook's XML before calamine opens it.

Calamine allocates the whole rectangle around a sheet's cells, so that is measured here first. It
also reads an error or an uncalculated formula as an empty cell, and 007 as 7, so those are noted.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from xml.parsers import expat

from dustup.errors import BadInput
from dustup.scenario.limits import MAX_CELLS, MAX_SHEETS
from dustup.scenario.spreadsheets.grid import Sheet

UNCALCULATED = "#FORMULA!"

Span = tuple[int, int, int]  # of cells merged downwards: top row, bottom row, column

_REFERENCE = re.compile(r"\$?([A-Za-z]{1,7})\$?([0-9]{1,12})")


@dataclass
class Survey:
    sheet: Sheet
    rows: int = 0
    columns: int = 0
    shown: dict[tuple[int, int], str] = field(default_factory=dict)
    spans: list[Span] = field(default_factory=list)

    def reach(self, rows: int, columns: int) -> None:
        if rows > self.rows or columns > self.columns:
            self.rows, self.columns = max(rows, self.rows), max(columns, self.columns)
            self.sheet.check_extent(self.rows, self.columns)


def survey(name: str, parts: Mapping[str, bytes]) -> dict[str, Survey]:
    """Raises `BadInput` over a limit, and `ValueError` or `LookupError` for a damaged file."""
    found = _Ods(name).read(parts["content.xml"]) if "content.xml" in parts else _xlsx(name, parts)
    if sum(each.rows * each.columns for each in found) > MAX_CELLS:
        raise BadInput(f"{name}: the sheets cover over {MAX_CELLS:,} cells: remove some.")
    return {each.sheet.tab: each for each in found}


def _check_count(name: str, sheets: int) -> None:
    if sheets > MAX_SHEETS:
        raise BadInput(f"{name}: this has over {MAX_SHEETS} sheets: remove some.")


def _parse(
    xml: bytes,
    start: Callable[[str, dict[str, str]], None],
    end: Callable[[str], None] | None = None,
    text: Callable[[str], None] | None = None,
) -> None:
    def refuse(*_: object) -> None:
        raise ValueError("a workbook declares no entities")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = text, refuse
    try:
        parser.Parse(xml, True)
    except expat.ExpatError as error:
        raise ValueError(error) from None


def _elements(xml: bytes, wanted: str, after: str = "") -> list[dict[str, str]]:
    found: list[dict[str, str]] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        if (tag := tag.rpartition(":")[2]) == wanted:
            found.append({key.rpartition(":")[2]: value for key, value in attributes.items()})
        elif tag == after:
            found.clear()

    _parse(xml, start)
    return found


def _xlsx(name: str, parts: Mapping[str, bytes]) -> list[Survey]:
    parts = {path.lower().replace("\\", "/"): raw for path, raw in parts.items()}
    links = _elements(parts["xl/_rels/workbook.xml.rels"], "Relationship")
    paths = {link["Id"]: link["Target"].lower().lstrip("/").removeprefix("xl/") for link in links}
    styles = parts.get("xl/styles.xml", b"<none/>")
    codes = {each["numFmtId"]: each["formatCode"] for each in _elements(styles, "numFmt")}
    digits = {
        str(style): len(code)
        for style, each in enumerate(_elements(styles, "xf", after="cellXfs"))
        if re.fullmatch("0{2,20}", code := codes.get(each.get("numFmtId", ""), ""))
    }
    tabs = _elements(parts["xl/workbook.xml"], "sheet")
    _check_count(name, len(tabs))
    # Each part is taken once, so that many sheets cannot share one large part.
    return [
        _Worksheet(Sheet(name, tab["name"]), digits).read(parts.pop("xl/" + paths[tab["id"]]))
        for tab in tabs
        if tab.get("id")
    ]


def _position(reference: str) -> tuple[int, int]:
    if not (match := _REFERENCE.fullmatch(reference)):
        raise ValueError(reference)
    column = 0
    for letter in match[1].upper():
        column = column * 26 + ord(letter) - 64
    return int(match[2]) - 1, column - 1


class _Worksheet:
    def __init__(self, sheet: Sheet, digits: dict[str, int]) -> None:
        self.survey, self.digits = Survey(sheet), digits
        self.row = self.column = -1
        self.cell: dict[str, str] = {}
        self.inside = self.value = ""
        self.formula = False

    def read(self, xml: bytes) -> Survey:
        _parse(xml, self.start, self.end, self.text)
        return self.survey

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.inside = tag = tag.rpartition(":")[2]
        if tag == "c":
            self.cell, self.value, self.formula = attributes, "", False
            self.column += 1
            if "r" in attributes:
                self.row, self.column = _position(attributes["r"])
        elif tag in ("v", "is", "f"):
            self.formula |= tag == "f"
            self.survey.reach(self.row + 1, self.column + 1)
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
        elif tag == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            top, column = _position(first)
            self.survey.spans.append((top, _position(last or first)[0], column))

    def text(self, text: str) -> None:
        if self.inside in ("v", "t"):
            self.value += text

    def end(self, tag: str) -> None:
        self.inside = ""
        if tag.rpartition(":")[2] != "c":
            return
        kind, at = self.cell.get("t", "n"), (self.row, self.column)
        if kind == "e":
            self.survey.shown[at] = self.value
        elif self.formula and not self.value and kind != "str":
            self.survey.shown[at] = UNCALCULATED
        elif kind == "n" and self.cell.get("s") in self.digits and self.value.isdigit():
            self.survey.shown[at] = self.value.zfill(self.digits[self.cell["s"]])


class _Ods:
    _CELLS = ("table:table-cell", "table:covered-table-cell")

    def __init__(self, name: str) -> None:
        self.name = name
        self.found: list[Survey] = []
        self.row = self.column = 0
        self.rows = 1  # how often this row is repeated
        self.cell: dict[str, str] = {}
        self.value: list[str] = []
        self.written = False  # a formula that gave empty text still has a paragraph

    def read(self, xml: bytes) -> list[Survey]:
        _parse(xml, self.start, self.end, self.value.append)
        return self.found

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in self._CELLS:
            self.cell, self.written = attributes, False
            self.value.clear()
        elif tag == "text:p":
            self.written = True
        elif tag == "table:table-row":
            self.column, self.rows = 0, max(1, int(attributes.get("table:number-rows-repeated", 1)))
        elif tag == "table:table":
            self.found.append(Survey(Sheet(self.name, attributes.get("table:name", ""))))
            self.row = 0
            _check_count(self.name, len(self.found))

    def end(self, tag: str) -> None:
        if tag == "table:table-row":
            self.row += self.rows
        elif tag == "office:annotation" or tag.startswith("draw:"):
            self.value.clear()  # a comment or a text box comes before the cell's own text
        elif tag in self._CELLS:
            columns = max(1, int(self.cell.get("table:number-columns-repeated", 1)))
            self._note(self.found[-1], "".join(self.value).strip(), columns)
            self.column += columns

    def _note(self, sheet: Survey, text: str, columns: int) -> None:
        cell = self.cell
        typed = "office:value-type" in cell
        if not (text or typed or "table:formula" in cell):
            return
        sheet.reach(self.row + self.rows, self.column + columns)
        if (span := int(cell.get("table:number-rows-spanned", 1))) > 1:
            sheet.spans.append((self.row, self.row + span - 1, self.column))
        failed = "table:formula" in cell and text.startswith(("#", "Err:"))
        if failed or not typed or re.fullmatch("0[0-9]+", text):
            if not self.written and "table:formula" in cell:
                text = UNCALCULATED
            for row in range(self.row, self.row + self.rows):
                for column in range(self.column, self.column + columns):
                    sheet.shown[row, column] = text
