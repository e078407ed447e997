"""Undoing Publish gives the GM their narration back."""

from dustup.core.views import View
from dustup.games.paranoia.rules.views.types import GmView
from dustup.store.records import Query, Reader
from dustup.store.transaction import Transaction


def undone_narration(tx: Transaction, reader: Reader, view: View, scene_id: str) -> str:
    """The latest narration that was taken back in the round that waits to be published."""
    scenes = view.scenes if isinstance(view, GmView) else ()
    scene = next((each for each in scenes if each.id == scene_id), None)
    if not (scene and scene.round and scene.round.phase == "rolled"):
        return ""
    opening = f"Round {scene.round.number} opens"
    for told in reversed(tx.history(reader, Query(scene_id, ("narration", "round")))):
        if told.kind == "narration":
            return told.text if told.undone else ""
        if told.text.startswith(opening):
            break
    return ""
