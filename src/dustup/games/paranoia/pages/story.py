"""The home page: a thread of the story, beside the player's round or the GM's worksheet."""

import asyncio
from typing import Any, cast

from msgspec.structs import replace
from starlette.exceptions import HTTPException

from dustup.games.paranoia.pages import notes, scene_lists, threads, unread
from dustup.games.paranoia.pages.narration import undone_narration
from dustup.games.paranoia.pages.sheet import own_ids
from dustup.games.paranoia.pages.threads import NEWS, PAGE, Bookmark
from dustup.games.paranoia.rules.model.audience import NOTES, OOC
from dustup.games.paranoia.rules.views.posts import Signature, signatures
from dustup.games.paranoia.rules.views.types import GmView, PlayerView, Thread
from dustup.notify import subscriptions
from dustup.store.records import Query, Reader
from dustup.store.transaction import Transaction
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.handouts.library import pinned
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


async def _signed(visit: SeatVisit, *entries: StoryEntry | None) -> dict[str, Signature]:
    refs = {entry.told.ref for entry in entries if entry and entry.told.ref}
    if not refs:
        return {}
    return await visit.ask(lambda state: signatures(state, visit.seat.character, refs))


async def story(visit: SeatVisit) -> Page:
    seat, store, known = visit.seat, visit.host.store, threads_of(visit)
    thread = _chosen(visit, known)
    noted = await asyncio.to_thread(store.notes, seat.game, seat.id)
    if subscriptions.MAIL in noted and not visit.readonly:
        await asyncio.to_thread(subscriptions.looked, visit.host.runtime.systems, store, seat)
    was = threads.bookmark(noted, thread)
    turning = any(name in visit.query for name in ("before", "after", "at", "quote"))
    arrived = was.arrived if visit.streaming or turning else was.read
    talks = await notes.conversations_of(visit) if thread.id == NOTES or not seat.character else []
    others = [each for each in known.values() if each is not thread]

    def gather(tx: Transaction, reader: Reader) -> dict[str, Any]:
        wanted = Query(threads.stored_as(thread), ids=(visit.query.get("quote", ""),))
        quoted = tx.history(reader, wanted) if "quote" in visit.query else []
        listed = notes.listed(tx, reader, talks, arrived, seat.id) if thread.id == NOTES else []
        shown = (each.conversation for each in listed)
        talk = next((each for each in shown if each.id == visit.query.get("with")), None)
        refs = tuple(talk.refs) if talk else ()
        page = threads.thread_page(tx, reader, thread, visit.query, refs)
        return {
            "talks": listed,
            "talk": talk,
            "unanswered": notes.unanswered(tx, talks),
            "read_to": threads.read_to(tx, reader, thread, page, was.read, seat.id, refs),
            "thread_page": page,
            "first_unread": threads.first_unread(tx, reader, thread, arrived, seat.id, refs),
            "quoted": next(iter(with_edits(tx, reader, quoted)), None),
            "narration": undone_narration(tx, reader, visit.view, thread.id),
            "unread": (counts := unread.counts(tx, reader, visit, others, noted)),
            "tabs": scene_lists.tabs(known, thread, counts),
        }

    found = await visit.host.read_as(visit.seat, gather)
    thread_page: threads.ThreadPage = found["thread_page"]
    now = Bookmark(arrived, found["read_to"])
    if now.read and now != was and not visit.readonly:
        name = threads.note_name(thread)
        await visit.host.mark(seat.game, lambda tx: tx.note(name, str(now), seat.id))
    found["signed"] = await _signed(visit, found["quoted"], *thread_page.story_entries)
    found["ids_by_name"] = await own_ids(visit)
    found["pinned"] = await pinned(visit)
    # The template goes through the actions many times, and these are two for every scene there was.
    view = replace(visit.view, actions=[a for a in visit.view.actions if a.do != "set_public"])
    return Page("paranoia/story.html", {"view": view, "thread": thread, **found}, long=True)


async def post(visit: SeatVisit) -> Page:
    """One post or note, with its earlier wordings and what can be done about it."""
    query = Query(
        kinds=("post", "note", "aside", "declaration"), refs=(visit.query.get("ref") or "none",)
    )
    found = await visit.host.read_as(
        visit.seat, lambda tx, reader: _story_entries(tx, reader, query)
    )
    if not found:
        raise HTTPException(404, "There is no such post.")
    context = {"entry": found[-1], "signed": await _signed(visit, found[-1])}
    return Page("paranoia/post.html", {"threads": threads_of(visit), **context}, long=True)


async def search(visit: SeatVisit) -> Page:
    words = visit.query.get("q", "").strip()[:200]
    query = Query(search=words, before=visit.query.get("before", ""), limit=PAGE + 1)
    told = await visit.history(query) if words else []
    found = await visit.host.read_as(visit.seat, lambda tx, reader: as_worded(tx, reader, told))
    signed = await _signed(visit, *found)
    hits = {"hits": found[::-1][:PAGE], "more": len(found) > PAGE, "signed": signed}
    context = {"words": words, "threads": threads_of(visit), **hits}
    return Page("paranoia/search.html", context, long=True)


def _story_entries(tx: Transaction, reader: Reader, query: Query) -> list[StoryEntry]:
    return with_edits(tx, reader, tx.history(reader, query))
