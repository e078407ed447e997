"""The seats that a browser was signed in to, and that have since been revoked."""

from collections.abc import Iterable, Mapping, Sequence

from dustup.store.records import Seat


def fates(
    games: Iterable[Mapping[str, Seat]], ids: Sequence[str], present: Seat | None
) -> dict[str, str]:
    """What to do with each one's drafts: "drop" them, or "adopt" them for the present seat.

    One whose player has only been given a new link is left out until they have used it.
    """
    found = {}
    for seats in games:
        for old in (seats[each] for each in ids if each in seats and seats[each].revoked):
            if present and _same_person(old, present):
                found[old.id] = "adopt"
            elif not any(_same_person(old, each) for each in list(seats.values())):
                found[old.id] = "drop"
    return found


def _same_person(old: Seat, new: Seat) -> bool:
    if new.revoked or (old.game, old.role, old.character) != (new.game, new.role, new.character):
        return False
    return old.private_from == new.private_from if old.character else old.name == new.name
