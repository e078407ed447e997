"""The few statements that every commit runs go straight to the driver, in SQL that both
databases read. Through SQLAlchemy they cost more than the rules do."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

import sqlalchemy as sa

from dustup.store.failures import StoreDown

_ROWS_AT_ONCE = 64


def run(connection: sa.Connection, sql: str, values: Sequence[Any] = ()) -> list[Any]:
    """`sql` marks each value with "?". Gives the rows, if there are any."""
    dialect = connection.dialect
    driver: Any = connection.connection.driver_connection
    try:
        cursor = driver.execute(sql if dialect.name == "sqlite" else sql.replace("?", "%s"), values)
        return cursor.fetchall() if cursor.description else []
    except dialect.loaded_dbapi.Error as error:
        if getattr(driver, "broken", False):
            connection.invalidate()
        raise StoreDown(str(error).partition("\n")[0]) from error


def insert(connection: sa.Connection, table: sa.Table, rows: Sequence[tuple[Any, ...]]) -> None:
    """Each row has the table's columns, in order."""
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[start : start + _ROWS_AT_ONCE]
        run(connection, _insert(table, len(some)), list(chain.from_iterable(some)))


def marks(count: int) -> str:
    return f"({', '.join('?' * count)})"


def columns(table: sa.Table) -> str:
    return ", ".join(f'"{column.name}"' for column in table.columns)


@lru_cache(maxsize=512)
def _insert(table: sa.Table, rows: int) -> str:
    values = ", ".join([marks(len(table.columns))] * rows)
    return f"INSERT INTO {table.name} ({columns(table)}) VALUES {values}"
