"""Notices that wait to be sent. Each is put here in the commit that caused it."""

import sqlalchemy as sa
from msgspec import Struct

from dustup.store.schema import outbox
from dustup.store.store import Store

LEASE = 120_000  # milliseconds; far longer than a sender's time-outs
KEPT = 7 * 24 * 3600 * 1000  # how long finished notices stay on the GM's page


class Notice(Struct, frozen=True):
    id: str
    game: str
    seat: str  # "" for the game's public channel
    text: str
    created: int
    due: int | None  # None once it is sent, or given up with an `error`
    tries: int
    error: str


def lease(store: Store, now: int, *, mail: bool) -> Notice | None:
    """The oldest notice that is due, which no other process will now take for a while."""
    kind = outbox.c.seat != "" if mail else outbox.c.seat == ""
    select = sa.select(outbox).where(outbox.c.due <= now, kind).order_by(outbox.c.id).limit(1)
    while True:
        with store.database.read() as connection:
            row = connection.execute(select).first()
        if row is None:
            return None
        notice = Notice(*row)
        untaken = outbox.c.id == notice.id, outbox.c.due == notice.due
        with store.database.write() as connection:
            if connection.execute(outbox.update().where(*untaken).values(due=now + LEASE)).rowcount:
                return notice


def finish(store: Store, notice: Notice, now: int, error: str = "") -> None:
    with store.database.write() as connection:
        done = outbox.update().where(outbox.c.id == notice.id)
        connection.execute(done.values(due=None, tries=notice.tries + 1, error=error))
        old = outbox.c.game == notice.game, outbox.c.due.is_(None), outbox.c.created < now - KEPT
        connection.execute(outbox.delete().where(*old))


def put_off(store: Store, notice: Notice, until: int, error: str) -> None:
    """Try again later. Others for the same address wait too, and so keep their order."""
    lane = outbox.c.game == notice.game, outbox.c.seat == notice.seat, outbox.c.due < until
    with store.database.write() as connection:
        connection.execute(outbox.update().where(*lane).values(due=until))
        again = outbox.update().where(outbox.c.id == notice.id)
        connection.execute(again.values(due=until, tries=notice.tries + 1, error=error))


def latest(
    store: Store, game: str, seat: str | None = None, *, failed: bool = False
) -> list[Notice]:
    select = sa.select(outbox).where(outbox.c.game == game).order_by(outbox.c.id.desc()).limit(20)
    if seat is not None:
        select = select.where(outbox.c.seat == seat)
    if failed:
        select = select.where(outbox.c.error != "")
    with store.database.read() as connection:
        return [Notice(*row) for row in connection.execute(select)]
