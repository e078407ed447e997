"""Where a seat's or a game's notices go, and which. It is kept in notes, outside the log."""

from collections.abc import Collection, Mapping, Set
from hashlib import blake2s

from msgspec import Struct

from dustup.store import outbox
from dustup.store.records import Seat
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

TIME_TO_LOOK = 5_000  # milliseconds for an open page to show a post, which then needs no mail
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
    if address:
        outbox.hurry(tx, seat)
    else:
        outbox.drop(tx, seat, REMOVED)


def choose(tx: Transaction, seat: str, wanted: Collection[str]) -> None:
    tx.note(_DECLINED, " ".join(topic for topic in TOPICS if topic not in wanted), seat)


def turn_off(tx: Transaction, seat: str, cause: str) -> None:
    """The address stays on the page, beside the cause, until it is saved again."""
    tx.note(_OFF, cause, seat)
    _mail_again(tx, seat)
    outbox.drop(tx, seat, cause)


def waits_for_a_look(tx: Transaction, seat: str, once: Mapping[str, str]) -> bool:
    """Whether `looked` has anything to do. `once` is the game's `System.mailed_once`."""
    mail = subscription(tx, seat)
    return mail.on and bool(mail.unseen or outbox.waiting(tx, seat) & once.keys())


def looked(tx: Transaction, seat: str, once: Mapping[str, str], missed: Set[str], now: int) -> None:
    """The seat has been shown the game. `missed` has the notices of what came after that."""
    unseen, waiting = subscription(tx, seat).unseen, outbox.waiting(tx, seat)
    held_back = [text for text in once if text in missed - waiting and once[text] in unseen]
    _mail_again(tx, seat)
    outbox.withdraw(tx, seat, once.keys() - missed)
    tx.post([(seat, text) for text in held_back], now + TIME_TO_LOOK)


def _mail_again(tx: Transaction, seat: str) -> None:
    for note in MAILED.values():
        tx.note(note, "", seat)


def stop_key(seat: Seat, address: str) -> str:
    """Lets whoever reads the mail at this address stop it. The token cannot be had from it."""
    return blake2s(f"stop {seat.token} {address}".encode(), digest_size=12).hexdigest()
