"""The GM's list of handouts, and the editor."""

from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.base.state import BaseState
from dustup.core.codes import read_code
from dustup.core.documents import for_players
from dustup.core.durations import in_words
from dustup.core.groups.members import recipients
from dustup.core.handouts.model import MAX_HANDOUT, Handout, HandoutRecord
from dustup.core.records.editor import version
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.handouts.library import formatted


class HandoutRow(NamedTuple):
    id: str
    title: str
    to: tuple[str, ...]
    when: str
    code: str


def row_of(handout: Handout) -> HandoutRow:
    record, ways = handout.record, []
    if handout.after is not None:
        ways.append(f"after {in_words(handout.after)}" if handout.after else "at the start")
    if record.on_scan:
        ways.append("on scanning")
    when = " or ".join(ways) or ("from the beginning" if record.to else "when you release it")
    return HandoutRow(
        handout.id, record.name, record.to, when, handout.code if record.on_scan else ""
    )


def rows_by_id(state: BaseState) -> dict[str, HandoutRow]:
    return {id_: row_of(each) for id_, each in state.handouts.items()}


def handouts(visit: SeatVisit) -> Page:
    state = visit.state
    given = {id_ for had in state.receipts.values() for id_ in had}.union(state.released)
    rows = list(rows_by_id(state).values())
    listed = [(row, row.id in given) for row in rows]
    context = {"rows": rows, "people": recipients(state), "listed": listed}
    return Page("handouts/list.html", context, long=True)


def scanned(visit: SeatVisit) -> Response:
    """A GM who scans a sign sees its handout."""
    code = read_code(visit.query.get("sign", ""))
    id_ = visit.state.handout_codes.get(code)
    if code and not id_:
        raise HTTPException(404, "No handout has that code.")
    return visit.redirect(f"library/{id_}" if id_ else "handouts")


def editor(visit: SeatVisit) -> Page:
    """Posting here only previews: the form is drawn again as it was filled in."""
    id_ = visit.query.get("id", "")
    saved, people = visit.state.handouts.get(id_), recipients(visit.state)
    if id_ and saved is None:
        raise HTTPException(404, "That handout has been removed. Look under Handouts.")
    record = saved.record if saved else HandoutRecord(name="")
    given: dict[str, Any] = {"do": "add_handout"}
    if saved:
        # A form leaves out a box that is empty, so these say what an empty one means.
        given = {"do": "edit_handout", "handout": record.name, "to": []}
        given |= dict.fromkeys(("after", "picture", "text"), "")
    expect = visit.text("expect") or version(record)
    if visit.request.method == "POST":
        record = HandoutRecord(
            name=visit.text("title"),
            to=tuple(map(str, visit.form.getlist("to"))),
            after=visit.text("after"),
            on_scan=visit.text("on_scan") == "true",
            pinned=visit.text("pinned") == "true",
            picture=visit.text("picture"),
            text=visit.text("text").replace("\r\n", "\n"),
        )
        if len(record.text) > 2 * MAX_HANDOUT:
            message = f"A handout can have {MAX_HANDOUT:,} characters: go back, and shorten it."
            raise HTTPException(413, message)
    context = {"saved": saved and row_of(saved), "record": record, "people": people}
    context |= {"given": given, "expect": expect, "longest": MAX_HANDOUT}
    as_read = replace(record, text=for_players(visit.state, record.text))
    more = partial(formatted, visit, id_, as_read)
    return Page("handouts/editor.html", context, long=True, more=more)
