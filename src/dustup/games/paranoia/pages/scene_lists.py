"""Which scenes get a tab, and the pages that list them all."""

from collections.abc import Mapping, Sequence
from typing import cast

from msgspec import Struct
from starlette.responses import Response

from dustup.core.search import folded, terms
from dustup.games.paranoia.pages import unread
from dustup.games.paranoia.pages.threads import NEWS
from dustup.games.paranoia.rules.views.types import GmView, PlayerView, Thread
from dustup.web.http import seen
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit

FOLDED = 6  # scenes under "More"
PAGE = 20


class Tabs(Struct, frozen=True):
    shown: list[Thread]
    folded: list[Thread]  # the announcements, and then the latest scenes that are over
    unread: int  # entries, in all the threads that have no tab


class SceneList(Struct, frozen=True):
    """One page of scenes, the latest first."""

    scenes: list[Thread]
    total: int  # before any narrowing
    words: str
    newer: str  # the scene with which the next page either way begins, or ""
    older: str


def unread_counts(
    visit: SeatVisit, known: Mapping[str, Thread], current: Thread | None = None
) -> dict[str, int]:
    """As many as the tabs need: they sum up a long backlog as "99+", wherever it ends."""
    others = [each for each in known.values() if each is not current]
    behind: dict[str, int] = {}
    for number, scene in enumerate(each for each in reversed(others) if not each.open):
        if number >= FOLDED and sum(behind.values()) >= unread.MOST_UNREAD:
            break
        behind |= unread.counts(visit, [scene])
    return unread.counts(visit, (each for each in others if each.open)) | behind


def tabs(known: Mapping[str, Thread], current: Thread, counts: Mapping[str, int]) -> Tabs:
    """Only the threads that people write in get one, so that they fit across a phone."""
    shown = [each for each in known.values() if each.open and each is not NEWS]
    if current.kind == "scene" and all(each.kind != "scene" for each in shown):
        shown.insert(0, current)
    past = [each for each in known.values() if not each.open and each not in shown]
    hidden = sum(counts.values()) - sum(counts.get(each.id, 0) for each in shown)
    return Tabs(shown, [NEWS, *past[::-1][:FOLDED]], hidden)


def _scenes(visit: SeatVisit) -> list[Thread]:
    view = cast(PlayerView | GmView, visit.view)
    return [each for each in reversed(view.threads) if each.kind == "scene"]


def scene_list(visit: SeatVisit, only: Sequence[Thread] | None = None) -> SceneList:
    """The query's `q` has words of a name, and its `from` is the first scene of the page."""
    every, words = _scenes(visit), visit.query.get("q", "").strip()[:200]
    found = every if only is None else list(only)
    for word in terms(words):
        found = [each for each in found if word in folded(each.name)]
    first = visit.query.get("from")
    start = next((n for n, each in enumerate(found) if each.id == first), 0)
    newer = found[max(0, start - PAGE)].id if start else ""
    older = found[start + PAGE].id if start + PAGE < len(found) else ""
    return SceneList(found[start : start + PAGE], len(every), words, newer, older)


def earlier(visit: SeatVisit) -> Page:
    scenes = _scenes(visit)
    counts = unread.counts(visit, scenes)
    calling = [each for each in scenes if each.id in counts and not each.open]
    listed = scene_list(visit, calling if "unread" in visit.query else None)
    return Page("paranoia/earlier.html", {"listed": listed, "unread": counts, "calling": calling})


async def caught_up(visit: SeatVisit) -> Response:
    """Marks each scene that is over as read."""
    past = [each for each in _scenes(visit) if not each.open]
    await seen.record(visit, await visit.read(lambda visit: unread.ends(visit, past)))
    return visit.redirect("earlier")
