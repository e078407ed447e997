"""The home page: a thread of the story, beside the player's round or the GM's worksheet."""

from typing import cast
from urllib.parse import urlencode

from msgspec.structs import replace
from starlette.exceptions import HTTPException

from dustup.engine.history import Query
from dustup.games.paranoia.pages import notes, scene_lists, threads, unread
from dustup.games.paranoia.pages.narration import undone_narration
from dustup.games.paranoia.pages.sheet import own_ids
from dustup.games.paranoia.pages.threads import NEWS, PAGE
from dustup.games.paranoia.rules.model.audience import NOTES, OOC
from dustup.games.paranoia.rules.views.posts import Signature, signatures
from dustup.games.paranoia.rules.views.types import GmView, PlayerView, Thread
from dustup.web.http import seen
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.handouts.library import pinned
from dustup.web.pages.search import documents_with
from dustup.web.story_entries import StoryEntry, as_worded, with_edits


def threads_of(visit: SeatVisit) -> dict[str, Thread]:
    view = cast(PlayerView | GmView, visit.view)
    return {thread.id: thread for thread in (*view.threads, NEWS)}


def _chosen(visit: SeatVisit, known: dict[str, Thread]) -> Thread:
    """A thread that the seat may not know of is treated as one that does not exist."""
    if asked := known.get(visit.query.get("thread", "")):
        return asked
    if isinstance(visit.view, PlayerView) and visit.view.scene:
        return known[visit.view.scene.id]
    scenes = [thread for thread in known.values() if thread.kind == "scene"]
    return next((scene for scene in scenes if scene.open), scenes[-1] if scenes else known[OOC])


def signed(visit: SeatVisit, *entries: StoryEntry | None) -> dict[str, Signature]:
    refs = {entry.told.ref for entry in entries if entry and entry.told.ref}
    return signatures(visit.state, visit.seat.character, refs)


def _quoted(visit: SeatVisit, thread: Thread) -> StoryEntry | None:
    found = visit.history(Query(threads.stored_as(thread), ids=(visit.query.get("quote", ""),)))
    return next(iter(with_edits(visit.history, found)), None)


def story(visit: SeatVisit) -> Page:
    known = threads_of(visit)
    thread = _chosen(visit, known)
    arrived, since = unread.on_arrival(visit, thread)
    talks = notes.conversations_of(visit) if thread.id == NOTES else []
    unanswered = notes.unanswered(visit)
    listed = notes.listed(visit, talks, {each.id for each in unanswered}, arrived) if talks else []
    shown = (each.conversation for each in listed)
    talk = next((each for each in shown if each.id == visit.query.get("with")), None)
    refs = tuple(talk.refs) if talk else ()
    page, quoted = threads.thread_page(visit, thread, visit.query, refs), _quoted(visit, thread)
    paged = any(visit.query.get(way) for way in ("before", "after", "at"))
    if isinstance(visit.view, PlayerView) and not (paged or talk):
        page = threads.from_recap(page, since, visit.query.get("first", ""))
    first = page.story_entries[0].told.id if page.story_entries else threads.START
    counts = scene_lists.unread_counts(visit, known, thread)
    first_unread = unread.entries(visit, thread, arrived, refs, limit=1)
    if visit.site.options.mail:
        visit.shown[seen.story(visit.view.history)] = ""
    on_phone = "Mobi" in visit.request.headers.get("user-agent", "")
    context = {
        # The template goes through the actions many times, and each scene has two of these.
        "view": replace(
            visit.view, actions=[a for a in visit.view.actions if a.do != "set_public"]
        ),
        "thread": thread,
        "thread_page": page,
        "talks": listed,
        "talk": talk,
        "unanswered": unanswered,
        "first_unread": first_unread[0].id if first_unread else "",
        "unread_elsewhere": unread.offer(visit, thread, page),
        "last_token": seen.entry(page.story_entries[-1].told.id) if page.story_entries else "",
        "stream_query": urlencode({"since": since, "first": first}),
        "quoted": quoted,
        "narration": undone_narration(visit, thread.id),
        "unread": counts,
        "tab_counts": unread.on_tabs(visit, counts),
        "tabs": scene_lists.tabs(known, thread, counts),
        "signed": signed(visit, quoted, *page.story_entries),
        "ids_by_name": own_ids(visit),
        "pinned": pinned(visit),
        # A phone has no room for it, so it is spared the bytes. The Round tab has it for everyone.
        "round_beside": not on_phone,
        "light": on_phone and isinstance(visit.view, PlayerView) and thread.id != NOTES,
    }
    return Page("paranoia/story.html", context, long=True)


def post(visit: SeatVisit) -> Page:
    """One post or note, with its earlier wordings and what can be done about it."""
    query = Query(
        kinds=("post", "note", "aside", "declaration", "narration"),
        refs=(visit.query.get("ref") or "none",),
    )
    if not (found := with_edits(visit.history, visit.history(query))):
        raise HTTPException(404, "There is no such post.")
    context = {"entry": found[-1], "signed": signed(visit, found[-1])}
    return Page("paranoia/post.html", {"threads": threads_of(visit), **context}, long=True)


def search(visit: SeatVisit) -> Page:
    words = visit.query.get("q", "").strip()[:200]
    query = Query(search=words, before=visit.query.get("before", ""), limit=PAGE + 1)
    found = as_worded(visit.history, visit.history(query) if words else [])
    hits = {"hits": found[::-1][:PAGE], "more": len(found) > PAGE, "signed": signed(visit, *found)}
    context = {
        "words": words,
        "threads": threads_of(visit),
        "documents": documents_with(visit, words),
        **hits,
    }
    return Page("paranoia/search.html", context, long=True)
