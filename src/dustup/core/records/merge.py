"""A corrected scenario, merged into a running game.

Each cell is compared three ways: as the file last had it, as play has left it, and as corrected.
What the GM did not correct stays as play left it, and so does what both have changed.
The whole game is read, but the step depends only on each `Records.part` that changes something.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import partial
from graphlib import TopologicalSorter
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from dustup.core.look import LookSet, look_of
from dustup.core.names import fold
from dustup.core.records.cells import (
    MAPPINGS,
    cells_of,
    field_of,
    in_words,
    spoken,
    with_cell,
    written,
)
from dustup.core.records.checks import references
from dustup.core.records.differences import contrasted
from dustup.core.records.events import Baseline
from dustup.core.records.fields import tables_of
from dustup.core.records.matching import Matching
from dustup.core.records.renames import filled_cells, questions
from dustup.core.records.tables import Records
from dustup.core.scenario import Preview, Record

S = TypeVar("S", bound=Struct)
R = TypeVar("R", bound=Records[Any])

Rows = dict[str, Any]  # by folded name


class Merge(ABC, Generic[R]):
    """`run` leaves the events and the changes in `records`."""

    changed = "{owner}'s {cell} goes from {now} to {new}"
    clashed = "{owner}'s {cell} is to be {new}, but is {now} in play, so this is left as it is"
    rules_owner = "The game"

    def __init__(
        self, records: R, scenario: Any, renames: Mapping[str, str], baseline: Baseline
    ) -> None:
        self.records, self.say = records, records.say
        with records.state.untraced_reads():
            self.names = Matching(records, scenario, renames, baseline, self.former)
        tables = tables_of(scenario.__class__)
        named = {
            table: [k for f in fields.values() for k in f.kinds if k in tables and k != table]
            for table, fields in tables.items()
        }
        self._order = list(TopologicalSorter(named).static_order())
        self.base = {table: _by_name(getattr(self.names.base, table)) for table in tables}
        self.new = {table: _by_name(getattr(self.names.new, table)) for table in tables}
        self.settled: dict[str, Rows] = {table: {} for table in tables}  # the next upload's base
        self.added: dict[str, Rows] = {table: {} for table in tables}
        self._gone: dict[str, list[Record]] = {}

    # What each game supplies

    @abstractmethod
    def former(self, key: str) -> str | None:
        """The present name of the character who first had this folded one."""

    @abstractmethod
    def house_rules(self) -> Any: ...

    @abstractmethod
    def finish(self, title: str, house_rules: Any, settled: Any) -> None:
        """Set the title and the house rules, and emit a `Merged`."""

    def label(self, table: str, row: Record) -> str:
        return row.name

    def merge_row(self, table: str, base: Any, live: Any, new: Any) -> tuple[Any, Any]:
        """As `record`."""
        return self.record(live.name, base, live, new)

    def add(self, table: str, row: Any) -> None:
        joins = "joins the cast" if table == "characters" else "is added"
        details = tuple(f"{cell}: {written(value)}" for cell, value in filled_cells(row).items())
        self.say(f"{self.label(table, row)} {joins}", details=details)
        self.records.write(table, None, row)

    def staying(self, table: str, rows: list[Any]) -> dict[str, str]:
        """Why each row that has left the file must stay, by folded name. The others then go."""
        return self.records.needed(table, rows)

    # The merge

    def run(self) -> None:
        state = self.records.state
        with state.untraced_reads():
            self._merge()
        state.trace.reads |= self.records.used

    def _merge(self) -> None:
        base, new = self.names.base, self.names.new
        title, look = self._title(), self._look()
        rules, settled_rules = self.record(
            self.rules_owner, base.house_rules, self.house_rules(), new.house_rules
        )
        removed = self._removed_in_play()
        for table in self._order:
            self._write(table, removed)
        for table in reversed(self._order):
            self._remove(table)
        tables = {table: tuple(rows.values()) for table, rows in self.settled.items()}
        new = replace(new, title=new.title or base.title, **look)
        settled = replace(new, house_rules=settled_rules, exported=base.exported, **tables)
        self.finish(title, rules, settled)

    def _title(self) -> str:
        base, new = self.names.base, self.names.new
        title: str = self.records.state.title.get()
        if new.title in ("", title, base.title):
            return title
        if title and not (base.exported or (base.title and base.characters)):  # no file gave it
            self.say(f"The title stays '{title}', and does not become '{new.title}'", conflict=True)
            return title
        self.say(f"The title becomes '{new.title}'")
        return str(new.title)

    def _look(self) -> dict[str, str]:
        """Gives the settings for the next upload's base, if the file has changed them."""
        base, new = look_of(self.names.base), look_of(self.names.new)
        if base == new:
            return {}
        with self.records.part():
            live = self.records.state.look.get()
            merged, settled = self.record("The game", base, live, new)
            if merged != live:
                self.records.emit(LookSet(merged))
        return asdict(settled or new)

    def preview(self) -> Preview:
        self.run()
        asked = (
            question
            for table, rows in self.added.items()
            for question in questions(table, self._gone[table], list(rows.values()))
            # A row that was added on the pages is asked about only if it looks like a new one.
            if question.likely or fold(question.old) in self.base[table]
        )
        return Preview(self.records.changes, list(asked))

    def record(
        self, owner: str, base: S | None, live: S, new: S, locked: Mapping[str, str] = {}
    ) -> tuple[S, S | None]:
        """The merged row, and the next upload's base, in which a conflict is still to be made.

        With no `base`, play and the file each added this row, so any difference clashes.
        `locked` says why a cell cannot change now.
        """
        if new in (base, live):
            return live, new
        settled: S | None = new
        rows = [cells_of(each) for each in (base or new, new, live)]
        # Play or the file may have respelt a rating or a column, which must still be one cell.
        # But a GM's own columns can also differ in nothing else.
        alike = any(len(set(map(fold, row))) < len(row) for row in rows)
        key_of = partial(_key, live, ("ratings",) if alike else MAPPINGS)
        spelt = {key_of(cell): cell for row in rows for cell in row if cell != "name"}
        before, after, cells = ({key_of(c): v for c, v in row.items()} for row in rows)
        for key, cell in spelt.items():
            was, wanted, now = (_meant(live, cell, row.get(key)) for row in (before, after, cells))
            if wanted == now or (base and wanted == was):
                continue
            field = field_of(live, cell)
            old, to = contrasted(in_words(field, cells.get(key)), in_words(field, after.get(key)))
            words = {"owner": owner, "cell": spoken(live, cell), "now": old, "new": to}
            if now == was and cell not in locked:
                self.say(self.changed.format(**words))
                live = with_cell(live, cell, after.get(key))
                continue
            text = f"{owner}'s {words['cell']} cannot become {to} now, because {locked.get(cell)}"
            self.say(text if now == was else self.clashed.format(**words), conflict=True)
            own = next((each for each in rows[1] if key_of(each) == key), cell)
            settled = with_cell(settled, own, before.get(key)) if base and settled else None
        return live, settled

    def _removed_in_play(self) -> set[tuple[str, str]]:
        """Rows that were removed on the pages stay out, unless the file changes or needs them."""
        removed = {
            (table, key)
            for table, rows in self.new.items()
            for key, row in rows.items()
            if row == self.base[table].get(key) and not self.records.get(table, key)
        }
        while removed:
            needed = set()
            for table, rows in self.new.items():
                for key, row in rows.items():
                    if (table, key) not in removed:
                        was = self.base[table].get(key) if self.records.get(table, key) else None
                        needed |= {*_named(row)} - {*(_named(was) if was else ())}
            if not needed & removed:
                break
            removed -= needed
        return removed

    def _write(self, table: str, removed: set[tuple[str, str]]) -> None:
        unlisted = (
            row for row in self.records.rows(table) if fold(row.name) not in self.new[table]
        )
        self._gone[table] = [self.base[table].get(fold(row.name), row) for row in unlisted]
        for key, row in self.new[table].items():
            settled = row
            with self.records.part():
                if live := self.records.get(table, key):
                    merged, settled = self.merge_row(table, self.base[table].get(key), live, row)
                    if merged != live:
                        self._read_named(merged, live)
                        self.records.write(table, live, merged)
                elif (table, key) not in removed:
                    self.added[table][key] = row
                    self._read_named(row, None)
                    self.add(table, row)
            if settled:
                self.settled[table][key] = settled

    def _read_named(self, row: Record, live: Record | None) -> None:
        """A row depends on those that it comes to name."""
        for table, key in {*_named(row)} - {*(_named(live) if live else ())}:
            self.records.has(table, key)

    def _remove(self, table: str) -> None:
        unlisted = (key for key in self.base[table] if key not in self.new[table])
        rows = [row for key in unlisted if (row := self.records.get(table, key))]
        staying = self.staying(table, rows)
        for row in rows:
            key, label = fold(row.name), self.label(table, row)
            if key in staying:
                text = f"{label} is no longer in the file, but stays in the game"
                self.say(f"{text}, because {staying[key]}", conflict=True)
                self.settled[table].setdefault(key, self.base[table][key])
            else:
                self.say(f"{label} {'leaves the cast' if table == 'characters' else 'is removed'}")
                with self.records.part():
                    self.records.in_play(table, row)  # an undo must not put it in play again
                    self.records.before.read_mentions(key)
                    self.records.drop(table, row)


def _by_name(rows: tuple[Record, ...]) -> Rows:
    return {fold(row.name): row for row in rows}


def _named(row: Record) -> Iterator[tuple[str, str]]:
    return ((field.refers, fold(name)) for field, _, name in references(row))


def _key(record: Struct, folded: tuple[str, ...], cell: str) -> str:
    return fold(cell) if field_of(record, cell).holds in folded else cell


def _meant(record: Struct, cell: str, value: Any) -> Any:
    """Names of other rows mean the same in any order and spelling."""
    if not field_of(record, cell).refers:
        return value
    return sorted(map(fold, value)) if isinstance(value, tuple) else fold(value)
