"""How much a seat has yet to read in each thread. Only threads that change are counted again."""

from collections.abc import Iterable, Mapping
from weakref import WeakKeyDictionary

from msgspec import Struct

from dustup.games.paranoia.pages import threads
from dustup.games.paranoia.rules.views.types import Thread
from dustup.host.game_queue import GameQueue
from dustup.store import history
from dustup.store.records import Reader
from dustup.store.transaction import Transaction
from dustup.web.http.visit import SeatVisit

_Counts = dict[str, tuple[str, int]]  # by thread: the bookmark, and how much follows it


class _Tally(Struct, frozen=True):
    reader: Reader
    restores: int
    head: int
    counts: _Counts


# By seat, for as long as the game is in memory. A tally is replaced whole: pages share it.
_TALLIES = WeakKeyDictionary[GameQueue, dict[str, _Tally]]()


def counts(
    tx: Transaction,
    reader: Reader,
    visit: SeatVisit,
    wanted: Iterable[Thread],
    noted: Mapping[str, str],
) -> dict[str, int]:
    """By thread, for those with anything unread. `noted` is the seat's notes."""
    seat, tallies = visit.seat.id, _TALLIES.setdefault(visit.queue, {})
    known, found = _still_true(tx, reader, tallies.get(seat)), {}
    for thread in wanted:
        name, mark = threads.stored_as(thread), noted.get(threads.note_name(thread), "")
        if name not in known or known[name][0] != mark:
            last = threads.bookmark(noted, thread).read
            known[name] = mark, threads.unread(tx, reader, thread, last, seat)
        if count := known[name][1]:
            found[thread.id] = count
    tallies[seat] = _Tally(reader, tx.record.restores, tx.record.head, known)
    return found


def _still_true(tx: Transaction, reader: Reader, old: _Tally | None) -> _Counts:
    head = tx.record.head
    if not old or (old.reader, old.restores) != (reader, tx.record.restores) or old.head > head:
        return {}
    changed = history.changed_threads(tx.connection, tx.game, old.head, head)
    if changed is None:
        return {}
    return {name: count for name, count in old.counts.items() if name not in changed}
