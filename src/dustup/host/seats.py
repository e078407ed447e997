"""Handing out and taking back seats, and what each may read."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.roles import Role
from dustup.core.stages.rules import revealed_readers
from dustup.engine.game import Engine
from dustup.engine.history import Query, Reader
from dustup.engine.log import Row
from dustup.store.copies.access import new_seat, with_new_link
from dustup.store.records import Seat
from dustup.store.transaction import Transaction


class Unseated(Exception):
    """The seat was revoked, or its character is no longer in the game."""


def has_left(engine: Engine, seat: Seat) -> bool:
    """Whether the seat's character is gone, as when their arrival was undone."""
    return bool(seat.character) and engine.system.playing(engine.state, seat.character) is None


def reader_for(engine: Engine, seat: Seat) -> Reader:
    revealed = revealed_readers(engine.state) - {seat.character}
    return Reader(engine.readers(seat.viewer), seat.private_from, seat.shared, revealed)


def seated_readers(engine: Engine, seats: Mapping[str, Seat]) -> Callable[[str], Reader | None]:
    """Gives what the seat with an id may read, or None if nobody sits there any more."""

    def reader(id_: str) -> Reader | None:
        seat = seats.get(id_)
        return (
            reader_for(engine, seat)
            if seat and not (seat.revoked or has_left(engine, seat))
            else None
        )

    return reader


def first_seats(engine: Engine, game: str) -> list[Seat]:
    staff = [new_seat(game, n, each.role, each.name) for n, each in enumerate(engine.system.staff)]
    return staff + seats_wanted(engine, game, staff)


def add_seats(tx: Transaction, engine: Engine, rows: Sequence[Row[Event]]) -> None:
    """Follow any change that these new rows have made to the cast."""
    cast = engine.system.cast_table + "/"
    if any(row.voids or any(key.startswith(cast) for key in row.writes) for row in rows):
        tx.keep_seats(seats_wanted(engine, tx.game, tx.seats()))


def seats_wanted(engine: Engine, game: str, seats: Sequence[Seat]) -> list[Seat]:
    """New seats for characters who never had one, and the seats of those who were renamed."""
    latest = {seat.character: seat for seat in seats}
    wanted: list[Seat] = []
    for member in engine.system.cast(engine.state):
        seat = latest.get(member.id)
        if seat is None and member.seated:
            number = max(each.number for each in seats) + 1 + len(wanted)
            wanted.append(new_seat(game, number, Role.PLAYER, member.name, member.id))
        elif seat and seat.name != member.name:
            wanted.append(replace(seat, name=member.name))
    return wanted


def add_staff(tx: Transaction, role: Role, name: str) -> Seat:
    seat = new_seat(tx.game, _next_number(tx), role, name)
    tx.keep_seats([seat])
    return seat


def revoke(tx: Transaction, seat: Seat) -> None:
    tx.keep_seats([replace(seat, revoked=True)])


def hand_over(tx: Transaction, engine: Engine, seat: Seat, *, with_private: bool) -> Seat:
    """A new seat in place of this one, whose link, code and open pages stop working."""
    heir = with_new_link(seat, _next_number(tx))
    if not with_private:
        heir = replace(heir, private_from=engine.progress.head + 1, shared=())
    for each in newcomers(engine, [heir]):
        engine.hand_over(each.character, each.private_from)
    tx.keep_seats([replace(seat, revoked=True), heir])
    return heir


def share(tx: Transaction, engine: Engine, seat: Seat, entries: Sequence[str]) -> None:
    """Choose which of an earlier player's private entries this seat can read, in any wording."""
    ids = tuple(each for each in entries if each.isalnum())
    theirs = Reader(frozenset([seat.character]))
    ticked = engine.history.find(theirs, Query(ids=ids, limit=None)) if ids else []
    refs = tuple({told.ref for told in ticked if told.ref})
    wordings = engine.history.find(theirs, Query(refs=refs, limit=None)) if refs else []
    shared = dict.fromkeys([*ids, *(told.id for told in wordings)])
    tx.keep_seats([replace(seat, shared=tuple(shared))])


def newcomers(engine: Engine, seats: Iterable[Seat]) -> list[Seat]:
    """The seats of new players of whom the rules have yet to be told."""
    told = engine.progress.reseated
    heirs = (seat for seat in seats if seat.private_from and seat.character and not seat.revoked)
    return [seat for seat in heirs if seat.private_from != told.get(seat.character)]


def _next_number(tx: Transaction) -> int:
    return max(seat.number for seat in tx.seats()) + 1
