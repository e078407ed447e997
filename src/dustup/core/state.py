"""A game's state: tables of frozen values that note which keys are read and written.

Undo and live updates both rest on those notes, so everything that can change lives in a table.
Look up by key where you can: going through a table makes a command depend on all of it.
"""

from collections import defaultdict
from collections.abc import Callable, Container, ItemsView, Iterator, Mapping, ValuesView
from contextlib import contextmanager
from itertools import count
from typing import Any, Generic, NamedTuple, Self, TypeVar

from dustup.core.look import Look

T = TypeVar("T")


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

    def relabel(self, change: Callable[[T], T]) -> None:
        """Follow a rename through every row, untraced: the renamed row's own key stands for it."""
        self.version += 1
        for key, old in self.rows.items():
            if (new := change(old)) != old:
                self.rows[key] = new

    def free_key(self, make: Callable[[int], str]) -> str:
        """The first of `make(0)`, `make(1)` and so on that is not a key yet."""
        return next(key for key in map(make, count()) if key not in self)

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
    rows: list[tuple[Table[Any], str, object]]  # each row that it read, with what was there
    tables: list[tuple[Table[Any], int]]  # each that it went through, with its version

    def holds(self) -> bool:
        """Values are frozen, so the same object is the same value."""
        for table, key, was in self.rows:
            if table.rows.get(key) is not was:
                return False
        for table, version in self.tables:  # noqa: SIM110 (this is the innermost loop of a view)
            if table.version != version:
                return False
        return True


class State:
    """Each system's state subclasses this, and makes its tables in `make_tables`."""

    def __init__(self, key: str, trace: Trace | None = None) -> None:
        self.key = key  # the game's secret, for `keyed_id` and `keyed_code`
        self.trace = trace or Trace()
        self.tables: dict[str, Table[Any]] = {}
        self.title: Cell[str] = self.cell("title", str, "")
        self.look: Cell[Look] = self.cell("look", Look, Look())
        # The row that began the practice, while it lasts. The engine sets it.
        self.practice_from: Cell[int] = self.cell("practising", int, 0)
        # Name to game time. At that time the engine removes the timer and calls `System.fire`.
        self.timers: Table[int] = self.table("timers", int)
        # Timers that go by the calendar, even in a pause: name to milliseconds since 1970.
        self.dates: Table[int] = self.table("dates", int)
        # Those that have fired, kept in case the calendar was wrong and is set back.
        self.past_dates: Table[int] = self.table("past_dates", int)
        # Add it to a game time to get a date. It is not logged, so `evolve` must not use it.
        self.offset = 0
        # Ids that no new character may get. The engine sets it for `decide` and `preview`.
        self.spent_ids: Container[str] = ()
        # From a record's name to its earlier names, oldest first. Characters are not listed.
        self.renamed_from: Table[tuple[str, ...]] = self.untraced_table("called", tuple[str, ...])
        # By folded name or id, the traced keys of the rows that name it, or ever have.
        self.mentions: defaultdict[str, set[str]] = defaultdict(set)
        self.memo: dict[object, _Remembered] = {}
        self._forked_from: State | None = None
        self.make_tables()

    @contextmanager
    def untraced_reads(self) -> Iterator[set[str]]:
        """The command does not depend on what is read in here, so undoing that leaves it alone.

        It gives the set in which those keys are gathered.
        """
        outer, self.trace.reads = self.trace.reads, set()
        try:
            yield self.trace.reads
        finally:
            self.trace.reads = outer

    def mention(self, name: str, key: str) -> None:
        """The row with this traced key names that thing, or did before the step at hand."""
        self.mentions[name].add(key)

    def read_mentions(self, *names: str) -> None:
        """Depend on each row that an undo could leave naming one of these, and on no other.

        It takes the place of going through whole tables, for a step that renames or removes.
        """
        for name in names:
            self.trace.reads.update(self.mentions.get(name, ()))

    def remember(self, key: object, basis: object, make: Callable[[], T]) -> T:
        """`make()`, worked out again only once `basis`, or something that it read, has changed.

        Its reads are traced each time. Whatever it takes untraced belongs in `basis`, and nobody
        may change its value.
        """
        kept = self.memo.get(key)
        if not (kept and kept.basis == basis and kept.holds()):
            kept = self.memo[key] = self._inherited(key, basis) or self._work_out(basis, make)
        self.trace.reads |= kept.reads
        value: T = kept.value
        return value

    def _work_out(self, basis: object, make: Callable[[], object]) -> _Remembered:
        trace = self.trace
        outer, trace.reads = trace.reads, set()
        try:
            kept = _Remembered(basis, make(), trace.reads, [], [])
        finally:
            trace.reads = outer
        return self._with_rows(kept)

    def _inherited(self, key: object, basis: object) -> _Remembered | None:
        """What the original of a fork remembers, if all that it read is the same here."""
        theirs = self._forked_from.memo.get(key) if self._forked_from else None
        if not (theirs and theirs.basis == basis and theirs.holds()):
            return None
        ours = self._with_rows(theirs._replace(rows=[], tables=[]))
        rows, tables = (
            zip(ours.rows, theirs.rows, strict=True),
            zip(ours.tables, theirs.tables, strict=True),
        )
        is_same = all(a[2] is b[2] for a, b in rows) and all(
            [*a.rows.items()] == [*b.rows.items()] for (a, _), (b, _) in tables
        )
        return ours if is_same else None

    def _with_rows(self, kept: _Remembered) -> _Remembered:
        for read in kept.reads:
            path, _, key = read.partition("/")
            name, _, part = path.partition(":")  # "table:row/" is a row that is traced as a table
            table, key = self.tables[name], part or key
            if key:
                kept.rows.append((table, key, table.rows.get(key)))
            else:
                kept.tables.append((table, table.version))
        return kept

    def set_date(self, name: str, date: int | None) -> None:
        self.past_dates.discard(name)
        if date is None:
            self.dates.discard(name)
        else:
            self.dates[name] = date

    def put_off(self, timer: str, due: int) -> None:
        """Move a timer. A state that also keeps its time in another table overrides this."""
        self.timers[timer] = due

    def make_tables(self) -> None:
        """Add the system's own tables, with `table` and `cell`."""

    def table(self, name: str, kind: Any) -> Table[Any]:
        self.tables[name] = Table(name, kind, self.trace)
        return self.tables[name]

    def untraced_table(self, name: str, kind: Any) -> Table[Any]:
        """Its keys are not traced, so it adds no dependency for undo and wakes no view."""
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
        twin.offset, twin.spent_ids = self.offset, self.spent_ids
        twin._forked_from = self
        return twin
