"""An upload's pictures or files, which are too big for its preview's form, until it is accepted."""

from collections.abc import Sequence
from typing import TypeVar

import msgspec
import sqlalchemy as sa

from dustup.store.schema import previewed_pictures
from dustup.store.store import Store

PREVIEW_LASTS = 24 * 3600 * 1000
MAX_PREVIEWS = 5

T = TypeVar("T")


def hold(store: Store, preview: str, held: Sequence[object], now: int) -> None:
    table = previewed_pictures
    recent = sa.select(table.c.preview).where(table.c.created > now - PREVIEW_LASTS)
    recent = recent.group_by(table.c.preview).order_by(sa.func.max(table.c.created).desc())
    with store.database.write() as connection:
        kept = connection.scalars(recent.limit(MAX_PREVIEWS - 1)).all()
        connection.execute(table.delete().where(table.c.preview.not_in(kept)))
        for number, picture in enumerate(map(msgspec.msgpack.encode, held)):
            row = {"preview": preview, "number": number, "created": now, "picture": picture}
            connection.execute(table.insert(), row)


def held(store: Store, preview: str, kind: type[T]) -> list[T]:
    table = previewed_pictures
    select = sa.select(table.c.picture).filter_by(preview=preview).order_by(table.c.number)
    with store.database.read() as connection:
        rows = connection.scalars(select).all()
    try:
        return [msgspec.msgpack.decode(raw, type=kind) for raw in rows]
    except msgspec.ValidationError:  # what is held under this name is of the other kind
        return []


def release(store: Store, preview: str) -> None:
    with store.database.write() as connection:
        connection.execute(previewed_pictures.delete().filter_by(preview=preview))
