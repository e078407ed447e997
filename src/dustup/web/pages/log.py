"""The GM's searchable log, and undo with a look at what else it takes."""

from collections import Counter, deque
from itertools import islice
from typing import Any

from starlette.exceptions import HTTPException

from dustup.core.history import ROW_REF
from dustup.engine.undo import taken_back
from dustup.host.stored_rows import stored_log
from dustup.store.records import Query
from dustup.store.transaction import Transaction
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.fresh_start import told_in
from dustup.web.story_entries import as_worded

PAGE = 60
EARLIEST, LATEST = 30, 10  # the dependent steps that an undo lists, at either end
MOST_PEOPLE = 12
FIXED = ("undo", "notice")  # kinds of entry whose rows can never be undone


async def log(visit: SeatVisit) -> Page:
    search, before = visit.query.get("q", ""), visit.query.get("before", "")
    entries = await visit.history(Query(search=search, before=before, limit=PAGE + 1))
    older = entries[1].id if len(entries) > PAGE else ""
    shown = sorted(entries[-PAGE:], key=lambda entry: -entry.row)  # each step still reads in order
    worded = await visit.host.read_as(visit.seat, lambda tx, reader: as_worded(tx, reader, shown))
    context = {"entries": worded, "older": older, "search": search, "fixed": FIXED}
    return Page("console/log.html", context | {"row_ref": ROW_REF})


async def undo(visit: SeatVisit) -> Page:
    asked = visit.query.get("row", "")
    if asked and not (asked.isdecimal() and len(asked) < 10):
        raise HTTPException(400, "'row' is the number of a step in the log.")

    def read(tx: Transaction) -> dict[str, Any]:
        rows = taken_back(stored_log(visit.host.systems, tx), int(asked) if asked else None)
        first, *earliest = islice(rows, 1 + EARLIEST)
        latest = deque(earliest[:0], LATEST)
        people = Counter(row.by for row in earliest)
        for row in rows:
            latest.append(row)
            people[row.by] += 1
        shown = [first, *earliest, *latest]
        return {
            "first": first,
            "earliest": earliest,
            "latest": latest,
            "last": shown[-1],
            "later": people.total(),
            "people": people.most_common(MOST_PEOPLE),
            "others": len(people) - MOST_PEOPLE,
            "told": told_in(tx, [row.seq for row in shown]),
        }

    return Page("console/undo.html", await visit.host.read(visit.seat.game, read))
