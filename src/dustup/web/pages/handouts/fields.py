"""The GM's own columns and the groups, on their pages and in an upload's preview."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from dustup.core.base.rows import rows_of
from dustup.core.base.state import BaseState
from dustup.core.fields.model import FieldRecord, column_of, read_count
from dustup.core.fields.rules import with_counters
from dustup.core.groups.members import recipients
from dustup.core.groups.model import ALL
from dustup.core.names import fold
from dustup.core.records.editor import version
from dustup.core.records.values import Unreadable
from dustup.core.state import State
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit, Visit

_MOST_OFFERED = 50  # columns, in a preview


class Unlisted(NamedTuple):
    """A column that has no row among the fields, and so is the GM's alone."""

    name: str
    can_count: bool


def _is_count(text: str) -> bool:
    try:
        read_count(text)
    except Unreadable:
        return False
    return True


def unlisted(extras: list[dict[str, str]], fields: list[FieldRecord]) -> list[Unlisted]:
    cells: dict[str, list[tuple[str, str]]] = {}
    for extra in extras:
        for column, text in extra.items():
            cells.setdefault(fold(column), []).append((column, text))
    known = {fold(field.name) for field in fields}
    return [
        Unlisted(found[0][0], all(_is_count(text) for _, text in found))
        for key, found in cells.items()
        if key not in known
    ]


def fields(visit: SeatVisit) -> Page:
    state = visit.state
    cast = visit.system.cast(state)
    extras = {m.name: with_counters(state, m.id, state.record(m.id)).extra for m in cast}
    rows = rows_of(state, "fields")
    others = unlisted(list(extras.values()), rows)
    columns = [each.name for each in (*rows, *others)]
    context = {
        "who": visit.query.get("who"),
        "fields": [(row, version(row)) for row in rows],
        "unlisted": others,
        "columns": columns,
        "values": {
            name: [extra.get(column_of(extra, column), "") for column in columns]
            for name, extra in extras.items()
        },
        "people": recipients(state),
    }
    return Page("handouts/fields.html", context, long=True)


def groups(visit: SeatVisit) -> Page:
    """Only the chosen group has a box for each character."""
    rows = {each.id: each.record for each in visit.state.groups.values()}
    chosen, query = rows.get(visit.query.get("group", "")), visit.query.get("q", "")
    context = {
        "groups": {
            id_: row
            for id_, row in rows.items()
            if fold(query) in fold(" ".join((row.name, *row.members)))
        },
        "query": query,
        "chosen": chosen,
        "version": version(chosen) if chosen else "",
        "cast": [member.name for member in visit.system.cast(visit.state)],
    }
    return Page("handouts/groups.html", context, long=True)


def fields_in(state: State) -> list[FieldRecord]:
    return rows_of(state, "fields") if isinstance(state, BaseState) else []


def offered_in_preview(scenario: Any, live: Sequence[FieldRecord]) -> list[Unlisted]:
    """`live` has the fields that the game has already."""
    if not hasattr(scenario, "fields"):
        return []
    extras = [row.extra for row in scenario.characters]
    return unlisted(extras, [*scenario.fields, *live])[:_MOST_OFFERED]


def chosen_in_preview(
    visit: Visit, scenario: Any, live: Sequence[FieldRecord] = ()
) -> list[dict[str, Any]]:
    """As commands, and not as rows of the scenario: the file's next upload would remove those."""
    commands = []
    for name, can_count in offered_in_preview(scenario, live):
        seen_by = visit.text(f"seen_by.{name}")
        counter = can_count and f"counter.{name}" in visit.form
        if counter or seen_by in (ALL, "player"):
            seen_by = seen_by if seen_by in (ALL, "player") else "gm"
            commands.append(
                {"do": "add_field", "name": name, "seen_by": seen_by, "counter": counter}
            )
    return commands
