"""Notices that wait to be sent. Each is put here in the commit that caused it."""

from collections.abc import Collection

import sqlalchemy as sa
from msgspec import Struct

from dustup.store.schema import notes, outbox
from dustup.store.store import Store
from dustup.store.transaction import Transaction

LEASE = 120_000  # milliseconds; far longer than a sender's time-outs
LONGEST_WAIT = 24 * 3600 * 1000
KEPT = 7 * 24 * 3600 * 1000  # how long finished notices stay on the GM's page

# The notes that say where notices go, and which: see notify/subscriptions.py.
NOTES = ("email", "discord", "notices off", "notices declined", "mailed posts", "mailed notes")

# A commit that has notices runs these, and building a statement costs more than running it.
_NOTES = sa.select(*notes.c["seat", "name", "value"]).where(
    notes.c.game == sa.bindparam("game"), sa.or_(*(notes.c.name == name for name in NOTES))
)
_ALL_WAITING = sa.select(outbox.c.seat, outbox.c.text).where(
    outbox.c.game == sa.bindparam("game"), outbox.c.due.is_not(None)
)

# "Paused" must not arrive after "resumed", so nothing overtakes a notice that is being retried.
_earlier = outbox.alias()
_BEHIND_A_FAILURE = sa.exists().where(
    *(_earlier.c.game == outbox.c.game, _earlier.c.seat == outbox.c.seat),
    *(_earlier.c.id < outbox.c.id, _earlier.c.due.is_not(None), _earlier.c.error != ""),
)


class Notice(Struct, frozen=True):
    id: str
    game: str
    seat: str  # "" for the game's public channel
    text: str
    created: int
    due: int | None  # None once it is sent, or given up with an `error`
    tries: int
    error: str


def lease(store: Store, now: int, *, mail: bool, merge: Collection[str] = ()) -> Notice | None:
    """The oldest notice that is due, which no other process will now take for a while.

    If its text is one of `merge`, it stands for all like it that wait for the same seat.
    """
    kind = outbox.c.seat != "" if mail else outbox.c.seat == ""
    # One that is due later than any wait was timed by a clock that has since been corrected.
    due = (outbox.c.due <= now) | (outbox.c.due > now + LONGEST_WAIT + LEASE)
    select = sa.select(outbox).where(due, kind, ~_BEHIND_A_FAILURE).order_by(outbox.c.id).limit(1)
    while True:
        with store.database.read() as connection:
            row = connection.execute(select).first()
        if row is None:
            return None
        notice = Notice(*row)
        untaken = outbox.c.id == notice.id, outbox.c.due == notice.due
        with store.database.write() as connection:
            if connection.execute(outbox.update().where(*untaken).values(due=now + LEASE)).rowcount:
                if notice.text in merge:
                    alike = outbox.c.text == notice.text, outbox.c.id != notice.id
                    waits = _waiting(notice.game, notice.seat)
                    connection.execute(outbox.delete().where(waits, *alike))
                return notice


def _waiting(game: str, seat: str) -> sa.ColumnElement[bool]:
    return sa.and_(outbox.c.game == game, outbox.c.seat == seat, outbox.c.due.is_not(None))


def waiting(tx: Transaction, seat: str) -> set[str]:
    """The texts that have yet to reach this seat."""
    return set(tx.connection.scalars(sa.select(outbox.c.text).where(_waiting(tx.game, seat))))


def all_waiting(tx: Transaction) -> set[tuple[str, str]]:
    """Each text that has yet to reach a seat of this game, as (seat, text)."""
    return {(seat, text) for seat, text in tx.connection.execute(_ALL_WAITING, {"game": tx.game})}


def seats_notes(tx: Transaction) -> dict[str, dict[str, str]]:
    """Those of `NOTES` that each seat has."""
    found: dict[str, dict[str, str]] = {}
    for seat, name, value in tx.connection.execute(_NOTES, {"game": tx.game}):
        found.setdefault(seat, {})[name] = value
    return found


def finish(tx: Transaction, notice: Notice, now: int, error: str = "") -> bool:
    """Record the last try. False if the notice was withdrawn in the meantime."""
    done = outbox.update().where(outbox.c.id == notice.id)
    found = tx.connection.execute(done.values(due=None, tries=notice.tries + 1, error=_text(error)))
    old = outbox.c.game == tx.game, outbox.c.due.is_(None), outbox.c.created < now - KEPT
    tx.connection.execute(outbox.delete().where(*old))
    return bool(found.rowcount)


def put_off(tx: Transaction, notice: Notice, now: int, wait: float, error: str) -> None:
    """Try again in `wait` milliseconds. Others for the address wait too, to keep their order."""
    until, lane = now + int(min(wait, LONGEST_WAIT)), _waiting(tx.game, notice.seat)
    tx.connection.execute(outbox.update().where(lane, outbox.c.due < until).values(due=until))
    again = outbox.update().where(lane, outbox.c.id == notice.id)
    tx.connection.execute(again.values(due=until, tries=notice.tries + 1, error=_text(error)))


def hurry(tx: Transaction, seat: str) -> None:
    """End the waits that failures have caused for this seat."""
    held = _waiting(tx.game, seat), (outbox.c.error != "") | _BEHIND_A_FAILURE
    tx.connection.execute(outbox.update().where(*held).values(due=outbox.c.created))


def hurry_mail(store: Store, now: int) -> None:
    """End every long wait. A short one may be the lease of a mail that is being sent."""
    long = outbox.c.seat != "", outbox.c.due > now + LEASE
    with store.database.write() as connection:
        connection.execute(outbox.update().where(*long).values(due=now))


def has_mail(store: Store) -> bool:
    waits = sa.exists().where(outbox.c.seat != "", outbox.c.due.is_not(None))
    with store.database.read() as connection:
        return bool(connection.scalar(sa.select(waits)))


def drop(tx: Transaction, seat: str, cause: str, only: str = "") -> None:
    """Give up all that waits for this seat, or `only` one notice. An earlier failure stays told."""
    update = outbox.update().where(_waiting(tx.game, seat))
    if only:
        update = update.where(outbox.c.id == only)
    error = sa.case((outbox.c.error == "", _text(cause)), else_=outbox.c.error)
    tx.connection.execute(update.values(due=None, error=error))


def withdraw(tx: Transaction, seat: str, texts: Collection[str]) -> None:
    """Forget waiting notices that are no longer needed."""
    needless = _waiting(tx.game, seat), outbox.c.text.in_(list(texts))
    tx.connection.execute(outbox.delete().where(*needless))


def _text(error: str) -> str:
    return error.replace("\0", "")  # PostgreSQL refuses it


def latest(
    store: Store, game: str, seat: str | None = None, *, failed: bool = False
) -> list[Notice]:
    select = sa.select(outbox).where(outbox.c.game == game).order_by(outbox.c.id.desc()).limit(20)
    if seat is not None:
        select = select.where(outbox.c.seat == seat)
    if failed:
        select = select.where(outbox.c.error != "", outbox.c.tries > 0)
    with store.database.read() as connection:
        return [Notice(*row) for row in connection.execute(select)]
