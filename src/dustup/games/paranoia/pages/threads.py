"""One page of a thread, and what each seat has yet to read."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import takewhile

from msgspec import Struct

from dustup.core.history import Told
from dustup.core.views import View
from dustup.games.paranoia.rules.views.types import GmView, PlayerView, PublicView, Thread
from dustup.store.records import Query, Reader
from dustup.store.transaction import Transaction
from dustup.web.story_entries import Chapter, StoryEntry, with_edits

PAGE = 40
MOST_UNREAD = 100
START = "start"  # in place of an entry's id: before the first
NEWS = Thread("news", "Announcements", "news", True)  # the history that belongs to no thread

_LEAD_IN = 3  # entries shown before one that a link points at
# Bookkeeping, such as one's own spends, is not worth a number on a tab.
_COUNTED = (
    *("post", "note", "edit", "declaration", "aside", "narration", "perception", "announcement"),
    *("result", "injury", "round", "scene", "clone", "reminder", "notice", "undo", "introduction"),
)


class Bookmark(Struct, frozen=True):
    """A seat's place in a thread, as entries' ids."""

    arrived: str = START  # the last that was read before this visit, so that the marker stays put
    read: str = START

    def __str__(self) -> str:
        return f"{self.arrived} {self.read}"


class ThreadPage(Struct, frozen=True):
    """A page of a thread."""

    story_entries: list[StoryEntry]
    older: bool
    newer: bool


def stored_as(thread: Thread) -> str:
    return "" if thread is NEWS else thread.id


def note_name(thread: Thread) -> str:
    return f"read {thread.id}"


def bookmark(notes: Mapping[str, str], thread: Thread) -> Bookmark:
    return Bookmark(*notes.get(note_name(thread), "").split())


def _following(entry: str) -> str:
    return "" if entry == START else entry


def thread_page(
    tx: Transaction,
    reader: Reader,
    thread: Thread,
    asked: Mapping[str, str],
    refs: tuple[str, ...] = (),
) -> ThreadPage:
    """The newest page, or the one `before`, `after` or `at` an entry. `refs` narrows it."""

    def find(limit: int, before: str = "", after: str = "") -> list[Told]:
        query = Query(
            thread=stored_as(thread),
            refs=refs,
            before=before,
            after=_following(after),
            forward=bool(after),
            limit=limit,
        )
        return tx.history(reader, query)

    before, after = asked.get("before", ""), asked.get("after", "")
    if at := asked.get("at"):
        lead_in = find(_LEAD_IN + 1, before=at)
        after = lead_in[0].id if len(lead_in) > _LEAD_IN else START
    if after and (found := find(PAGE + 1, after=after)):
        return ThreadPage(with_edits(tx, reader, found[:PAGE]), after != START, len(found) > PAGE)
    found = find(PAGE + 1, before=before)
    if before and not found:
        return thread_page(tx, reader, thread, {}, refs)
    return ThreadPage(with_edits(tx, reader, found[-PAGE:]), len(found) > PAGE, bool(before))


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


def _news(thread: Thread, last: str, seat: str, limit: int, refs: tuple[str, ...]) -> Query:
    """What others have said and done in a thread since `last`."""
    after, name = _following(last), stored_as(thread)
    return Query(name, _COUNTED, refs, not_by=seat, after=after, forward=True, limit=limit)


def unread(
    tx: Transaction,
    reader: Reader,
    thread: Thread,
    last: str,
    seat: str,
    refs: tuple[str, ...] = (),
) -> int:
    return tx.count(reader, _news(thread, last, seat, MOST_UNREAD, refs))


def first_unread(
    tx: Transaction,
    reader: Reader,
    thread: Thread,
    last: str,
    seat: str,
    refs: tuple[str, ...] = (),
) -> str:
    return next((told.id for told in tx.history(reader, _news(thread, last, seat, 1, refs))), "")


def read_to(
    tx: Transaction,
    reader: Reader,
    thread: Thread,
    page: ThreadPage,
    last: str,
    seat: str,
    refs: tuple[str, ...],
) -> str:
    """Where this page moves the bookmark, or "". It passes nothing unread outside `refs`."""
    if page.newer or not page.story_entries:
        return ""
    if not refs:
        return page.story_entries[-1].told.id
    news = tx.history(reader, _news(thread, last, seat, MOST_UNREAD, ()))
    seen = [told.id for told in takewhile(lambda told: told.ref in refs, news)]
    return seen[-1] if seen else ""
