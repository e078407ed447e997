"""What a seat has yet to read in each thread, and how far a page can take its mark."""

from collections.abc import Iterable, Mapping, Sequence

from dustup.engine.history import Item, Query
from dustup.games.paranoia.pages.threads import START, ThreadPage, stored_as
from dustup.games.paranoia.rules.views.types import Thread
from dustup.store.marks import thread_topic
from dustup.web.http import seen
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.handouts.library import unread_count

MOST_UNREAD = 100

# Bookkeeping, such as one's own spends, is not worth a number on a tab.
_COUNTED = (
    *("post", "note", "edit", "declaration", "aside", "narration", "perception", "announcement"),
    *("result", "injury", "round", "scene", "clone", "reminder", "notice", "undo", "introduction"),
)


def mark(visit: SeatVisit, thread: Thread) -> int:
    return visit.game.marks(visit.seat).get(thread_topic(stored_as(thread)), 0)


def entries(
    visit: SeatVisit,
    thread: Thread,
    place: int,
    refs: tuple[str, ...] = (),
    limit: int = MOST_UNREAD,
) -> list[Item]:
    """What others have said and done in a thread, from this place on."""
    name, seat = stored_as(thread), visit.seat.id
    query = Query(name, _COUNTED, refs, not_by=seat, from_place=place, forward=True, limit=limit)
    return visit.game.engine.history.select(visit.reader, query)


def counts(visit: SeatVisit, threads: Iterable[Thread]) -> dict[str, int]:
    """By thread, for those with anything unread."""
    found = {each.id: len(entries(visit, each, mark(visit, each))) for each in threads}
    return {thread: count for thread, count in found.items() if count}


def on_tabs(visit: SeatVisit, by_thread: Mapping[str, int]) -> dict[str, int]:
    """The numbers on a player's tab bar."""
    if not visit.seat.character:
        return {}
    return {"new": sum(by_thread.values()), "library": unread_count(visit)}


def on_arrival(visit: SeatVisit, thread: Thread) -> tuple[int, str]:
    """The mark as it was when the page was opened, and the `since` that says so to its stream.

    The line above what is new goes by this, so it stays put while the real mark moves on.
    """
    history, since = visit.game.engine.history, visit.query.get("since")
    if since:
        return next(iter(history.places(visit.reader, since)), -1) + 1, since
    place = mark(visit, thread)
    last = history.select(visit.reader, Query(stored_as(thread), until_place=place, limit=1))
    return place, last[0].id if last else START


def offer(visit: SeatVisit, thread: Thread, page: ThreadPage) -> bool:
    """Let the browser report this page's unread entries. Gives whether any must wait.

    A mark covers all that comes before it, so it may not pass an entry that is not on the page.
    """
    on_page = {entry.told.id for entry in page.story_entries}
    for item in entries(visit, thread, mark(visit, thread)):
        if item.id not in on_page:
            return True
        visit.shown[seen.entry(item.id)] = f"e-{item.id}"
    return False


def ends(visit: SeatVisit, threads: Sequence[Thread]) -> list[str]:
    """The tokens that mark each of these threads as read to its end."""
    unread = counts(visit, threads)
    latest = (Query(stored_as(each), limit=1) for each in threads if each.id in unread)
    return [seen.entry(told.id) for query in latest for told in visit.history(query)]
