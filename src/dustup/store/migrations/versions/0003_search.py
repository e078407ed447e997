"""History is searched without accents, and notes the seat that each entry came of."""

from contextlib import suppress

import msgspec
import sqlalchemy as sa
from alembic import op

from dustup.core.names import searchable
from dustup.engine.history import PARTS, Item
from dustup.store import checksums

revision = "0003"
down_revision = "0002"

BATCH = 2_000

history = sa.table("history", *map(sa.column, ("game", "place", "body", "words", "seat")))
log = sa.table("log", *map(sa.column, ("game", "seq", "body")))


class _Sent(msgspec.Struct):
    seat: str = ""


def _words_of(item: Item) -> str:
    entry = item.entry
    author = entry.author or ("GM" if entry.kind == "announcement" else "")
    texts = (searchable(each.replace("\0", "")) for each in (author, entry.text, item.by))
    return "{}\n{}\t{}".format(*texts)


def upgrade() -> None:
    with checksums.changing(op.get_bind(), "history", ("undone",)):
        _add_seats_and_words()


def _add_seats_and_words() -> None:
    op.add_column("history", sa.Column("seat", sa.Text, nullable=False, server_default=""))
    connection, entry = op.get_bind(), history.c
    of_row = sa.and_(
        log.c.game == entry.game, log.c.seq == sa.cast(entry.place, sa.BigInteger) // PARTS
    )
    select = sa.select(entry.game, entry.place, entry.body, log.c.body).join(log, of_row)
    select = select.order_by(entry.game, entry.place).limit(BATCH)
    update = history.update().where(
        entry.game == sa.bindparam("of"), entry.place == sa.bindparam("at")
    )
    last = "", 0
    while found := connection.execute(
        select.where(sa.tuple_(entry.game, entry.place) > last)
    ).all():
        changes = []
        for game, place, told, row in found:
            with suppress(msgspec.DecodeError, UnicodeError, TypeError):  # `verify` reports damage
                words = _words_of(msgspec.json.decode(told, type=Item))
                seat = msgspec.json.decode(row, type=_Sent).seat
                changes.append({"of": game, "at": place, "words": words, "seat": seat})
        if changes:
            connection.execute(update, changes)
        last = found[-1][0], found[-1][1]
