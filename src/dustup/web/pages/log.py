"""The GM's searchable log, and undo with a look at what else it takes."""

from starlette.exceptions import HTTPException

from dustup.core.history import ROW_REF
from dustup.engine.undo import taken_back
from dustup.host.loading import stored_rows
from dustup.store.records import Query
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.fresh_start import told_in
from dustup.web.story_entries import as_worded

PAGE = 60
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
    rows = await visit.host.read(
        visit.seat.game,
        lambda tx: taken_back(stored_rows(visit.host.systems, tx), int(asked) if asked else None),
    )
    numbers = tuple(row.seq for row in rows)
    told = await visit.host.read(visit.seat.game, lambda tx: told_in(tx, numbers[:1000]))
    return Page("console/undo.html", {"rows": rows, "numbers": numbers, "told": told})
