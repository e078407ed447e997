"""Who plays on paper, so that a GM takes them their handouts. It is no step in the game."""

from collections.abc import Collection, Iterable, Mapping

from dustup.store.marks import Marks
from dustup.store.records import Seat
from dustup.store.transaction import Transaction

_NOTE = "paper players"


def on_paper(
    notes: Mapping[str, str], marks: Mapping[Seat, Marks], online: Collection[str]
) -> set[str]:
    """Their characters. Until a GM says, those who are offline and have never marked anything."""
    if (said := notes.get(_NOTE)) is not None:
        return set(said.split())
    return {seat.character for seat, theirs in marks.items() if not (theirs or seat.id in online)}


def set_on_paper(tx: Transaction, characters: Iterable[str]) -> None:
    tx.note(_NOTE, " ".join(characters) or "nobody", "")
