"""A game's state: tables of frozen values that note which keys are read and written.

Undo and live updates both rest on those notes, so everything that can change lives in a table.
Look up by key where you can: going through a table makes a command depend on all of it.
"""

from collections.abc import Callable, ItemsView, Iterator, Mapping, ValuesView
from operator import attrgetter
from typing import Any, Generic, NamedTuple, Self, TypeVar

T = TypeVar("T")
_version = attrgetter("version")


class Trace:
    """The keys touched since `reset`, as "table/key". A bare "table/" is the whole table."""

    __slots__ = ("reads", "writes")

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.reads: set[str] = set()
        self.writes: set[str] = set()


def whole_table(key: str) -> str:
    return key[: key.index("/") + 1]


class Table(Generic[T]):
    """A mapping from text to frozen values. Replace a value; never change one in place."""

    __slots__ = ("_prefix", "_trace", "kind", "rows", "version")

    def __init__(self, name: str, kind: Any, trace: Trace) -> None:
        self._prefix = name + "/"
        self._trace = trace
        self.kind = kind
        self.rows: dict[str, T] = {}  # untraced: for snapshots and the engine alone
        self.version = 0

    def __getitem__(self, key: str) -> T:
        self._trace.reads.add(self._prefix + key)
        return self.rows[key]

    def get(self, key: str) -> T | None:
        self._trace.reads.add(self._prefix + key)
        return self.rows.get(key)

    def __contains__(self, key: str) -> bool:
        self._trace.reads.add(self._prefix + key)
        return key in self.rows

    def __setitem__(self, key: str, value: T) -> None:
        self._trace.writes.add(self._prefix + key)
        self.version += 1
        self.rows[key] = value

    def discard(self, key: str) -> None:
        self._trace.writes.add(self._prefix + key)
        self.version += 1
        self.rows.pop(key, None)

    def _whole(self) -> dict[str, T]:
        self._trace.reads.add(self._prefix)
        return self.rows

    def __iter__(self) -> Iterator[str]:
        return iter(self._whole())

    def __len__(self) -> int:
        return len(self._whole())

    def values(self) -> ValuesView[T]:
        return self._whole().values()

    def items(self) -> ItemsView[str, T]:
        return self._whole().items()


class Cell(Generic[T]):
    """A table of one value, such as the house rules."""

    __slots__ = ("_table",)

    def __init__(self, table: Table[T], value: T) -> None:
        self._table = table
        table.rows["it"] = value

    def get(self) -> T:
        return self._table["it"]

    def set(self, value: T) -> None:
        self._table["it"] = value


class _Remembered(NamedTuple):
    basis: object
    value: Any
    reads: set[str]
    tables: list[Table[Any]]
    versions: int  # their sum, which can only grow


class State:
    """Each system's state subclasses this, and makes its tables in `make_tables`."""

    def __init__(self, key: str, trace: Trace | None = None) -> None:
        self.key = key  # the game's secret, for `keyed_id` and `keyed_code`
        self.trace = trace or Trace()
        self.tables: dict[str, Table[Any]] = {}
        self.title: Cell[str] = self.cell("title", str, "")
        # Name to game time. At that time the engine removes the timer and calls `System.fire`.
        self.timers: Table[int] = self.table("timers", int)
        # Timers by the calendar, which no pause puts off: name to milliseconds since 1970.
        self.dates: Table[int] = self.table("dates", int)
        self.past_dates: Table[int] = self.table("past_dates", int)  # a calendar can be set back
        self.offset = 0  # the calendar less game time, as the engine asks; not for `evolve`
        # By present name, the names that a row other than a character has had, the first one first.
        self.called: Table[tuple[str, ...]] = self.untraced_table("called", tuple[str, ...])
        self._remembered: dict[object, _Remembered] = {}
        self.make_tables()

    def remember(self, key: object, basis: object, make: Callable[[], T]) -> T:
        """`make()`, worked out again only once `basis`, or a table that it read, has changed.

        Its reads are traced each time. It must not look at `rows`, and nobody may change its value.
        """
        kept, trace = self._remembered.get(key), self.trace
        if not (kept and kept.basis == basis and kept.versions == sum(map(_version, kept.tables))):
            outer, trace.reads = trace.reads, set()
            try:
                value = make()
            finally:
                reads, trace.reads = trace.reads, outer
                outer |= reads
            names = {read[: read.index("/")] for read in reads}
            tables = [self.tables[name.partition(":")[0]] for name in names]
            kept = _Remembered(basis, value, reads, tables, sum(map(_version, tables)))
            self._remembered[key] = kept
        trace.reads |= kept.reads
        made: T = kept.value
        return made

    def set_date(self, name: str, date: int | None) -> None:
        self.past_dates.discard(name)
        if date is None:
            self.dates.discard(name)
        else:
            self.dates[name] = date

    def put_off(self, timer: str, due: int) -> None:
        """A state that notes a timer's time elsewhere too changes it there as well."""
        self.timers[timer] = due

    def make_tables(self) -> None:
        """Add the system's own tables, with `table` and `cell`."""

    def table(self, name: str, kind: Any) -> Table[Any]:
        self.tables[name] = Table(name, kind, self.trace)
        return self.tables[name]

    def untraced_table(self, name: str, kind: Any) -> Table[Any]:
        """No undo follows such a table, and no view is woken by one."""
        self.tables[name] = Table(name, kind, Trace())
        return self.tables[name]

    def cell(self, name: str, kind: Any, value: T) -> Cell[T]:
        return Cell(self.table(name, kind), value)

    def contents(self) -> dict[str, dict[str, Any]]:
        return {name: dict(table.rows) for name, table in self.tables.items()}

    def fill(self, contents: Mapping[str, dict[str, Any]]) -> None:
        for name, rows in contents.items():
            self.tables[name].rows = rows
            self.tables[name].version += 1

    def fork(self) -> Self:
        """A copy to try events on. What it touches counts as touched here."""
        twin = type(self)(self.key, self.trace)
        twin.fill(self.contents())
        twin.offset = self.offset
        return twin
