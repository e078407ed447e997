"""An upload's pictures, which are too big for its preview's form, until that is accepted."""

from collections.abc import Sequence
from itertools import count

import msgspec
import sqlalchemy as sa

from dustup.core.pictures import Picture
from dustup.store.database import insert
from dustup.store.large.settling import Paced
from dustup.store.pictures import batches
from dustup.store.schema import previewed_pictures
from dustup.store.store import Store

PREVIEW_LASTS = 24 * 3600 * 1000
MAX_PREVIEWS = 5
_DISCARDED_AT_ONCE = 10


def hold(store: Store, preview: str, held: Sequence[Picture], now: int) -> None:
    table = previewed_pictures
    recent = sa.select(table.c.preview).where(table.c.created > now - PREVIEW_LASTS)
    recent = recent.group_by(table.c.preview).order_by(sa.func.max(table.c.created).desc())
    with store.database.read() as connection:
        kept = connection.scalars(recent.limit(MAX_PREVIEWS - 1)).all()
        old = sa.select(table.c.preview, table.c.number).where(table.c.preview.not_in(kept))
        # Each loses its first picture first, by which `held` knows that it is no longer whole.
        stale = sorted(map(tuple, connection.execute(old)))
    write, numbers = Paced(store.database), count()
    for start in range(0, len(stale), _DISCARDED_AT_ONCE):
        some = stale[start : start + _DISCARDED_AT_ONCE]
        with write() as connection:
            connection.execute(table.delete().where(sa.tuple_(*table.primary_key).in_(some)))
    for batch in batches(held):
        rows = [
            {"preview": preview, "number": next(numbers), "created": now, "picture": packed}
            for packed in map(msgspec.msgpack.encode, batch)
        ]
        with write() as connection:
            insert(connection, table, rows)


def held(store: Store, preview: str) -> list[Picture]:
    """All of them, or none."""
    table = previewed_pictures
    select = sa.select(*table.c["number", "picture"]).filter_by(preview=preview).order_by("number")
    with store.database.read() as connection:
        found = {
            n: msgspec.msgpack.decode(raw, type=Picture) for n, raw in connection.execute(select)
        }
    return list(found.values()) if 0 in found else []
