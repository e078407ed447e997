"""What a player has to read."""

import asyncio
from itertools import takewhile
from typing import NamedTuple, cast

from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.codes import read_code
from dustup.core.handouts.library import Library
from dustup.core.handouts.records import HandoutRecord
from dustup.core.handouts.state import HandoutState
from dustup.core.handouts.system import WithHandouts
from dustup.prose.html import prose
from dustup.store import news
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.handouts import marks


class Listed(NamedTuple):
    id: str
    title: str
    unread: bool


def system_of(visit: SeatVisit) -> WithHandouts[HandoutState]:
    return cast(WithHandouts[HandoutState], visit.system)


async def pinned(visit: SeatVisit) -> dict[str, str]:
    """The titles of the seat's reference pages, by id."""

    def look(state: HandoutState) -> dict[str, str]:
        mine = system_of(visit).library(state, visit.seat.viewer).since
        records = ((id_, state.handouts[id_].record) for id_ in mine)
        return {id_: record.name for id_, record in records if record.pinned}

    return await visit.ask(look)


async def library(visit: SeatVisit) -> Page | Response:
    """With `sign`, it offers to read that code, or goes to the handout if that has been done."""
    code = read_code(visit.query.get("sign", ""))[:20]

    def look(state: HandoutState) -> tuple[Library, str | None]:
        return system_of(visit).library(state, visit.seat.viewer), state.handout_codes.get(code)

    mine, scanned = await visit.ask(look)
    if scanned in mine.since and not visit.streaming:
        return visit.redirect(f"library/{scanned}")
    unread = await visit.host.read(
        visit.seat.game, lambda tx: marks.unread(tx, visit.seat, mine.since)
    )
    rows = [Listed(id_, title, id_ in unread) for id_, title in zip(*mine, strict=True)]
    first = await pinned(visit)
    rows.sort(key=lambda row: (row.id not in first, -mine.since[row.id]))
    return Page("handouts/library.html", {"rows": rows, "unread": len(unread), "code": code})


async def handout(visit: SeatVisit) -> Page:
    id_, seat = visit.request.path_params["id"], visit.seat

    def look(state: HandoutState) -> tuple[HandoutRecord, int] | None:
        since = system_of(visit).library(state, seat.viewer).since.get(id_)
        return None if since is None else (state.handouts[id_].record, since)

    if (found := await visit.ask(look)) is None:
        raise HTTPException(404, "You have no such handout. Look in your library.")
    record, since = found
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


async def formatted(visit: SeatVisit, id_: str, record: HandoutRecord) -> dict[str, object]:
    find = visit.pictures.in_handout(id_)
    return {
        "title": record.name,
        "text": await asyncio.to_thread(prose, record.text, find, 1),
        "picture": record.picture and find(record.picture),
    }


async def secrets(visit: SeatVisit) -> Page:
    """A GM sees what the players will, so that they can check it before the end."""
    sheets = getattr(visit.view, "sheets", None)
    if sheets is None:
        sheets = await visit.ask(system_of(visit).open_sheets)
    find = visit.pictures.in_sheet()
    texts = await asyncio.to_thread(
        lambda: {text: prose(text, find) for each in sheets for text in (each.public, each.secret)}
    )
    return Page("handouts/secrets.html", {"sheets": sheets, "formatted": texts.get})
