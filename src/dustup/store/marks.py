"""Read marks: how far each reader has got in each topic. They are no step in a game.

All that comes before a mark's position has been read. For news and threads a position is a place
in the history, and for a handout it is the game time at which the handout came.
"""

from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from dustup.store.database import insert
from dustup.store.records import Seat
from dustup.store.schema import marks
from dustup.store.store import Store
from dustup.store.transaction import Transaction

NEWS = "news"

Marks = Mapping[str, int]  # positions, by topic

_OF_READERS = sa.select(*marks.c["topic", "position"]).where(
    marks.c.game == sa.bindparam("game"), marks.c.reader.in_(sa.bindparam("readers"))
)


def thread_topic(thread: str) -> str:
    return f"thread {thread}"


def handout_topic(handout: str) -> str:
    return f"handout {handout}"


def _reader(seat: Seat, topic: str = "") -> str:
    """A new link keeps its player's marks. A new player starts afresh, apart from old news."""
    if not seat.character:
        return seat.id
    return seat.character if topic == NEWS else f"{seat.character} {seat.private_from}"


def of_seat(store: Store, seat: Seat) -> Marks:
    asked = {"game": seat.game, "readers": [_reader(seat), _reader(seat, NEWS)]}
    with store.database.read() as connection:
        return {row.topic: row.position for row in connection.execute(_OF_READERS, asked)}


def of_seats(store: Store, game: str, seats: Sequence[Seat]) -> dict[Seat, Marks]:
    """In one statement, and without their marks for news."""
    found: dict[str, dict[str, int]] = {_reader(seat): {} for seat in seats}
    with store.database.read() as connection:
        for row in connection.execute(sa.select(marks).where(marks.c.game == game)):
            found.get(row.reader, {})[row.topic] = row.position
    return {seat: found[_reader(seat)] for seat in seats}


def has_read_handout(theirs: Marks, handout: str, since: int) -> bool:
    """One that is taken back and comes anew is unread again."""
    return theirs.get(handout_topic(handout), 0) > since


def move(tx: Transaction, seat: Seat, positions: Marks) -> None:
    """A mark never goes back, so it does no harm if a browser's reports come late or twice."""
    for topic, position in positions.items():
        key = {"game": tx.game, "reader": _reader(seat, topic), "topic": topic}
        if position > (tx.connection.scalar(sa.select(marks.c.position).filter_by(**key)) or 0):
            tx.connection.execute(marks.delete().filter_by(**key))
            insert(tx.connection, marks, [key | {"position": position}])
