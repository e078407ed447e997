"""The news that a seat has yet to dismiss. How far it has read is kept outside the log."""

from functools import lru_cache

import sqlalchemy as sa
from msgspec.structs import replace

from dustup.core.history import GMS, NEWS, Told
from dustup.store.records import Query, Reader, Seat
from dustup.store.schema import history, notes
from dustup.store.transaction import Transaction

MOST = 20  # at a time; the rest follow when these are dismissed
_NOTE = "news_from"
_MARK = sa.select(notes.c.value).where(
    notes.c.game == sa.bindparam("game"),
    notes.c.seat == sa.bindparam("seat"),
    notes.c.name == _NOTE,
)


@lru_cache(maxsize=1024)
def keys_of(reader: Reader) -> frozenset[str]:
    keys = (GMS,) if reader.keys is None else reader.keys - reader.revealed
    return frozenset([NEWS + key for key in keys])


def waiting(tx: Transaction, seat: Seat, reader: Reader, head: int | None = None) -> list[Told]:
    """The oldest first."""
    query = Query(from_place=_mark(tx, seat), standing=True, forward=True, limit=MOST)
    return tx.history(replace(reader, keys=keys_of(reader)), query, head)


def dismiss(tx: Transaction, seat: Seat, through: str) -> None:
    """Up to the entry with this id, so that what came while the tap was on its way stays."""
    later = history.c.game == tx.game, history.c.place >= _mark(tx, seat)
    select = sa.select(sa.func.min(history.c.place + 0)).where(*later, history.c.id == through)
    if (place := tx.connection.scalar(select)) is not None:
        key = _owner(seat) | {"name": _NOTE}
        tx.connection.execute(notes.delete().filter_by(**key))
        tx.connection.execute(notes.insert().values(**key, value=str(place + 1)))


def _owner(seat: Seat) -> dict[str, str]:
    # A player's mark is their character's, so that a new link does not bring old news back.
    return {"game": seat.game, "seat": seat.character or seat.id}


def _mark(tx: Transaction, seat: Seat) -> int:
    return int(tx.connection.scalar(_MARK, _owner(seat)) or 0)
