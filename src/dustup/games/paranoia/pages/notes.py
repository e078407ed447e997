"""The list of a seat's conversations, and which of them wait for the GM."""

import asyncio

from msgspec import Struct
from starlette.responses import Response

from dustup.core.history import Told
from dustup.games.paranoia.pages.threads import MOST_UNREAD, START
from dustup.games.paranoia.rules.model.audience import NOTES
from dustup.games.paranoia.rules.views.conversations import Conversation, conversations
from dustup.store.records import Query, Reader
from dustup.store.transaction import Transaction
from dustup.web.http.visit import SeatVisit

_LATEST = 200  # of a conversation's notes, among which its last and its unread ones are sought


class Listed(Struct, frozen=True):
    conversation: Conversation
    last: Told
    unread: int
    unanswered: bool


def _note_name(conversation: Conversation) -> str:
    return f"answered {conversation.id}"


async def conversations_of(visit: SeatVisit) -> list[Conversation]:
    return await visit.ask(lambda state: conversations(state, visit.seat.character))


def unanswered(tx: Transaction, talks: list[Conversation]) -> set[str]:
    """The ids of those that no GM has answered, or marked as needing no answer."""
    waiting = [each for each in talks if each.unanswered]
    marked = tx.notes("") if waiting else {}
    return {each.id for each in waiting if marked.get(_note_name(each)) != each.unanswered}


def listed(
    tx: Transaction, reader: Reader, talks: list[Conversation], read: str, seat: str
) -> list[Listed]:
    """Those of which the reader may read something: the unanswered first, and then the latest."""
    found, waiting, after = [], unanswered(tx, talks), "" if read == START else read
    for talk in talks:
        refs = tuple(talk.refs[-_LATEST:])
        for last in tx.history(reader, Query(kinds=("note",), refs=refs, limit=1)):
            news = Query(kinds=("note",), refs=refs, not_by=seat, after=after, limit=MOST_UNREAD)
            found.append(Listed(talk, last, tx.count(reader, news), talk.id in waiting))
    return sorted(found, key=lambda each: (not each.unanswered, -each.last.time))


async def answered(visit: SeatVisit) -> Response:
    """The form names the note that the GM saw, so that a later one still waits."""
    ref = visit.text("note")
    for talk in await conversations_of(visit):
        if talk.unanswered and talk.unanswered == ref:
            await asyncio.to_thread(visit.host.store.note, _note_name(talk), ref, visit.seat.game)
    return visit.redirect(thread=NOTES)
