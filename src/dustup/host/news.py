"""News: the history that lies over a seat's pages until it is dismissed."""

from msgspec.structs import replace

from dustup.core.history import GMS, NEWS, Told
from dustup.engine.history import Query, Reader
from dustup.host.loaded_game import LoadedGame
from dustup.store import marks
from dustup.store.records import Seat

MOST = 20  # at a time; the rest follow when these are dismissed


def news_reader(reader: Reader) -> Reader:
    keys = (GMS,) if reader.keys is None else reader.keys - reader.revealed
    return replace(reader, keys=frozenset([NEWS + key for key in keys]))


def waiting(game: LoadedGame, seat: Seat, reader: Reader) -> list[Told]:
    """The oldest first."""
    mark = game.marks(seat).get(marks.NEWS, 0)
    query = Query(from_place=mark, standing=True, forward=True, limit=MOST)
    return game.engine.history.find(news_reader(reader), query)
