"""Who has read what, and who plays on paper. Neither is a step in the game, or in its log."""

from collections.abc import Collection, Iterable, Mapping

from dustup.store.records import Seat
from dustup.store.transaction import Transaction

_READ = "read:"
_PAPER = "paper players"


def _mark(seat: Seat, since: int) -> str:
    # So a handout is unread again for a new player, and if it is taken back and comes anew.
    return f"{seat.private_from}:{since}"


def unread(tx: Transaction, seat: Seat, library: Mapping[str, int]) -> set[str]:
    return _unread(tx.notes(seat.character), seat, library)


def unread_of_each(
    tx: Transaction, many: Iterable[tuple[Seat, Mapping[str, int]]]
) -> list[set[str]]:
    notes = tx.notes_by_seat(_READ)
    return [_unread(notes.get(seat.character, {}), seat, library) for seat, library in many]


def _unread(notes: Mapping[str, str], seat: Seat, library: Mapping[str, int]) -> set[str]:
    return {id_ for id_, since in library.items() if notes.get(_READ + id_) != _mark(seat, since)}


def mark_read(tx: Transaction, seat: Seat, handout: str, since: int) -> None:
    tx.note(_READ + handout, _mark(seat, since), seat.character)


def on_paper(tx: Transaction, seats: Iterable[Seat], online: Collection[str]) -> set[str]:
    """Their characters. Until a GM says, those who are offline and have never read a handout."""
    if (said := tx.notes("").get(_PAPER)) is not None:
        return set(said.split())
    readers = tx.notes_by_seat(_READ)
    return {s.character for s in seats if s.id not in online and s.character not in readers}


def set_on_paper(tx: Transaction, characters: Iterable[str]) -> None:
    tx.note(_PAPER, " ".join(characters) or "nobody", "")
