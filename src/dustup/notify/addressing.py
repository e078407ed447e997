"""Who is told of new history. The notices join the commit that causes them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from dustup.core.history import Entry
from dustup.engine.history import Item, Reader
from dustup.engine.recorder import Recorder
from dustup.notify.subscriptions import CHANNEL, TIME_TO_LOOK, subscriptions
from dustup.store import outbox
from dustup.store.transaction import Transaction

TAKEN_BACK = "A GM has taken back a step of a round. Check the round and its deadline."

_TOPIC_OF_KIND = {
    "round": "rounds",
    "reminder": "rounds",
    "result": "rounds",
    "notice": "rounds",
    "post": "posts",
    "note": "notes",
    "perception": "notes",
}


class _News(NamedTuple):
    text: str
    entry: Entry  # it has the readers and the topic
    sender: str  # the seat that caused it, which needs no mail


def queue_notices(
    tx: Transaction, game: Recorder, after: int, reader: Callable[[str], Reader | None], now: int
) -> None:
    """For the rows after this one. `reader` gives what a seat may read, or None if it is gone."""
    if not (news := list(_news(game, after))):
        return
    listeners, once = subscriptions(tx), game.system.mailed_once
    at_once, soon = [], []
    for seat, wants in listeners.items():
        if seat == CHANNEL:
            texts = dict.fromkeys(each.text for each in news if each.entry.broadcast)
            at_once += [(seat, text) for text in texts]
        elif reads := reader(seat):
            texts = dict.fromkeys(
                each.text
                for each in news
                if reads.is_addressed(each.entry)
                and each.sender != seat
                and _topic(each.entry) not in wants.declined
            )
            for text in texts:
                if any(other.startswith(f"{text} ") for other in texts):
                    continue  # that one says this and more
                if text not in once:
                    at_once.append((seat, text))
                elif once[text] not in wants.unseen:
                    soon.append((seat, text))
    if soon:
        queued = outbox.all_waiting(tx)
        soon = [each for each in soon if each not in queued]
    tx.post(at_once, now)
    tx.post(soon, now + TIME_TO_LOOK)


def _topic(entry: Entry) -> str:
    return _TOPIC_OF_KIND.get(entry.kind, "story")


def _played(game: Recorder, first: int, last: int) -> list[Item]:
    items = game.history.after(first - 1, last)
    return [item for item in items if not game.history.is_preparation(item)]


def _news(game: Recorder, after: int) -> Iterator[_News]:
    for row in game.log.rows[after:]:
        items = _played(game, row.seq, row.seq)
        yield from (
            _News(item.entry.notice, item.entry, row.seat) for item in items if item.entry.notice
        )
        # Whoever was told of a round or a deadline must hear that it no longer stands. The end of a
        # practice has no history here, and a notice of its own.
        if items and (voids := set(row.voids)):
            for item in _played(game, min(voids), max(voids)):
                if item.seq in voids and item.entry.notice and _topic(item.entry) == "rounds":
                    yield _News(TAKEN_BACK, item.entry, row.seat)
