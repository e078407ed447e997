"""Opening a database, and its transactions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from dustup.errors import BadInput
from dustup.store import checksums, postgresql, schema, sqlite, versions
from dustup.store.failures import DiskFull, NoRoom, StoreDown, as_store_down

Around = Callable[["Database"], AbstractContextManager[object]]


def insert(connection: sa.Connection, table: sa.Table, rows: Sequence[dict[str, Any]]) -> None:
    """Rows get their checksums here, all at once, which is quicker than the column's default."""
    if rows:  # an empty list would insert one row of defaults
        connection.execute(_insert_into(table), checksums.added(table, rows))


@cache
def _insert_into(table: sa.Table) -> sa.Insert:
    """Without the columns' types, since both drivers take bytes and booleans as they are."""
    return sa.table(table.name, *map(sa.column, table.c.keys())).insert()


class Database:
    def __init__(
        self,
        target: str,
        *,
        create: bool = True,
        copy: sa.Engine | None = None,
        examined: bool = False,
        upgrading: Around = nullcontext,
    ) -> None:
        """Raises `BadInput`, having written nothing, unless it is sound and ours.

        A `copy` is a SQLite database that nobody else has open. It is taken as it is, and `target`
        only names it. One that another process has `examined` is taken as it is too.
        An earlier release's is migrated inside `upgrading`.
        """
        self.target = target  # it may hold a password
        self.sqlite = bool(copy) or not postgresql.is_postgresql(target)
        self._writer: sqlite.Writer | None = None
        if copy:
            self.engine, self.name = copy, target
        elif self.sqlite:
            path = sqlite.find_file(target, create=create)
            self.engine, self.name = sqlite.make_engine(path), target
            self._writer = sqlite.Writer(self.engine, path)
        else:
            self.engine = postgresql.make_engine(target)
            self.name = postgresql.name_of(self.engine)
        try:
            if not (copy or examined):
                self._prepare(create, upgrading)
        except DiskFull:
            self.close()
            raise NoRoom(self.name, "open it, or to upgrade it") from None
        except StoreDown as error:
            self.close()
            raise BadInput(f"{self.name}: cannot be opened as a database: {error}") from None
        except BadInput:
            self.close()
            raise

    def close(self) -> None:
        if self._writer:
            self._writer.close()
        self.engine.dispose()

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        with as_store_down(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        """A transaction that is on disk when the block ends."""
        writer = self._writer or self.engine
        with as_store_down(), writer.begin() as connection:
            if self.sqlite and not self._writer:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def instant(self) -> Iterator[sa.Connection]:
        """Reads that all see the same moment, however long they take. Play goes on meanwhile."""
        with self.read() as connection:
            if self.sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield connection

    def _prepare(self, create: bool, upgrading: Around) -> None:
        if self.sqlite:
            revision = sqlite.examine(Path(self.name))
        else:
            with self.read() as connection:
                revision = postgresql.examine(connection, self.name)
        if revision is None and not create:
            raise BadInput(f"{self.name}: this database is empty. Start a game with 'dustup new'.")
        if self.sqlite:
            with self.read() as connection:
                sqlite.put_to_work(connection)
        if revision != schema.REVISION:
            with upgrading(self) if revision else nullcontext(), self.write() as connection:
                versions.upgrade(connection)
