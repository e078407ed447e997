"""The GM's searchable log, and undo with a look at what else it takes."""

from collections import Counter
from itertools import groupby

from starlette.exceptions import HTTPException

from dustup.core.history import WITHDRAWAL
from dustup.engine.history import Query
from dustup.engine.undo import taken_back
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.fresh_start import told_in
from dustup.web.pages.search import documents_with
from dustup.web.story_entries import as_worded

PAGE = 60
EARLIEST, LATEST = 30, 10  # the dependent steps that an undo lists, at either end
MOST_PEOPLE = 12
FIXED = ("undo", "notice", WITHDRAWAL)  # kinds of entry whose rows can never be undone


def log(visit: SeatVisit) -> Page:
    search, before = visit.query.get("q", ""), visit.query.get("before", "")
    entries = visit.history(Query(search=search, before=before, limit=PAGE + 1))
    older = entries[1].id if len(entries) > PAGE else ""
    shown = sorted(entries[-PAGE:], key=lambda entry: -entry.row)  # each step still reads in order
    worded = as_worded(visit.history, shown)
    steps = [visit.pages.lines(step) for _, step in groupby(worded, lambda each: each.told.row)]
    context = {"steps": steps, "older": older, "search": search, "fixed": FIXED}
    context["documents"] = documents_with(visit, search)
    return Page([f"{visit.system.name}/log.html", "console/log.html"], context, long=True)


def undo(visit: SeatVisit) -> Page:
    asked = visit.query.get("row", "")
    if asked and not (asked.isdecimal() and len(asked) < 10):
        raise HTTPException(400, "'row' is the number of a step in the log.")
    engine = visit.game.engine
    first, *later = taken_back(engine.log, int(asked) if asked else None)
    earliest, latest = later[:EARLIEST], later[EARLIEST:][-LATEST:]
    shown, people = [first, *earliest, *latest], Counter(row.by for row in later)
    context = {
        "first": first,
        "earliest": earliest,
        "latest": latest,
        "last": shown[-1],
        "later": len(later),
        "people": people.most_common(MOST_PEOPLE),
        "others": len(people) - MOST_PEOPLE,
        "told": told_in(engine, [row.seq for row in shown]),
    }
    return Page("console/undo.html", context)
