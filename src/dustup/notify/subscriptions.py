"""Where a seat's or a game's notices go, and which. It is kept in notes, outside the log."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from hashlib import blake2s

from msgspec import Struct

from dustup.core.system import Systems
from dustup.store import Store, StoreDown, outbox
from dustup.store.records import Seat
from dustup.store.sqlite import without_waiting
from dustup.store.transaction import Transaction

MAIL, DISCORD, _OFF, _DECLINED, _MAILED_POSTS, _MAILED_NOTES = outbox.NOTES
CHANNEL = ""  # in place of a seat's id: the game's Discord channel

TOPICS = {
    "rounds": "Rounds, reminders, pauses and changed deadlines",
    "posts": "New posts",
    "notes": "Private notes",
    "story": "Scenes, announcements and other news",
}
# By topic, the note that says that one of `System.mailed_once` was mailed and is not yet seen.
MAILED = {"posts": _MAILED_POSTS, "notes": _MAILED_NOTES}

REMOVED = "The address was removed before this could be sent."


class Subscription(Struct, frozen=True):
    address: str
    off: str  # why nothing goes to the address any more
    declined: tuple[str, ...]  # topics
    unseen: tuple[str, ...]  # topics of `MAILED` that were mailed since the player last looked

    @property
    def on(self) -> bool:
        return bool(self.address and not self.off)


def subscription(tx: Transaction, seat: str) -> Subscription:
    return _from_notes(seat, tx.notes(seat))


def subscriptions(tx: Transaction) -> dict[str, Subscription]:
    """Those that are on, by seat, in one statement however many there are."""
    noted = sorted(outbox.seats_notes(tx).items())
    return {seat: wants for seat, notes in noted if (wants := _from_notes(seat, notes)).on}


def _from_notes(seat: str, notes: Mapping[str, str]) -> Subscription:
    return Subscription(
        notes.get(MAIL if seat else DISCORD, ""),
        notes.get(_OFF, ""),
        tuple(notes.get(_DECLINED, "").split()),
        tuple(topic for topic, note in MAILED.items() if note in notes),
    )


def subscribe(tx: Transaction, seat: str, address: str) -> None:
    """Send to this address from now on, or to none if it is empty."""
    if address != subscription(tx, seat).address:
        _mail_again(tx, seat)
    tx.note(MAIL if seat else DISCORD, address, seat)
    tx.note(_OFF, "", seat)
    if not address:
        outbox.drop(tx, seat, REMOVED)


def choose(tx: Transaction, seat: str, wanted: Collection[str]) -> None:
    tx.note(_DECLINED, " ".join(topic for topic in TOPICS if topic not in wanted), seat)


def turn_off(tx: Transaction, seat: str, cause: str) -> None:
    """The address stays on the page, beside the cause, until it is saved again."""
    tx.note(_OFF, cause, seat)
    _mail_again(tx, seat)
    outbox.drop(tx, seat, cause)


def looked(systems: Systems, store: Store, seat: Seat) -> None:
    """Call this before reading what the seat will be shown, so that no later post is missed."""
    with store.read(seat.game) as tx:
        mail = subscription(tx, seat.id)
        if not mail.on:
            return
        once = systems[tx.record.system].mailed_once
        if not (mail.unseen or outbox.waiting(tx, seat.id) & once.keys()):
            return
    # Neither a full disk nor another process's lock may stop reading.
    with suppress(StoreDown), without_waiting(), store.lock(seat.game) as tx:
        _mail_again(tx, seat.id)
        outbox.withdraw(tx, seat.id, once)


def _mail_again(tx: Transaction, seat: str) -> None:
    for note in MAILED.values():
        tx.note(note, "", seat)


def stop_key(seat: Seat, address: str) -> str:
    """Lets whoever reads the mail at this address stop it. The token cannot be had from it."""
    return blake2s(f"stop {seat.token} {address}".encode(), digest_size=12).hexdigest()
