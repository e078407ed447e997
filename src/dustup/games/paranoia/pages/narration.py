"""Undoing Publish gives the GM their narration back."""

from dustup.engine.history import Query
from dustup.games.paranoia.rules.views.types import GmView
from dustup.web.http.visit import SeatVisit


def undone_narration(visit: SeatVisit, scene_id: str) -> str:
    """The latest narration that was taken back in the round that waits to be published."""
    scenes = visit.view.scenes if isinstance(visit.view, GmView) else ()
    scene = next((each for each in scenes if each.id == scene_id), None)
    if not (scene and scene.round and scene.round.phase == "rolled"):
        return ""
    opening = f"Round {scene.round.number} opens"
    for told in reversed(visit.history(Query(scene_id, ("narration", "round")))):
        if told.kind == "narration":
            return told.text if told.undone else ""
        if told.text.startswith(opening):
            break
    return ""
