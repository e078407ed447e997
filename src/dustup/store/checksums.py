"""A checksum in each row. A database checks its own structure, but not the values in it."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import msgspec
import sqlalchemy as sa

CHECKSUM = "checksum"
_NEVER = -1  # no row's checksum
_encode = msgspec.msgpack.encode  # it tells text from bytes, as a query does


def checksum(values: Iterable[Any]) -> int:
    return _of_plain([int(v) if v is True or v is False else v for v in values])


def _of_plain(values: list[Any]) -> int:
    return zlib.crc32(_encode(values))


@cache
def _has_flags(table: sa.Table) -> bool:
    return any(isinstance(column.type, sa.Boolean) for column in table.c)


def checked_table(
    name: str, metadata: sa.MetaData, *parts: Any, unchecked: Sequence[str] = (), **options: Any
) -> sa.Table:
    """A table whose rows get their checksum as they are inserted. Give every column a value.

    An UPDATE may change only the `unchecked` columns. To change others, replace the row.
    """
    names = sorted({part.name for part in parts if isinstance(part, sa.Column)} - {*unchecked})

    def of_new_row(context: Any) -> int:
        row = context.get_current_parameters()
        return checksum([row.get(name) for name in names])

    column = sa.Column(CHECKSUM, sa.BigInteger, default=of_new_row)
    table = sa.Table(name, metadata, *parts, column, **options)
    table.info["checked"] = names
    return table


def of_row(table: sa.Table, row: Mapping[str, Any]) -> int:
    return checksum(row[name] for name in table.info["checked"])


def added(table: sa.Table, rows: Sequence[dict[str, Any]]) -> Sequence[dict[str, Any]]:
    """Gives a checksum to those of these rows that have none."""
    if names := table.info.get("checked"):
        sum_up = checksum if _has_flags(table) else _of_plain
        for row in rows:
            if CHECKSUM not in row:
                row[CHECKSUM] = sum_up([*map(row.get, names)])
    return rows


def batched(select: sa.Executable, table: sa.Table) -> sa.Executable:
    """A table of large rows says how many to hold in memory, with `info={"batch": 10}`."""
    return select.execution_options(yield_per=table.info.get("batch", 2_000))


def damaged_rows(
    connection: sa.Connection, table: sa.Table, *where: sa.ColumnElement[bool]
) -> Iterator[dict[str, Any]]:
    """The rows that are no longer what was written."""
    names = [*table.info["checked"], CHECKSUM]
    as_stored = (sa.type_coerce(table.c[name], sa.types.NullType()) for name in names)
    select = sa.select(*as_stored).where(*where)
    with connection.execute(batched(select, table)) as found:
        for row in found:
            if checksum(row[:-1]) != row[-1]:
                yield dict(zip(names, row, strict=True))


def sound_rows(
    connection: sa.Connection, table: sa.Table, *where: sa.ColumnElement[bool]
) -> list[dict[str, Any]]:
    """For small tables whose damaged rows are better left out."""
    rows = (row._asdict() for row in connection.execute(sa.select(table).where(*where)))
    return [row for row in rows if of_row(table, row) == row[CHECKSUM]]


@contextmanager
def changing(connection: sa.Connection, name: str, unchecked: Sequence[str] = ()) -> Iterator[None]:
    """For a migration that changes a table. Its sound rows get new checksums, and no others do."""
    table = sa.Table(name, sa.MetaData(), autoload_with=connection)
    table.info["checked"] = sorted({*table.c.keys()} - {CHECKSUM, *unchecked})
    damaged = list(damaged_rows(connection, table))
    connection.execute(table.update().values({CHECKSUM: None}))
    for row in damaged:
        same = (key == row[key.name] for key in table.primary_key)
        connection.execute(table.update().where(*same).values({CHECKSUM: _NEVER}))
    yield
    fill(connection, name, unchecked)


def fill(connection: sa.Connection, name: str, unchecked: Sequence[str] = ()) -> None:
    """For a migration: give a checksum to each row that has none."""
    table = sa.Table(name, sa.MetaData(), autoload_with=connection)
    keys = list(table.primary_key)
    checked = table.c[tuple(sorted({*table.c.keys()} - {CHECKSUM, *unchecked}))]
    labelled = [key.label(f"old_{key.name}") for key in keys]
    select = sa.select(*labelled, *checked).where(table.c[CHECKSUM].is_(None))
    found = connection.execute(batched(select, table))
    sums = [(*row[: len(keys)], checksum(row[len(keys) :])) for row in found]
    update = table.update().where(*(key == sa.bindparam(f"old_{key.name}") for key in keys))
    names = [*(each.name for each in labelled), CHECKSUM]
    for start in range(0, len(sums), 2_000):
        some = sums[start : start + 2_000]
        connection.execute(update, [dict(zip(names, each, strict=True)) for each in some])
