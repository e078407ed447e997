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
from dustup.core.handouts.model import FOR_GMS, MAX_HANDOUT, Handout, HandoutRecord
from dustup.core.names import fold
from dustup.core.records.editor import version
from dustup.core.references.reading import with_references
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.handouts.library import formatted

_MORE = ("open_when", "shown_as", "face", "location")


class HandoutRow(NamedTuple):
    id: str
    title: str
    to: tuple[str, ...]
    when: str
    code: str
    location: str = ""


def row_of(handout: Handout) -> HandoutRow:
    record, ways = handout.record, []
    if handout.after is not None:
        ways.append(f"after {in_words(handout.after)}" if handout.after else "at the start")
    if record.on_scan:
        ways.append("on scanning")
    when = " or ".join(ways) or ("from the beginning" if record.to else "when you release it")
    if handout.for_gms:
        when = f"for the GMs alone{f', with a reminder {when}' if record.after else ''}"
    elif record.open_when:
        when += f", sealed until “{record.open_when}”"
    elif record.face and not (ways or record.to or record.text):
        when = "a sign with no code"
    to, code = () if handout.for_gms else record.to, handout.code if record.on_scan else ""
    return HandoutRow(handout.id, record.name, to, when, code, record.location)


def rows_by_id(state: BaseState) -> dict[str, HandoutRow]:
    rows = map(row_of, state.handouts.values())
    return {row.id: row._replace(when=with_references(state, row.when)) for row in rows}


def handouts(visit: SeatVisit) -> Page:
    state = visit.state
    visit.view = visit.view.without_play()  # or every move would draw this long list again
    given = {id_ for had in state.receipts.values() for id_ in had}.union(state.released)
    rows = state.remember("the list of handouts", None, lambda: list(rows_by_id(state).values()))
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
    saved, people = visit.state.handouts.get(id_), (*recipients(visit.state), FOR_GMS)
    if id_ and saved is None:
        raise HTTPException(404, "That handout has been removed. Look under Handouts.")
    record = saved.record if saved else HandoutRecord(name="")
    given: dict[str, Any] = {"do": "add_handout"}
    if saved:
        # A form leaves out a box that is empty, so these say what an empty one means.
        given = {"do": "edit_handout", "handout": record.name, "to": []}
        given |= dict.fromkeys(("after", "picture", "text", *_MORE), "")
    if saved and saved.for_gms:
        people = (*people[:-1], record.to[0])  # as it is spelt, so that its box is ticked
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
        record = replace(record, **{name: visit.text(name) for name in _MORE})
        if len(record.text) > 2 * MAX_HANDOUT:
            message = f"A handout can have {MAX_HANDOUT:,} characters: go back, and shorten it."
            raise HTTPException(413, message)
    ticked = set(map(fold, record.to))  # these come first, so that a long list does not hide them
    people = tuple(sorted(people, key=lambda name: fold(name) not in ticked))
    context = {"saved": saved and row_of(saved), "record": record, "people": people}
    context |= {"given": given, "expect": expect, "longest": MAX_HANDOUT}
    text, face = (for_players(visit.state, each) for each in (record.text, record.face))
    as_read = replace(record, name=record.shown, text=text, face=face)
    more = partial(formatted, visit, id_, as_read)
    return Page("handouts/editor.html", context, long=True, more=more)
