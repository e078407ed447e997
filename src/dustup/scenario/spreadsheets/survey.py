"""A look through a workbook's XML before calamine opens it.

Calamine allocates the whole rectangle around a sheet's cells, so that is measured here first. It
also reads an error or an uncalculated formula as an empty cell, and 50% as 0.5, so those are noted,
along with the merged cells of ods, which it does not give.
"""

import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice, product
from xml.etree.ElementTree import Element, iterparse

from dustup.errors import BadInput
from dustup.scenario.limits import MAX_CELLS, MAX_SHEETS
from dustup.scenario.spreadsheets.grid import Sheet
from dustup.scenario.spreadsheets.number_formats import BUILT_IN, as_shown

UNCALCULATED = "#FORMULA!"

Span = tuple[int, int, int]  # of cells merged downwards: top row, bottom row, column

_REFERENCE = re.compile(r"\$?([A-Za-z]{1,7})\$?([0-9]{1,12})")
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]*)?([eE][+-]?[0-9]+)?")
_ODF_NUMBERS = ("float", "percentage", "currency", "date", "time")
_ODF = "{urn:oasis:names:tc:opendocument:xmlns:"
_OFFICE, _TABLE, _TEXT = (f"{_ODF}{part}:1.0}}" for part in ("office", "table", "text"))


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
    """Raises `BadInput` over a limit. Damage is `ValueError`, `LookupError` or `SyntaxError`."""
    sheets = _ods(name, parts["content.xml"]) if "content.xml" in parts else _xlsx(name, parts)
    if len(found := list(islice(sheets, MAX_SHEETS + 1))) > MAX_SHEETS:
        raise BadInput(f"{name}: this has over {MAX_SHEETS} sheets: remove some.")
    if sum(each.rows * each.columns for each in found) > MAX_CELLS:
        raise BadInput(f"{name}: the sheets cover over {MAX_CELLS:,} cells: remove some.")
    return {each.sheet.tab: each for each in found}


def _events(xml: bytes) -> Iterator[tuple[str, Element]]:
    """Gives "<row" where a row starts, and "row>" once it is whole."""
    if b"<!ENTITY" in xml.replace(b"\0", b""):
        raise ValueError("a workbook declares no entities")
    for event, element in iterparse(io.BytesIO(xml), ("start", "end")):
        tag = element.tag.rpartition("}")[2]
        yield f"<{tag}" if event == "start" else f"{tag}>", element


def _elements(xml: bytes, tag: str) -> list[Element]:
    return [element for event, element in _events(xml) if event == f"{tag}>"]


def _xlsx(name: str, parts: Mapping[str, bytes]) -> Iterator[Survey]:
    parts = {path.lower().replace("\\", "/"): raw for path, raw in parts.items()}
    links = _elements(parts["xl/_rels/workbook.xml.rels"], "Relationship")
    paths = {link.get("Id"): link.attrib["Target"].lower().lstrip("/") for link in links}
    styles = parts.get("xl/styles.xml", b"<none/>")
    codes = {
        each.get("numFmtId", ""): each.get("formatCode", "") for each in _elements(styles, "numFmt")
    }
    codes = {str(number): code for number, code in BUILT_IN.items()} | codes
    by_style = {
        str(style): codes.get(each.get("numFmtId", ""), "")
        for formats in _elements(styles, "cellXfs")
        for style, each in enumerate(formats)
    }
    about = _elements(parts["xl/workbook.xml"], "workbookPr")
    from_1904 = any(each.get("date1904") in ("1", "true") for each in about)
    for tab in _elements(parts["xl/workbook.xml"], "sheet"):
        if link := next((value for key, value in tab.items() if key.endswith("}id")), ""):
            # Each part is taken once, so that many sheets cannot share one large part.
            xml = parts.pop("xl/" + paths[link].removeprefix("xl/"))
            yield _worksheet(Survey(Sheet(name, tab.attrib["name"])), xml, by_style, from_1904)


def _worksheet(found: Survey, xml: bytes, codes: dict[str, str], from_1904: bool) -> Survey:
    row = column = -1
    for event, element in _events(xml):
        if event == "<row":
            row, column = int(element.get("r", row + 2)) - 1, -1
        elif event == "c>":
            row, column = _position(at) if (at := element.get("r")) else (row, column + 1)
            inner = {each.tag.rpartition("}")[2]: each.text or "" for each in element}
            if inner.keys() & {"v", "is", "f"}:
                found.reach(row + 1, column + 1)
            kind, value, style = element.get("t", "n"), inner.get("v", ""), element.get("s", "0")
            if kind == "e":
                found.shown[row, column] = value
            elif "f" in inner and not value and "is" not in inner and kind != "str":
                found.shown[row, column] = UNCALCULATED
            elif (
                kind == "n"
                and _NUMBER.fullmatch(value)
                and (text := as_shown(float(value), codes.get(style, ""), from_1904))
            ):
                found.sheet.formatted[row, column] = text
        if event in ("c>", "row>"):
            element.clear()  # a whole tree would take many times the file's size
    return found


def _position(reference: str) -> tuple[int, int]:
    if not (match := _REFERENCE.fullmatch(reference)):
        raise ValueError(reference)
    column = 0
    for letter in match[1].upper():
        column = column * 26 + ord(letter) - 64
    return int(match[2]) - 1, column - 1


def _ods(name: str, xml: bytes) -> Iterator[Survey]:
    found, rows, columns = Survey(Sheet(name, "")), range(0), range(0)
    for event, element in _events(xml):
        if event == "<table":
            found, rows = Survey(Sheet(name, element.get(_TABLE + "name", ""))), range(0)
            yield found
        elif event == "<table-row":
            rows, columns = _after(rows, element, "number-rows-repeated"), range(0)
        elif event in ("table-cell>", "covered-table-cell>"):
            columns = _after(columns, element, "number-columns-repeated")
            _note_ods_cell(found, element, rows, columns)
        if event in ("table-cell>", "table-row>"):
            element.clear()


def _after(last: range, element: Element, repeats: str) -> range:
    return range(last.stop, last.stop + max(1, int(element.get(_TABLE + repeats, 1))))


def _note_ods_cell(found: Survey, cell: Element, rows: range, columns: range) -> None:
    paragraphs = cell.findall(_TEXT + "*")  # which leaves out comments and text boxes
    text = "".join(piece for each in paragraphs for piece in each.itertext()).strip()
    typed, formula = _OFFICE + "value-type" in cell.attrib, _TABLE + "formula" in cell.attrib
    if not (text or typed or formula):
        return
    found.reach(rows.stop, columns.stop)
    if (span := int(cell.get(_TABLE + "number-rows-spanned", 1))) > 1:
        found.spans.append((rows.start, rows.start + span - 1, columns.start))
    if (formula and text.startswith(("#", "Err:"))) or not typed:
        # A formula that gave empty text still has a paragraph.
        shown = UNCALCULATED if formula and not paragraphs else text
        found.shown |= dict.fromkeys(product(rows, columns), shown)
    elif text and cell.get(_OFFICE + "value-type") in _ODF_NUMBERS:
        found.sheet.formatted.update(dict.fromkeys(product(rows, columns), text))
