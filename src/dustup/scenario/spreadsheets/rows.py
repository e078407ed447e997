"""From a table's rows to plain data, remembering each value's cell."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from dustup.core.checks import Path, shown
from dustup.core.names import fold
from dustup.core.records import values
from dustup.core.records.fields import Field
from dustup.core.records.lists import Names, split_ratings
from dustup.core.records.values import Unreadable, key
from dustup.scenario.build import stand_in
from dustup.scenario.importer import Importer, TableSpec
from dustup.scenario.spreadsheets.columns import Findings
from dustup.scenario.spreadsheets.grid import Sheet
from dustup.scenario.spreadsheets.headers import CONTINUED, RATING, Column
from dustup.scenario.spreadsheets.layout import Block
from dustup.scenario.spreadsheets.survey import UNCALCULATED

_FAILED = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:\d{3}")
_WORDS = ("name", "names", "text")
_TOTALS = {"total", "totals", "sum", "grandtotal", "average", "avg", "mean"}


@dataclass
class SheetRow:
    sheet: Sheet
    at: int
    data: dict[str, Any] = field(default_factory=dict)
    columns: dict[Path, int] = field(default_factory=dict)

    def place(self, path: Path) -> str:
        while path and path not in self.columns:
            path = path[:-1]
        if not path:
            return f"{self.sheet}, row {self.at + 1}"
        return self.sheet.cell(self.at, self.columns[path])


def splitters(
    importer: Importer, table: TableSpec, known: Mapping[str, list[str]]
) -> dict[str, Names]:
    """How the cells of each field are split, given the names in the tables that it refers to."""

    def splitter(field: Field) -> Names:
        tables = [kind for kind in field.kinds if kind in importer.tables]
        counted = field.holds == "names" and bool(field.refers)
        return Names((name for kind in tables for name in known.get(kind, ())), counted)

    return {name: splitter(field) for name, field in table.fields.items()}


class RowReader:
    def __init__(
        self, block: Block, columns: list[Column], names: Mapping[str, Names], findings: Findings
    ) -> None:
        """`names` has a splitter for each field."""
        self.block, self.columns, self.names, self.findings = block, columns, names, findings
        self.table = block.table
        self.name_parts = ("first", self.table.key, "last")
        self.name_columns = [c.at for part in self.name_parts for c in columns if c.field == part]
        worded = {name for name, each in self.table.fields.items() if each.holds in _WORDS}
        self.worded = {c.at for c in columns if c.field in (*worded, *self.name_parts, "extra")}

    def __iter__(self) -> Iterator[SheetRow]:
        block = self.block
        header = block.sheet.rows[block.header]
        body = [
            (at, cells)
            for at in range(block.header + 1, block.end)
            if any(cells := block.sheet.rows[at]) and cells != header
        ]
        tidy = any(len(cells) == len(header) for _, cells in body)
        for at, cells in body:
            if not block.sheet.tab and len(cells) > len(header):
                self._check_shift(at, cells, len(header), tidy)
            if not self._is_clutter(at, cells, last=at == body[-1][0] and len(body) > 1):
                yield self._row(at, self._as_shown(at, cells))

    def _as_shown(self, row: int, cells: list[str]) -> list[str]:
        """A cell that is read as words is what it showed. One read as a number is its value."""
        formatted = self.block.sheet.formatted
        return [
            formatted.get((row, at), cell) if at in self.worded else cell
            for at, cell in enumerate(cells)
        ]

    def _check_shift(self, at: int, cells: list[str], width: int, tidy: bool) -> None:
        """An unquoted separator moves the rest of a CSV row into the wrong columns."""
        if tidy or any(cells[width:]):
            cause = f"this row has {len(cells)} cells, but the header has {width}"
            hint = "put quotation marks around text that holds the separator, or add a header"
            self.findings.errors.append(f"{self.block.sheet.cell(at, width)}: {cause}: {hint}.")

    def _name(self, cells: list[str]) -> str:
        parts = [cells[at] for at in self.name_columns if at < len(cells)]
        if len(parts) > 1:
            parts = [part for part in parts if part.strip("-–—")]
            if len(parts) > 1 and fold(parts[0]).endswith(" " + fold(parts[-1])):
                parts.pop()
        return values.name(" ".join(parts))

    def _is_clutter(self, at: int, cells: list[str], last: bool) -> bool:
        name = self._name(cells)
        given = [
            (c, cells[c.at]) for c in sorted(self.columns) if c.at < len(cells) and cells[c.at]
        ]
        others = [(column, cell) for column, cell in given if column.at not in self.name_columns]
        place = f"{self.block.sheet}, row {at + 1}"
        label = next(filter(None, cells))
        is_comment = label.startswith(("# ", "// ", "```")) and len(given) == 1
        if is_comment or (last and key(label) in _TOTALS and self._adds_up(given[1:])):
            self.findings.notices.append(f"{place}: '{shown(label)}' is skipped, as a note or sum.")
            return True
        if not name and self.name_columns:
            # Tick boxes and row numbers are often filled far below the table.
            if any(c.field != "extra" and cell.upper() != "FALSE" for c, cell in others):
                return False
            if any(c.field == "extra" and not cell.isdigit() for c, cell in others):
                self.findings.notices.append(f"{place}: skipped, since it has no name.")
            return True
        # Where only a name is required, a heading among the rows would pass for a character.
        if self.table.is_cast and not self.table.required and len(self.columns) > 1 and not others:
            self.findings.notices.append(f"{place}: '{shown(name)}' is read as a character.")
        return False

    def _adds_up(self, cells: list[tuple[Column, str]]) -> bool:
        def agrees(column: Column) -> bool:
            filled = [cell for cell in self.block.cells(column.at) if not values.is_nothing(cell)]
            *above, last = map(values.number, filled)
            return sum(above) == last or abs(sum(above) / max(1, len(above)) - last) <= 0.5

        sums = [column for column, cell in cells if not values.is_nothing(cell)]
        try:
            return bool(sums) and all(map(agrees, sums))
        except Unreadable:
            return False

    def _row(self, at: int, cells: list[str]) -> SheetRow:
        block, table = self.block, self.table
        row = SheetRow(block.sheet, at, dict(block.implied))
        name = row.data[table.key] = self._name(cells) if self.name_columns else f"Row {at + 1}"
        row.columns[(table.key,)] = next(iter(self.name_columns), 0)
        reported = list(block.missing)
        for column in self.columns:
            row.columns.setdefault((column.field,), column.at)
            if column.at < len(cells) and (cell := cells[column.at]):
                try:
                    self._take(row, column, cell)
                except Unreadable as error:
                    ratings = table.hints.ratings
                    what = ratings.noun if ratings and column.field == RATING else column.field
                    subject = f"{shown(name) or 'This row'}'s {what}"
                    self._fail(row, column.at, f"{subject} {error}")
                    reported.append(column.field)
        if conflict := table.hints.shorthand(row.data):
            self._fail(row, row.columns[(conflict[0],)], conflict[1])
        for each in set(reported).intersection(table.required):
            row.data[each] = stand_in(table, each, table.fields[each])
        return row

    def _fail(self, row: SheetRow, column: int, message: str) -> None:
        self.findings.errors.append(f"{row.sheet.cell(row.at, column)}: {message}")

    def _take(self, row: SheetRow, column: Column, cell: str) -> None:
        name, data, ratings = column.field, row.data, self.table.hints.ratings
        if name == "extra":
            data.setdefault(name, {})[column.header] = cell
            row.columns[name, column.header] = column.at
        elif cell == UNCALCULATED:
            raise Unreadable(
                "is a formula with no result: open and save it in a spreadsheet program."
            )
        elif _FAILED.fullmatch(cell):
            raise Unreadable(f"is the error {cell}: mend the formula, or type the value.")
        elif name == RATING and ratings:
            pairs = [] if values.is_nothing(cell) else [(column.header, cell)]
            self._rate(row, ratings.field, column, pairs)
        elif name not in self.name_parts:
            self._take_field(row, column, cell)

    def _take_field(self, row: SheetRow, column: Column, cell: str) -> None:
        name, data = column.field, row.data
        declared, names = self.table.fields[name], self.names[name]
        holds = declared.holds
        if holds == "names":
            for item in names.split(cell):
                items = data.setdefault(name, [])
                row.columns[name, len(items)] = column.at
                items.append(item)
        elif holds == "ratings":
            ratings = self.table.hints.ratings
            self._rate(row, name, column, split_ratings(cell, ratings.example if ratings else ""))
        elif holds == "text" and cell[0] == data.get(name, "")[-1:] == CONTINUED:
            data[name] = data[name][:-1] + cell[1:]
        elif holds == "text":
            data[name] = f"{data[name]}\n{cell}" if name in data else cell
        elif holds == "name":
            data[name] = names.one(cell)
        elif holds == "flag" and values.is_nothing(cell):
            # Where the default is yes, a dash could mean "no" or "as usual".
            if declared.default is True:
                raise Unreadable(f"is '{shown(cell)}': write no, or leave it empty for yes.")
        elif holds == "flag" and key(cell) in (name, key(column.header), "pc"):
            data[name] = key(cell) != "pc"
        elif not values.is_nothing(cell):
            data[name] = cell

    def _rate(
        self, row: SheetRow, field: str, column: Column, pairs: list[tuple[str, str]]
    ) -> None:
        ratings = row.data.setdefault(field, {})
        for name, rating in pairs:
            if name in ratings:
                raise Unreadable(f"give '{shown(name)}' twice: keep one rating.")
            ratings[name] = rating
            row.columns[field, name] = column.at
