"""Undoing Publish gives the GM their narration back, unless they have withdrawn it."""

from msgspec import Struct

from dustup.core.history import Told
from dustup.engine.history import Query
from dustup.games.paranoia.rules.history.results import GM_VOICE
from dustup.games.paranoia.rules.views.types import GmView
from dustup.web.http.visit import SeatVisit
from dustup.web.story_entries import with_edits


class Narration(Struct, frozen=True):
    text: str = ""
    voice: str = ""
    asides: tuple[Told, ...] = ()


def undone_narration(visit: SeatVisit, scene_id: str) -> Narration:
    """The latest narration that was taken back in the round that waits to be published."""
    scenes = visit.view.scenes if isinstance(visit.view, GmView) else ()
    scene = next((each for each in scenes if each.id == scene_id), None)
    if not (scene and scene.round and scene.round.phase == "rolled"):
        return Narration()
    opening = f"Round {scene.round.number} opens"
    for told in reversed(visit.history(Query(scene_id, ("narration", "round")))):
        if told.kind == "narration":
            return _given_back(visit, told) if told.undone else Narration()
        if told.text.startswith(opening):
            break
    return Narration()


def _given_back(visit: SeatVisit, told: Told) -> Narration:
    later = visit.history(Query(kinds=("aside", "note"), after=told.id, limit=None))
    entry, *asides = with_edits(visit.history, [told, *(t for t in later if t.row == told.row)])
    if entry.withdrawn:
        return Narration()
    kept = tuple(each.told for each in asides if not each.withdrawn)
    return Narration(told.text, "" if told.author == GM_VOICE else told.author, kept)
