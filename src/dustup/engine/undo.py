"""Which rows an undo takes with it."""

from collections.abc import Iterable, Iterator

from dustup.core.events import Event
from dustup.core.refusal import Refusal
from dustup.core.state import whole_table
from dustup.engine.log import Log, PracticeEnded, Row


def taken_back(log: Log, seq: int | None) -> Iterator[Row[Event]]:
    """The command in row `seq` (by default the latest), and every later row that depends on it.

    The rows that remain touched nothing that these wrote, so their events are still right.
    """
    what = "no command" if seq is None else f"no command in row {seq}"
    if seq is None:
        seq = _latest(log)
    rows = iter(log.standing(seq - 1) if seq > 0 else ())
    first = next(rows, None)
    if first is None or first.seq != seq or not _can_be_chosen(first):
        raise Refusal("nothing_to_undo", "", f"There is {what} that can still be taken back.")
    yield first
    yield from dependents(first, rows)


def _latest(log: Log) -> int:
    """It stops at the start, or a GM who meant to undo that would put a mended slip back."""
    for row in reversed(log.standing()):
        if any(isinstance(event, PracticeEnded) for event in row.events):
            message = (
                "Nothing has been done since the start, and the start cannot be undone. To take "
                "back a step of the preparation, choose it in the log."
            )
            raise Refusal("nothing_to_undo", "", message)
        if _can_be_chosen(row):
            return row.seq
    return 0


def _can_be_chosen(row: Row[Event]) -> bool:
    return row.kind == "command" and not row.is_for_good


def dependents(first: Row[Event], later: Iterable[Row[Event]]) -> Iterator[Row[Event]]:
    written = {*first.writes, *map(whole_table, first.writes)}
    for row in later:
        depends = not (written.isdisjoint(row.reads) and written.isdisjoint(row.writes))
        if depends and not row.is_for_good:
            yield row
            written.update(row.writes, map(whole_table, row.writes))
