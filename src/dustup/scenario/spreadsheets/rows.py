"""From a table's rows to plain data, remembering each value's cell."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from dustup.core.checks import Path, shown
from dustup.core.names import fold
from dustup.core.records import values
from dustup.core.records.lists import Names, split_skills
from dustup.core.records.values import Unreadable
from dustup.scenario.schema import tables_of
from dustup.scenario.spreadsheets.columns import Findings
from dustup.scenario.spreadsheets.grid import Sheet
from dustup.scenario.spreadsheets.headers import Column, key
from dustup.scenario.spreadsheets.layout import Block
from dustup.scenario.spreadsheets.shorthand import expand
from dustup.scenario.spreadsheets.survey import UNCALCULATED

_FAILED = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:\d{3}")
_TOTALS = {"total", "totals", "sum", "grandtotal", "average", "avg", "mean"}
# For a required value that has been reported already.
_STAND_INS = {"ov": 0, "dv": 0, "rating": 0, "kind": "condition", "damage": "O1O"}


@dataclass
class Row:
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


class RowReader:
    def __init__(
        self, block: Block, columns: list[Column], names: Mapping[str, Names], findings: Findings
    ) -> None:
        """`names` has a splitter for each field that names other rows, and "" for the rest."""
        self.block, self.columns, self.names, self.findings = block, columns, names, findings
        self.fields = tables_of(block.table[0])[block.table[1]]
        parts = ("first", "name", "last")
        self.name_columns = [c.at for part in parts for c in columns if c.field == part]

    def __iter__(self) -> Iterator[Row]:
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
                yield self._row(at, cells)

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
        if self.block.table == ("paranoia", "characters") and len(self.columns) > 1 and not others:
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

    def _row(self, at: int, cells: list[str]) -> Row:
        block = self.block
        row = Row(block.sheet, at, dict(block.implied))
        row.data["name"] = self._name(cells) if self.name_columns else f"Row {at + 1}"
        row.columns[("name",)] = next(iter(self.name_columns), 0)
        reported = list(block.missing)
        for column in self.columns:
            row.columns.setdefault((column.field,), column.at)
            if column.at < len(cells) and (cell := cells[column.at]):
                try:
                    self._take(row, column, cell)
                except Unreadable as error:
                    subject = f"{shown(row.data['name']) or 'This row'}'s {column.field}"
                    self._fail(row, column.at, f"{subject} {error}")
                    reported.append(column.field)
        if conflict := expand(block.table[1], row.data):
            self._fail(row, row.columns[(conflict[0],)], conflict[1])
        for name in reported:
            if name in _STAND_INS:
                row.data[name] = _STAND_INS[name]
        return row

    def _fail(self, row: Row, column: int, message: str) -> None:
        self.findings.errors.append(f"{row.sheet.cell(row.at, column)}: {message}")

    def _take(self, row: Row, column: Column, cell: str) -> None:
        name, data = column.field, row.data
        if name == "extra":
            data.setdefault(name, {})[column.header] = cell
            row.columns[name, column.header] = column.at
        elif cell == UNCALCULATED:
            raise Unreadable(
                "is a formula with no result: open and save it in a spreadsheet program."
            )
        elif _FAILED.fullmatch(cell):
            raise Unreadable(f"is the error {cell}: mend the formula, or type the value.")
        elif name == "skill" and "skills" in self.fields:
            self._skills(row, column, [] if values.is_nothing(cell) else [(column.header, cell)])
        elif name == "skills":
            self._skills(row, column, split_skills(cell))
        elif name not in ("name", "first", "last"):
            self._take_field(row, column, cell)

    def _take_field(self, row: Row, column: Column, cell: str) -> None:
        name, data = column.field, row.data
        holds, names = self.fields[name].holds, self.names.get(name, self.names[""])
        if holds == "names":
            for item in names.split(cell):
                items = data.setdefault(name, [])
                row.columns[name, len(items)] = column.at
                items.append(item)
        elif holds == "text":
            data[name] = f"{data[name]}\n{cell}" if name in data else cell
        elif holds == "name":
            data[name] = names.one(cell)
        elif holds == "flag" and values.is_nothing(cell):
            # Where the default is yes, a dash could mean "no" or "as usual".
            if name == "stealable":
                raise Unreadable(f"is '{shown(cell)}': write no, or leave it empty for yes.")
        elif name == "uses" and fold(cell) in ("unlimited", "∞", "infinite", "no limit"):
            self._check_unlimited(row)
        elif holds == "flag" and key(cell) in (name, key(column.header), "pc"):
            data[name] = key(cell) != "pc"
        elif not values.is_nothing(cell):
            data[name] = cell

    def _check_unlimited(self, row: Row) -> None:
        cells = row.sheet.rows[row.at]
        about = [
            cells[c.at] for c in self.columns if c.field in ("kind", "effect") and c.at < len(cells)
        ]
        if {"whammy", "kill"} & {*map(key, about), row.data.get("kind")}:
            raise Unreadable("cannot be unlimited for a whammy or a kill card (E4): give a number.")

    def _skills(self, row: Row, column: Column, pairs: list[tuple[str, str]]) -> None:
        skills = row.data.setdefault("skills", {})
        for skill, rating in pairs:
            if skill in skills:
                raise Unreadable(f"give '{shown(skill)}' twice: keep one rating.")
            skills[skill] = rating
            row.columns["skills", skill] = column.at
