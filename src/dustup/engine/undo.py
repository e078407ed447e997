"""Which rows an undo takes with it."""

from collections.abc import Iterable, Iterator

from dustup.core.events import Event
from dustup.core.refusal import Refusal
from dustup.core.state import whole_table
from dustup.engine.log import Log, Row


def taken_back(log: Log, seq: int | None) -> Iterator[Row[Event]]:
    """The command in row `seq` (by default the latest), and every later row that depends on it.

    The rows that remain touched nothing that these wrote, so their events are still right.
    """
    what = "no command" if seq is None else f"no command in row {seq}"
    if seq is None:
        seq = next((row.seq for row in reversed(log.standing()) if _can_be_chosen(row)), 0)
    rows = iter(log.standing(seq - 1) if seq > 0 else ())
    first = next(rows, None)
    if first is None or first.seq != seq or not _can_be_chosen(first):
        raise Refusal("nothing_to_undo", "", f"There is {what} that can still be taken back.")
    yield first
    yield from dependents(first, rows)


def _can_be_chosen(row: Row[Event]) -> bool:
    return row.kind == "command" and not row.is_for_good


def dependents(first: Row[Event], later: Iterable[Row[Event]]) -> Iterator[Row[Event]]:
    written = {*first.writes, *map(whole_table, first.writes)}
    for row in later:
        depends = not (written.isdisjoint(row.reads) and written.isdisjoint(row.writes))
        if depends and not row.is_for_good:
            yield row
            written.update(row.writes, map(whole_table, row.writes))
