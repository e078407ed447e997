"""Who has a page open, and when the others last had one. It is no step in the game."""

from contextlib import suppress
from typing import NamedTuple

from dustup.host.watches import PRESENCE
from dustup.store import StoreDown
from dustup.store.records import Seat
from dustup.web.http.visit import SeatVisit, Visit

_NOTE = "signed in "


class Presence(NamedTuple):
    seat: Seat
    here: bool
    last_seen: int | None  # the time of day


async def note_sign_in(visit: Visit, seat: Seat) -> None:
    """Pages write nothing, so after a restart this is all that says who has come."""
    if seat.character:
        now = str(visit.host.runtime.clock())
        with suppress(StoreDown):  # a full disk must not keep a player from their sheet
            await visit.host.queue(seat.game).change(
                lambda _, tx: tx.note(_NOTE + seat.id, now, "")
            )


def players_present(visit: SeatVisit) -> dict[str, Presence]:
    """By character, within `read`. The page's stream then follows their comings and goings."""
    game, here, found = visit.game, set(visit.queue.online()), {}
    game.engine.state.trace.reads.add(PRESENCE)
    notes = game.store.notes(game.id)
    for seat in game.seats.values():
        if seat.character and not seat.revoked:
            last = visit.queue.last_seen.get(seat.id) or int(notes.get(_NOTE + seat.id, 0))
            found[seat.character] = Presence(seat, seat.id in here, last or None)
    return found
