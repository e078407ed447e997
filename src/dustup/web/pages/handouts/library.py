"""What a player has to read."""

from functools import partial
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.base.views import open_sheets
from dustup.core.codes import read_code
from dustup.core.handouts import views
from dustup.core.handouts.model import HandoutRecord
from dustup.core.references.reading import with_references
from dustup.prose.html import prose
from dustup.store.marks import has_read_handout
from dustup.web.http import seen
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.search import documents_with

SHEETS_ON_A_PAGE = 60


class Listed(NamedTuple):
    id: str
    title: str
    unread: bool
    detail: str = ""  # the words that a search found


def pinned(visit: SeatVisit) -> dict[str, str]:
    """The titles of the seat's reference pages, by id."""
    shelf = views.shelf(visit.system, visit.state, visit.seat.viewer)
    return {each.id: each.title for each in shelf if each.pinned}


def unread_count(visit: SeatVisit) -> int:
    """Without the one that this page shows."""
    shelf = views.shelf(visit.system, visit.state, visit.seat.viewer)
    marks = visit.game.marks(visit.seat)
    unread = (each for each in shelf if not has_read_handout(marks, each.reading, each.since))
    return sum(seen.handout(each.reading, each.since) not in visit.shown for each in unread)


def library(visit: SeatVisit) -> Page | Response:
    """With `sign`, it offers to read that code, or goes to the handout if that has been done."""
    code, viewer = read_code(visit.query.get("sign", ""))[:20], visit.seat.viewer
    scanned = views.with_code(visit.system, visit.state, viewer, code)
    if scanned and not visit.streaming:
        return visit.redirect(f"library/{scanned}")
    shelf, marks = views.shelf(visit.system, visit.state, viewer), visit.game.marks(visit.seat)
    shelf.sort(key=lambda each: (not each.pinned, -each.since))
    rows = [Listed(e.id, e.title, not has_read_handout(marks, e.reading, e.since)) for e in shelf]
    rows.sort(key=lambda row: not row.unread)
    context = {"total": len(rows), "unread": sum(row.unread for row in rows), "code": code}
    if words := visit.query.get("q", "").strip()[:200]:
        found = {e.link: e.text if e.text != e.title else "" for e in documents_with(visit, words)}
        links = ((row, f"library/{row.id}") for row in rows)
        rows = [row._replace(detail=found[link]) for row, link in links if link in found]
    return Page("handouts/library.html", context | {"rows": rows, "words": words})


def handout(visit: SeatVisit) -> Page:
    id_ = visit.request.path_params["id"]
    for packet in getattr(visit.view, "sealed", ()):
        if packet.id == id_:
            if not visit.readonly:
                _dismiss_its_news(visit, id_)
            return Page("handouts/packet.html", {"packet": packet})
    if (found := views.opened(visit.system, visit.state, visit.seat.viewer, id_)) is None:
        raise HTTPException(404, "You have no such handout. Look in your library.")
    shelved, text = found
    if visit.seat.character and not visit.readonly:
        visit.shown[seen.handout(shelved.reading, shelved.since)] = ""
        _dismiss_its_news(visit, id_)
    if not visit.seat.character:  # a GM reads the comments too, but no reference's marks
        read = partial(with_references, visit.state)
        text = replace(text, text=read(text.text), face=read(text.face))
    more = partial(formatted, visit, id_, text)
    return Page("handouts/handout.html", {"id": id_}, long=True, more=more)


def _dismiss_its_news(visit: SeatVisit, id_: str) -> None:
    """So that "Read it" does not lie over the page. News goes oldest first, so some can stay."""
    own = list(takewhile(lambda told: told.data.get("link") == f"library/{id_}", visit.news))
    if own:
        visit.news, visit.shown[seen.news(own[-1].id)] = visit.news[len(own) :], ""


def formatted(
    visit: SeatVisit, id_: str, record: HandoutRecord | views.HandoutText
) -> dict[str, object]:
    find = visit.pictures.in_handout(id_)
    return {
        "title": record.title,
        "text": prose(record.text, find, 1),
        "face": record.face and prose(record.face, find, 1),
        "picture": record.picture and find(record.picture),
    }


def secrets(visit: SeatVisit) -> Page:
    """A GM sees what the players will, so that they can check it before the end."""
    sheets = getattr(visit.view, "sheets", None)
    if sheets is None:
        sheets = open_sheets(visit.system, visit.state)
    as_html = partial(prose, find_picture=visit.pictures.in_sheet())
    starts = range(0, len(sheets) or 1, SHEETS_ON_A_PAGE)
    pages = {str(number): start for number, start in enumerate(starts, 1)}
    page = asked if (asked := visit.query.get("page", "")) in pages else "1"
    context = {"sheets": sheets[pages[page] :][:SHEETS_ON_A_PAGE], "formatted": as_html}
    return Page("handouts/secrets.html", context | {"page": page, "pages": pages}, long=True)
