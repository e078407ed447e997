"""The list of a seat's conversations, and the questions that wait for the GM."""

from collections.abc import Iterable

from msgspec import Struct

from dustup.core.history import Told
from dustup.engine.history import Query
from dustup.games.paranoia.pages.unread import MOST_UNREAD
from dustup.games.paranoia.rules.model.audience import NOTES
from dustup.games.paranoia.rules.views.conversations import Conversation, conversations
from dustup.games.paranoia.rules.views.types import GmView, QuestionView
from dustup.web.http.visit import SeatVisit

_QUIET = 10
_LATEST = 200  # of a conversation's notes, among which the last that can be read is sought


class Listed(Struct, frozen=True):
    conversation: Conversation
    last: Told
    unread: int
    unanswered: bool


def conversations_of(visit: SeatVisit) -> list[Conversation]:
    return conversations(visit.state, visit.seat.character)


def unanswered(visit: SeatVisit) -> list[QuestionView]:
    """Stored games have the mark "needs no answer" in the store's notes, outside the log."""
    if not (isinstance(visit.view, GmView) and visit.view.questions):
        return []
    kept = visit.host.store.notes(visit.seat.game)
    marked = {ref for name, ref in kept.items() if name.startswith("answered ")}
    return [each for each in visit.view.questions if each.id not in marked]


def listed(
    visit: SeatVisit, talks: list[Conversation], waiting: set[str], read: int
) -> list[Listed]:
    """Those of which the reader may read something: the unanswered first, and then the latest."""
    news = Query(NOTES, ("note",), not_by=visit.seat.id, from_place=read, limit=None)
    unread = {told.ref for told in visit.history(news)}

    def notes(refs: Iterable[str], limit: int | None) -> list[Told]:
        return visit.history(Query(kinds=("note",), refs=tuple(refs), limit=limit))

    ends = notes((each.refs[-1] for each in talks), None) if talks else []
    found, by_ref = [], {told.ref: told for told in ends}
    for talk in talks:
        last = by_ref.get(talk.refs[-1])  # unless it is withdrawn, or an earlier player's
        if last := last or next(iter(notes(talk.refs[-_LATEST:], 1)), None):
            count = min(len(unread.intersection(talk.refs)), MOST_UNREAD)
            found.append(Listed(talk, last, count, not waiting.isdisjoint(talk.refs)))
    return sorted(found, key=lambda each: (not each.unanswered, -each.last.time))


def pressing(talks: list[Listed]) -> list[Listed]:
    """All that are unanswered or unread, and the latest few of the others."""
    quiet = [each.conversation.id for each in talks if not (each.unanswered or each.unread)]
    left_out = set(quiet[_QUIET:])
    return [each for each in talks if each.conversation.id not in left_out]
