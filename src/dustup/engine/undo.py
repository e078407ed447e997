"""Which rows an undo takes with it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from dustup.core.events import Event
from dustup.core.refusal import Refusal
from dustup.core.state import whole_table
from dustup.engine.log import Outcome, Row
from dustup.engine.reading import Log

R = TypeVar("R", bound=Outcome[Event])


def standing(rows: Sequence[R]) -> list[R]:
    """The rows that no undo has taken back."""
    void = {seq for row in rows if row.kind == "fixed" for seq in row.voids}
    return [row for row in rows if row.seq not in void]


def taken_back(log: Log, seq: int | None) -> Iterator[Row[Event]]:
    """The command in row `seq` (by default the latest), and every later row that rests on it.

    The rows that remain touched nothing that these wrote, so their events are still right.
    """
    what = "no command" if seq is None else f"no command in row {seq}"
    if seq is None:
        seq = next((row.seq for row in log.standing_backwards() if row.kind == "command"), 0)
    rows = log.standing(seq - 1) if seq > 0 else iter(())
    first = next(rows, None)
    if first is None or (first.seq, first.kind) != (seq, "command"):
        raise Refusal("nothing_to_undo", "", f"There is {what} that can still be taken back.")
    yield first
    yield from dependents(first, rows)


def dependents(first: Row[Event], later: Iterable[Row[Event]]) -> Iterator[Row[Event]]:
    written = {*first.writes, *map(whole_table, first.writes)}
    for row in later:
        rests = not (written.isdisjoint(row.reads) and written.isdisjoint(row.writes))
        if rests and row.kind != "fixed":
            yield row
            written.update(row.writes, map(whole_table, row.writes))
