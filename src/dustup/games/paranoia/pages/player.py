"""A player's pages besides the story and the sheet: what is new, the round, and how to play."""

from msgspec import Struct

from dustup.engine.history import Query, place_of
from dustup.games.paranoia.pages import scene_lists, unread
from dustup.games.paranoia.pages.sheet import own_ids
from dustup.games.paranoia.pages.story import signed, threads_of
from dustup.games.paranoia.pages.threads import PAGE, ThreadPage, stored_as
from dustup.games.paranoia.rules.views.player import house_rules
from dustup.games.paranoia.rules.views.types import Thread
from dustup.web.http import seen
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.story_entries import with_edits

MOST_THREADS = 8  # in one drawing of the feed


class Unread(Struct, frozen=True):
    """A thread, from the first entry that the reader has not seen."""

    thread: Thread
    page: ThreadPage


def _unread(visit: SeatVisit, thread: Thread) -> Unread:
    first = unread.entries(visit, thread, unread.mark(visit, thread), limit=1)[0]
    query = Query(stored_as(thread), from_place=place_of(first), forward=True, limit=PAGE + 1)
    found = visit.history(query)
    page = ThreadPage(with_edits(visit.history, found[:PAGE]), older=True, newer=len(found) > PAGE)
    unread.offer(visit, thread, page)
    return Unread(thread, page)


def feed(visit: SeatVisit) -> Page:
    """It has no stream, or each entry would leave the page as soon as it had been read."""
    threads = threads_of(visit)
    counts = unread.counts(visit, threads.values())
    calling = sorted((threads[id_] for id_ in counts), key=lambda thread: not thread.open)
    parts = [_unread(visit, thread) for thread in calling[:MOST_THREADS]]
    entries = [entry for part in parts for entry in part.page.story_entries]
    context = {
        "parts": parts,
        "more": len(calling) > MOST_THREADS or any(part.page.newer for part in parts),
        "ends": " ".join(seen.entry(part.page.story_entries[-1].told.id) for part in parts),
        "signed": signed(visit, *entries),
        "tab_counts": unread.on_tabs(visit, {}),
    }
    return Page("paranoia/feed.html", context, long=True)


def my_round(visit: SeatVisit) -> Page:
    return Page("paranoia/my_round.html", {"ids_by_name": own_ids(visit)})


def tab_counts(visit: SeatVisit) -> dict[str, int]:
    return unread.on_tabs(visit, scene_lists.unread_counts(visit, threads_of(visit)))


def how_to_play(visit: SeatVisit) -> Page:
    return Page("paranoia/how_to_play.html", {"rules": house_rules(visit.state)})
