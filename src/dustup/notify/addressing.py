"""Who is told of new history. The notices join the commit that causes them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from dustup.core.history import Entry
from dustup.engine.game import may_read
from dustup.engine.log import Step
from dustup.notify.subscriptions import CHANNEL, subscriptions
from dustup.store import outbox
from dustup.store.records import Reader
from dustup.store.transaction import Transaction

TIME_TO_LOOK = 5_000  # milliseconds for an open page to show a post, which then needs no mail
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
    tx: Transaction,
    steps: Sequence[Step],
    reader: Callable[[str], Reader | None],
    now: int,
    once: Mapping[str, str],
) -> None:
    """`reader` gives what a seat may read, or None if nobody sits there any more.

    `once` is the game's `System.mailed_once`.
    """
    if not any(step.row.voids or any(item.entry.notice for item in step.items) for step in steps):
        return
    listeners = subscriptions(tx)
    news = [each for step in steps for each in _news(tx, step)] if listeners else []
    at_once, soon = [], []
    for seat, wants in listeners.items():
        if seat == CHANNEL:
            texts = dict.fromkeys(each.text for each in news if each.entry.broadcast)
            at_once += [(seat, text) for text in texts]
        elif reads := reader(seat):
            for text in dict.fromkeys(
                each.text
                for each in news
                if may_read(reads.keys, each.entry)
                and each.sender != seat
                and _topic(each.entry) not in wants.declined
            ):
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


def _news(tx: Transaction, step: Step) -> Iterator[_News]:
    for item in step.items:
        if item.entry.notice:
            yield _News(item.entry.notice, item.entry, step.row.seat)
    # Whoever was told of a round or a deadline must hear that it no longer stands. The end of a
    # practice has no history here, and a notice of its own.
    if step.items and (voids := set(step.row.voids)):
        for item in tx.items(min(voids) - 1):
            if item.seq in voids and item.entry.notice and _topic(item.entry) == "rounds":
                yield _News(TAKEN_BACK, item.entry, step.row.seat)
