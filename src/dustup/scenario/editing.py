"""One table of a running game as cells of text, and typed cells put back into its scenario."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import blake2s
from typing import Any, NamedTuple

from msgspec.structs import replace

from dustup.core.names import fold
from dustup.core.records import values
from dustup.core.records.cells import quoted, written
from dustup.core.records.fields import Field, tables_of
from dustup.core.records.lists import Names, join_ratings, split_ratings
from dustup.core.records.renames import renamed
from dustup.core.scenario import Problem, Record
from dustup.errors import BadInput
from dustup.scenario.build import build_worded
from dustup.scenario.importer import Importer
from dustup.scenario.writing import to_data


class TableColumn(NamedTuple):
    cell: str  # a field's name, or "extra.KEY"
    label: str
    field: Field


@dataclass
class RowEdit:
    name: str  # as it was shown; "" for a new row
    typed: dict[str, str] = field(default_factory=dict)  # only the cells that were changed
    shown: dict[str, str] = field(default_factory=dict)  # the digests of what those held
    remove: bool = False
    wrong: dict[str, str] = field(default_factory=dict)  # by cell, why it could not be saved


def digest(text: str) -> str:
    """Browsers change the ends of lines."""
    plain = text.replace("\r\n", "\n").strip()
    return blake2s(plain.encode(errors="replace"), digest_size=6).hexdigest()


class EditableTable:
    def __init__(self, importer: Importer, scenario: Any, table: str) -> None:
        self._importer, self._scenario, self._table = importer, scenario, table
        self._tables = tables_of(scenario.__class__)
        self.rows: dict[str, Record] = {fold(row.name): row for row in getattr(scenario, table)}
        self.columns: dict[str, TableColumn] = {}
        self._lists: dict[str, Names] = {}
        for name, each in self._tables[table].items():
            if each.holds == "texts":
                keys = [key for row in self.rows.values() for key in getattr(row, name)]
                for key in {fold(k): k for k in (*self._names_in(each), *keys)}.values():
                    self.columns[f"{name}.{key}"] = TableColumn(f"{name}.{key}", key, each)
            else:
                label = each.written.capitalize() if name == "name" else each.label
                self.columns[name] = TableColumn(name, label, each)
                if each.holds == "names":
                    self._lists[name] = Names(self._names_in(each), counted=bool(each.refers))

    def include(self, cell: str) -> None:
        """A column of the GM's own can have gone since the table was shown."""
        name, _, key = cell.partition(".")
        if cell not in self.columns:
            of = self._tables[self._table].get(name)
            if not (of and of.holds == "texts" and key):
                raise BadInput("This form has a column that the table lacks. Reload the page.")
            self.columns[cell] = TableColumn(cell, key, of)

    def _names_in(self, of: Field) -> list[str]:
        tables = (kind for kind in of.kinds if kind in self._tables)
        return [row.name for table in tables for row in getattr(self._scenario, table)]

    def text(self, row: Record, cell: str) -> str:
        name, _, key = cell.partition(".")
        value = getattr(row, name)
        if key:
            return next((text for own, text in value.items() if fold(own) == fold(key)), "")
        if name in self._lists:
            return self._lists[name].join(value)
        return join_ratings(value) if isinstance(value, dict) else written(value)

    def sorted(self, cell: str, *, descending: bool) -> list[Record]:
        """Numbers sort as numbers, and empty cells come last either way."""
        if cell not in self.columns:
            return list(self.rows.values())

        def key(row: Record) -> tuple[bool, float, str]:
            text = self.text(row, cell)
            try:
                return False, values.number(text), ""
            except values.Unreadable:
                return True, 0, fold(text)

        filled = [row for row in self.rows.values() if self.text(row, cell)]
        empty = [row for row in self.rows.values() if not self.text(row, cell)]
        return sorted(filled, key=key, reverse=descending) + empty

    def clashes(self, edits: Sequence[RowEdit]) -> list[str]:
        """What has changed in the game since the table was shown. Sending again overrides it."""
        found = []
        for edit in edits:
            if (row := self._row(edit)) is None and edit.name and not edit.remove:
                found.append(f"{edit.name} has been renamed or removed meanwhile.")
            for cell, typed in edit.typed.items() if row and edit.name else ():
                now = self.text(row, cell) if row else ""
                if digest(now) not in (edit.shown[cell], digest(typed)):
                    what = f"{edit.name}'s {self.columns[cell].label}"
                    found.append(f"{what} has become {quoted(now)} meanwhile.")
                    edit.shown[cell], edit.wrong[cell] = digest(now), found[-1]
        return found

    def _row(self, edit: RowEdit) -> Record | None:
        """A form that is sent twice finds its work done, new rows and renames included."""
        done = self.rows.get(fold(values.name(edit.typed.get("name", ""))))
        if done and any(digest(self.text(done, c)) != digest(t) for c, t in edit.typed.items()):
            done = None
        return self.rows.get(fold(edit.name)) or (None if edit.remove else done)

    def applied(self, edits: Sequence[RowEdit]) -> tuple[Any, dict[str, str]]:
        """The checked scenario, and its renames. Raises `BadInput`, and fills in `wrong`."""
        found = [(edit, self._row(edit)) for edit in edits]
        renames = {
            row.name: name
            for edit, row in found
            if row and not edit.remove
            if (name := values.name(edit.typed.get("name", ""))) not in ("", row.name)
        }
        tables = {table: getattr(self._scenario, table) for table in self._tables}
        followed = renamed(tables, self._table, {fold(old): new for old, new in renames.items()})
        data = to_data(self._importer, replace(self._scenario, **followed))
        rows = dict(zip(self.rows, data.get(self._table, ()), strict=True))
        added, errors = [], []
        edit_of: dict[int, RowEdit] = {}  # by the identity of a row's data
        for edit, row in found:
            if edit.remove:
                rows.pop(fold(edit.name), None)
                continue
            cells = rows[fold(row.name)] if row else {}
            added += [] if row else [cells]
            edit_of[id(cells)] = edit
            for cell, text in edit.typed.items():
                try:
                    self._put(cells, self.columns[cell], text.replace("\r\n", "\n").strip())
                except values.Unreadable as error:
                    owner = edit.name or edit.typed.get("name") or "A new row"
                    errors.append(f"{owner}'s {self.columns[cell].label} {error}")
                    edit.wrong[cell] = errors[-1]
        data[self._table] = [*rows.values(), *added]
        if errors:
            raise BadInput(*errors)

        def worded(problem: Problem) -> str:
            match problem.path:
                case (self._table, int(at), str(cell), *_) if cell in self.columns:
                    column = self.columns[cell]
                    own = "|".join({cell, column.field.written, cell.replace("_", " ")})
                    message = re.sub(
                        f"(?<='s )({own})(?= )", column.label, problem.message, count=1
                    )
                    if edit := edit_of.get(id(data[self._table][at])):
                        edit.wrong[cell] = message
                    return message
                case (table, *_):
                    return f"{str(table).capitalize()}: {problem.message}"
            return problem.message

        return build_worded({self._importer.system.name: self._importer}, data, worded), renames

    def _put(self, cells: dict[str, Any], column: TableColumn, text: str) -> None:
        name, holds = column.field.written, column.field.holds
        if holds == "texts":
            pairs = cells.get(name, {})
            key = next((own for own in pairs if fold(own) == fold(column.label)), column.label)
            cells[name] = pairs | {key: text}
        elif holds == "names":
            cells[name] = self._lists[column.cell].split(text)
        else:
            cells[name] = dict(split_ratings(text)) if holds == "ratings" else text
