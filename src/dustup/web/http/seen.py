"""What a browser has shown its reader. Only this moves a read mark: drawing a page never does.

A page offers a token for each thing that counts as read once it is shown. The script posts the
token when that thing comes into sight. With scripts off, the page's links carry the tokens.
"""

from collections.abc import Iterator, Sequence

from dustup.core.base.state import BaseState
from dustup.core.handouts.views import library_of
from dustup.core.history import Told
from dustup.engine.history import Query, place_of
from dustup.host.loaded_game import LoadedGame
from dustup.host.news import news_reader
from dustup.notify import subscriptions
from dustup.store import marks
from dustup.store.records import Seat
from dustup.store.transaction import Transaction
from dustup.web.http.visit import SeatVisit

_MOST_TOKENS = 1_000


def entry(id_: str) -> str:
    """Its thread has been read up to this entry."""
    return f"entry.{id_}"


def news(id_: str) -> str:
    """News is dismissed up to this entry, so that what came meanwhile stays."""
    return f"news.{id_}"


def handout(reading: str, since: int) -> str:
    return f"handout.{reading}.{since}"


def story(latest: Sequence[Told]) -> str:
    """The game has been seen up to the last of these entries, so mail about them is needless."""
    return f"story.{latest[-1].id if latest else ''}"


async def record(visit: SeatVisit, tokens: Sequence[str]) -> None:
    await visit.queue.look(lambda game: record_in(game, visit.seat.id, tokens[:_MOST_TOKENS]))


def record_in(game: LoadedGame, seat_id: str, tokens: Sequence[str]) -> None:
    """A token for something that the seat may not read does nothing."""
    seat = game.seat(seat_id)
    known, once = game.marks(seat), game.engine.system.mailed_once
    ahead = sorted(each for token in tokens for each in _positions(game, seat, token))
    positions = {topic: at for topic, at in ahead if at > known.get(topic, 0)}
    latest = next((token[6:] for token in tokens if token.startswith("story.")), None)
    if latest is not None:
        with game.store.read(game.id) as tx:
            latest = latest if subscriptions.waits_for_a_look(tx, seat.id, once) else None

    def write(tx: Transaction) -> None:
        marks.move(tx, seat, positions)
        if latest is not None:
            missed = _notices_after(game, seat, latest)
            subscriptions.looked(tx, seat.id, once, missed, game.runtime.clock())

    if positions or latest is not None:
        game.commit(write)
        game.reread_marks(seat)


def _positions(game: LoadedGame, seat: Seat, token: str) -> Iterator[tuple[str, int]]:
    engine, reader = game.engine, game.reader(seat.id)
    match token.split("."):
        case ["entry", id_]:
            for item in engine.history.select(reader, Query(ids=(id_,))):
                yield marks.thread_topic(item.entry.thread), place_of(item) + 1
        case ["news", id_]:
            for place in engine.history.places(news_reader(reader), id_):
                yield marks.NEWS, place + 1
        case ["handout", reading, since] if isinstance(engine.state, BaseState):
            id_ = reading.partition("-")[0]
            now = library_of(engine.system, engine.state, seat.viewer).since.get(id_)
            is_theirs = seat.character and now is not None and str(now) == since
            if is_theirs and reading == engine.state.handouts[id_].reading:
                yield marks.handout_topic(reading), int(since) + 1


def _notices_after(game: LoadedGame, seat: Seat, latest: str) -> set[str]:
    later = Query(after=latest, not_by=seat.id, limit=None)
    return {item.entry.notice for item in game.engine.history.select(game.reader(seat.id), later)}
