"""What a player has to read."""

import asyncio
from itertools import takewhile
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.base.state import BaseState
from dustup.core.base.views import open_sheets
from dustup.core.codes import read_code
from dustup.core.handouts import views
from dustup.core.handouts.model import HandoutRecord
from dustup.prose.html import prose
from dustup.store import news
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.handouts import marks


class Listed(NamedTuple):
    id: str
    title: str
    unread: bool


async def pinned(visit: SeatVisit) -> dict[str, str]:
    """The titles of the seat's reference pages, by id."""
    shelf = await visit.ask(lambda state: views.shelf(visit.system, state, visit.seat.viewer))
    return {each.id: each.title for each in shelf if each.pinned}


async def library(visit: SeatVisit) -> Page | Response:
    """With `sign`, it offers to read that code, or goes to the handout if that has been done."""
    code, system, viewer = (
        read_code(visit.query.get("sign", ""))[:20],
        visit.system,
        visit.seat.viewer,
    )

    def look(state: BaseState) -> tuple[list[views.Shelved], str | None]:
        return views.shelf(system, state, viewer), views.with_code(system, state, viewer, code)

    shelf, scanned = await visit.ask(look)
    if scanned and not visit.streaming:
        return visit.redirect(f"library/{scanned}")
    since = {each.id: each.since for each in shelf}
    unread = await visit.host.read(visit.seat.game, lambda tx: marks.unread(tx, visit.seat, since))
    shelf.sort(key=lambda each: (not each.pinned, -each.since))
    rows = [Listed(each.id, each.title, each.id in unread) for each in shelf]
    return Page("handouts/library.html", {"rows": rows, "unread": len(unread), "code": code})


async def handout(visit: SeatVisit) -> Page:
    id_, seat = visit.request.path_params["id"], visit.seat
    found = await visit.ask(lambda state: views.opened(visit.system, state, seat.viewer, id_))
    if found is None:
        raise HTTPException(404, "You have no such handout. Look in your library.")
    since, record = found[0].since, found[1]
    if seat.character and not visit.readonly and visit.request.method == "GET":
        if await visit.host.read(seat.game, lambda tx: marks.unread(tx, seat, {id_: since})):
            await visit.host.mark(seat.game, lambda tx: marks.mark_read(tx, seat, id_, since))
        await _dismiss_its_news(visit, id_)
    return Page("handouts/handout.html", {"id": id_} | await formatted(visit, id_, record))


async def _dismiss_its_news(visit: SeatVisit, id_: str) -> None:
    """So that "Read it" does not lie over the page. News goes oldest first, so some can stay."""
    own = list(takewhile(lambda told: told.data.get("link") == f"library/{id_}", visit.news))
    if own:
        await visit.host.mark(visit.seat.game, lambda tx: news.dismiss(tx, visit.seat, own[-1].id))
        await visit.look()


async def formatted(
    visit: SeatVisit, id_: str, record: HandoutRecord | views.HandoutText
) -> dict[str, object]:
    find = visit.pictures.in_handout(id_)
    return {
        "title": record.title,
        "text": await asyncio.to_thread(prose, record.text, find, 1),
        "picture": record.picture and find(record.picture),
    }


async def secrets(visit: SeatVisit) -> Page:
    """A GM sees what the players will, so that they can check it before the end."""
    sheets = getattr(visit.view, "sheets", None)
    if sheets is None:
        sheets = await visit.ask(lambda state: open_sheets(visit.system, state))
    find = visit.pictures.in_sheet()
    texts = await asyncio.to_thread(
        lambda: {text: prose(text, find) for each in sheets for text in (each.public, each.secret)}
    )
    return Page("handouts/secrets.html", {"sheets": sheets, "formatted": texts.get})
