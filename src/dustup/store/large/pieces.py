"""A game's long tables, cut into pieces that each take no longer to write than a commit does."""

import zlib
from collections.abc import Iterator
from typing import Any

import msgspec
import sqlalchemy as sa

from dustup.store import checksums, schema
from dustup.store.failures import Corrupt, as_store_down

MOST_ROWS, MOST_BYTES = 1_000, 128 << 10

SHORT_TABLES = (schema.games, schema.seats, schema.notes, schema.outbox)
LONG_TABLES = [t for t in schema.metadata.sorted_tables if "game" in t.c and t not in SHORT_TABLES]

Values = tuple[Any, ...]


class Piece(msgspec.Struct, array_like=True):
    """All that a span of one table's keys is to hold. Together, a table's spans cover every key."""

    table: str
    after: Values | None = None
    through: Values | None = None
    rows: list[Values] = []

    def packed(self) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(self), 1)  # which has a checksum


def unpacked(body: bytes) -> Piece:
    try:
        return msgspec.msgpack.decode(zlib.decompress(body), type=Piece)
    except (zlib.error, msgspec.DecodeError, TypeError):
        raise Corrupt("a piece of a game that was being restored cannot be read") from None


def _key(table: sa.Table) -> list[sa.Column[Any]]:
    return [column for column in table.primary_key if column.name != "game"] or [table.c.game]


def _as_stored(table: sa.Table) -> Any:
    columns = (sa.type_coerce(column, sa.types.NullType()) for column in table.c)
    return sa.select(*columns).order_by(*_key(table))


def _most_rows(table: sa.Table) -> int:
    return 1 if "batch" in table.info else MOST_ROWS


def cut(source: sa.Connection, game: str) -> Iterator[Piece]:
    """For SQLite, at both ends: another database may put keys in another order."""
    for table in LONG_TABLES:
        places = [table.c.keys().index(column.name) for column in _key(table)]
        select = checksums.batched(_as_stored(table).where(table.c.game == game), table)
        piece, size, most = Piece(str(table.name)), 0, _most_rows(table)
        for row in map(tuple, source.execute(select)):
            if len(piece.rows) >= most or size >= MOST_BYTES:
                piece.through = tuple(piece.rows[-1][at] for at in places)
                yield piece
                piece, size = Piece(str(table.name), piece.through), 0
            piece.rows.append(row)
            size += len(msgspec.msgpack.encode(row))
        yield piece


def _span(table: sa.Table, game: str, piece: Piece) -> list[sa.ColumnElement[bool]]:
    key, span = sa.tuple_(*_key(table)), [table.c.game == game]
    span += [key > piece.after] if piece.after else []
    return span + ([key <= piece.through] if piece.through else [])


def is_in_place(connection: sa.Connection, game: str, piece: Piece) -> bool:
    """Most of a game is as it was in a recent backup, and need not be written again."""
    table = schema.metadata.tables[piece.table]
    select = _as_stored(table).where(*_span(table, game, piece)).limit(len(piece.rows) + 1)
    try:
        with as_store_down():
            return list(map(tuple, connection.execute(select))) == piece.rows
    except Corrupt:
        return False


def put_in_place(connection: sa.Connection, game: str, piece: Piece) -> bool:
    """False if the span had too much in it, and has only been cleared of some."""
    table = schema.metadata.tables[piece.table]
    key, span, most = _key(table), _span(table, game, piece), _most_rows(table)
    one_too_many = sa.select(*key).where(*span).order_by(*key).offset(most).limit(1)
    if connection.scalar(sa.select(one_too_many.exists())):
        first = sa.select(*key).where(*span).order_by(*key).limit(most).correlate(None)
        connection.execute(table.delete().where(table.c.game == game, sa.tuple_(*key).in_(first)))
        return False
    connection.execute(table.delete().where(*span))
    if piece.rows:
        names = table.c.keys()
        # Without the columns' types, which would convert values that are already as stored.
        plain = sa.table(table.name, *map(sa.column, names))
        connection.execute(plain.insert(), [dict(zip(names, r, strict=True)) for r in piece.rows])
    return True
