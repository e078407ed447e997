"""Which scenes get a tab, and the pages that list them all."""

from collections.abc import Mapping, Sequence
from typing import cast

from msgspec import Struct
from starlette.responses import Response

from dustup.core.names import searchable
from dustup.games.paranoia.pages import threads, unread
from dustup.games.paranoia.rules.views.types import GmView, PlayerView, Thread
from dustup.store.records import Query, Reader
from dustup.store.transaction import Transaction
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit

UNREAD_TABS = 3  # for scenes that are over
FOLDED = 6  # scenes under "Earlier scenes"
PAGE = 20


class Tabs(Struct, frozen=True):
    shown: list[Thread]
    folded: list[Thread]  # the latest first
    unread: int  # entries, in all the scenes that have no tab


class SceneList(Struct, frozen=True):
    """One page of scenes, the latest first."""

    scenes: list[Thread]
    total: int  # before any narrowing
    words: str
    newer: str  # the scene with which the next page either way begins, or ""
    older: str


def tabs(known: Mapping[str, Thread], current: Thread, counts: Mapping[str, int]) -> Tabs:
    past = [each for each in known.values() if not each.open and each is not current][::-1]
    calling = [each for each in past if each.id in counts][:UNREAD_TABS]
    lifted = {current.id, *(each.id for each in calling)}
    shown = [each for each in known.values() if each.open or each.id in lifted]
    folded = [each for each in past[: FOLDED + UNREAD_TABS] if each.id not in lifted][:FOLDED]
    hidden = sum(counts.values()) - sum(counts.get(each.id, 0) for each in shown)
    return Tabs(shown, folded, hidden)


def _scenes(visit: SeatVisit) -> list[Thread]:
    view = cast(PlayerView | GmView, visit.view)
    return [each for each in reversed(view.threads) if each.kind == "scene"]


def scene_list(visit: SeatVisit, only: Sequence[Thread] | None = None) -> SceneList:
    """The query's `q` has words of a name, and its `from` is the first scene of the page."""
    every, words = _scenes(visit), visit.query.get("q", "").strip()[:200]
    found = every if only is None else list(only)
    for word in searchable(words).split()[:10]:
        found = [each for each in found if word in searchable(each.name)]
    first = visit.query.get("from")
    start = next((n for n, each in enumerate(found) if each.id == first), 0)
    newer = found[max(0, start - PAGE)].id if start else ""
    older = found[start + PAGE].id if start + PAGE < len(found) else ""
    return SceneList(found[start : start + PAGE], len(every), words, newer, older)


async def earlier(visit: SeatVisit) -> Page:
    scenes = _scenes(visit)
    counts = await visit.host.read_as(
        visit.seat,
        lambda tx, reader: unread.counts(tx, reader, visit, scenes, tx.notes(visit.seat.id)),
    )
    calling = [each for each in scenes if each.id in counts and not each.open]
    listed = scene_list(visit, calling if "unread" in visit.query else None)
    return Page("paranoia/earlier.html", {"listed": listed, "unread": counts, "calling": calling})


async def caught_up(visit: SeatVisit) -> Response:
    """Moves the bookmark of each scene that is over to its end."""
    seat, past = visit.seat, [each for each in _scenes(visit) if not each.open]

    def ends(tx: Transaction, reader: Reader) -> dict[str, str]:
        counts = unread.counts(tx, reader, visit, past, tx.notes(seat.id))
        return {
            threads.note_name(each): str(threads.Bookmark(last.id, last.id))
            for each in past
            if each.id in counts
            for last in tx.history(reader, Query(each.id, limit=1))
        }

    marks = await visit.host.read_as(seat, ends)

    def move(tx: Transaction) -> None:
        for name, mark in marks.items():
            tx.note(name, mark, seat.id)

    await visit.host.mark(seat.game, move)
    return visit.redirect("earlier")
