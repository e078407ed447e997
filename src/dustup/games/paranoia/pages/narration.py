"""Undoing Publish gives the GM their narration back, unless they have withdrawn it."""

from dustup.engine.history import Query
from dustup.games.paranoia.rules.views.types import GmView
from dustup.web.http.visit import SeatVisit
from dustup.web.story_entries import with_edits


def undone_narration(visit: SeatVisit, scene_id: str) -> str:
    """The latest narration that was taken back in the round that waits to be published."""
    scenes = visit.view.scenes if isinstance(visit.view, GmView) else ()
    scene = next((each for each in scenes if each.id == scene_id), None)
    if not (scene and scene.round and scene.round.phase == "rolled"):
        return ""
    opening = f"Round {scene.round.number} opens"
    for told in reversed(visit.history(Query(scene_id, ("narration", "round")))):
        if told.kind == "narration":
            [entry] = with_edits(visit.history, [told])
            return told.text if told.undone and not entry.withdrawn else ""
        if told.text.startswith(opening):
            break
    return ""
