"""One page of a thread."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct

from dustup.core.history import Told
from dustup.core.views import View
from dustup.engine.history import Query
from dustup.games.paranoia.rules.views.types import GmView, PlayerView, PublicView, Thread
from dustup.web.http.visit import SeatVisit
from dustup.web.story_entries import Chapter, StoryEntry, with_edits

PAGE = 40
RECAP = 6  # entries that a player has already read, on the page that they open first
START = "start"  # in place of an entry's id: before the first
NEWS = Thread("news", "Announcements", "news", True)  # the history that belongs to no thread

_LEAD_IN = 3  # entries shown before one that a link points at


class ThreadPage(Struct, frozen=True):
    """A page of a thread."""

    story_entries: list[StoryEntry]
    older: bool
    newer: bool


def stored_as(thread: Thread) -> str:
    return "" if thread is NEWS else thread.id


def thread_page(
    visit: SeatVisit, thread: Thread, asked: Mapping[str, str], refs: tuple[str, ...] = ()
) -> ThreadPage:
    """The newest page, or the one `before`, `after` or `at` an entry. `refs` narrows it."""

    def find(limit: int, before: str = "", after: str = "") -> list[Told]:
        query = Query(
            thread=stored_as(thread),
            refs=refs,
            before=before,
            after="" if after == START else after,
            forward=bool(after),
            limit=limit,
        )
        return visit.history(query)

    before, after = asked.get("before", ""), asked.get("after", "")
    if at := asked.get("at"):
        lead_in = find(_LEAD_IN + 1, before=at)
        after = lead_in[0].id if len(lead_in) > _LEAD_IN else START
    if after and (found := find(PAGE + 1, after=after)):
        return ThreadPage(
            with_edits(visit.history, found[:PAGE]), after != START, len(found) > PAGE
        )
    found = find(PAGE + 1, before=before)
    if before and not found:
        return thread_page(visit, thread, {}, refs)
    return ThreadPage(with_edits(visit.history, found[-PAGE:]), len(found) > PAGE, bool(before))


def from_recap(page: ThreadPage, last_read: str, first: str = "") -> ThreadPage:
    """The newest page, without what was read long ago.

    An open page says which entry it had `first`, so that it only grows while it is being read.
    """
    ids = [entry.told.id for entry in page.story_entries]
    if first:
        start = ids.index(first) if first in ids else 0
    elif last_read in ids:
        start = ids.index(last_read) + 1 - RECAP
    else:  # a backlog that overflows the page is read from its first unread entry instead
        start = len(ids) - RECAP if page.older else 0
    return ThreadPage(page.story_entries[start:], True, False) if start > 0 else page


def chapters(view: View, entries: list[StoryEntry]) -> list[Chapter]:
    """An archive has a chapter for each thread, with the scenes first, in the order they began."""
    assert isinstance(view, PublicView | PlayerView | GmView)
    by_thread: defaultdict[str, list[StoryEntry]] = defaultdict(list)
    for entry in entries:
        by_thread[entry.told.thread].append(entry)
    began = {thread: number for number, thread in enumerate(by_thread)}
    scenes = [thread for thread in view.threads if thread.kind == "scene"]
    threads = sorted(scenes, key=lambda scene: began.get(scene.id, 0))
    threads += [thread for thread in view.threads if thread.kind != "scene"]
    found = [Chapter(thread.name, by_thread.pop(thread.id, [])) for thread in threads]
    if not isinstance(view, PublicView):
        found.append(Chapter("Announcements", by_thread.pop("", [])))
        found += [Chapter("A scene that was taken back", rest) for rest in by_thread.values()]
    return [chapter for chapter in found if chapter.story_entries]
