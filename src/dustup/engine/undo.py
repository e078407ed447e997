"""Which rows an undo takes with it."""

from collections.abc import Sequence
from typing import TypeVar

from dustup.core.events import Event
from dustup.core.refusal import Refusal
from dustup.core.state import whole_table
from dustup.engine.log import Outcome, Row

R = TypeVar("R", bound=Outcome[Event])


def standing(rows: Sequence[R]) -> list[R]:
    """The rows that no undo has taken back."""
    void = {seq for row in rows if row.kind == "fixed" for seq in row.voids}
    return [row for row in rows if row.seq not in void]


def taken_back(rows: Sequence[Row[Event]], seq: int | None) -> list[Row[Event]]:
    """The command in row `seq` (by default the latest), and every later row that rests on it.

    The rows that remain touched nothing that these wrote, so their events are still right.
    """
    rows = standing(rows)
    chosen = [row for row in rows if row.kind == "command" and seq in (None, row.seq)]
    if not chosen:
        what = "no command" if seq is None else f"no command in row {seq}"
        raise Refusal("nothing_to_undo", "", f"There is {what} that can still be taken back.")
    return with_dependents(rows, chosen[-1])


def with_dependents(rows: Sequence[Row[Event]], first: Row[Event]) -> list[Row[Event]]:
    taken: list[Row[Event]] = []
    written: set[str] = set()
    for row in rows:
        rests = not (written.isdisjoint(row.reads) and written.isdisjoint(row.writes))
        if row is first or (rests and row.kind != "fixed"):
            taken.append(row)
            written.update(row.writes, map(whole_table, row.writes))
    return taken
