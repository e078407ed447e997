"""Opening a database, its transactions and its migrations."""

import os
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from dustup.errors import BadInput
from dustup.store import schema

MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 0x64757374


class StoreDown(Exception):
    """The database failed. If this came from a commit, the commit may or may not have happened."""


def is_postgresql(target: str) -> bool:
    return target.startswith(("postgresql://", "postgres://"))


class Database:
    def __init__(self, target: str, *, create: bool = True) -> None:
        self.target = target
        self.sqlite = not is_postgresql(target)
        self.engine = _sqlite(Path(target), create) if self.sqlite else _postgresql(target)
        self.name = target if self.sqlite else self.engine.url.render_as_string()
        # SQLite has one writer, and waiting on a lock is much quicker than its busy handler.
        self._writer: AbstractContextManager[Any] = (
            threading.Lock() if self.sqlite else nullcontext()
        )
        try:
            self._migrate()
        except StoreDown as error:
            self.close()
            raise BadInput(f"{self.name}: cannot be opened as a database: {error}") from None
        except BadInput:
            self.close()
            raise

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        with _failures(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        """A transaction that is on disk when the block ends."""
        with _failures(), self._writer, self.engine.begin() as connection:
            if self.sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def _migrate(self) -> None:
        with self.read() as connection:
            current = self._revision(connection)
            # Only now, since this writes to the file, which might not have been ours.
            if self.sqlite:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        if current == schema.REVISION:
            return
        from alembic import command
        from alembic.config import Config

        with self.write() as connection:
            if not self.sqlite:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")

    def _revision(self, connection: sa.Connection) -> str | None:
        tables = sa.inspect(connection).get_table_names()
        if tables and not {"alembic_version", "games", "log"} <= set(tables):
            raise BadInput(f"{self.name}: this database is not dustup's. Choose another --db.")
        if not tables:
            return None
        revision = str(connection.scalar(sa.text("SELECT version_num FROM alembic_version")))
        if revision > schema.REVISION:
            raise BadInput(f"{self.name}: a newer release of dustup wrote this. Upgrade dustup.")
        return revision


@contextmanager
def _failures() -> Iterator[None]:
    try:
        yield
    except SQLAlchemyError as error:
        # The driver's own message, without the statement or its values.
        raise StoreDown(str(getattr(error, "orig", None) or type(error).__name__)) from error


def _sqlite(path: Path, create: bool) -> sa.Engine:
    if "://" in str(path) or ":/" in str(path)[2:]:
        raise BadInput("--db takes a file's path or a postgresql:// URL.")
    try:
        if not path.exists():
            if not create:
                raise BadInput(f"{path}: there is no such database. Make one with 'dustup new'.")
            path.parent.mkdir(parents=True, exist_ok=True)
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))  # it holds every secret
    except OSError as error:
        raise BadInput(f"{path}: cannot be created: {error.strerror}.") from None
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        connect_args={"timeout": 10, "isolation_level": None, "check_same_thread": False},
        hide_parameters=True,
        pool_use_lifo=True,
    )

    @sa.event.listens_for(engine, "connect")
    def durable(connection: Any, _record: object) -> None:
        connection.execute("PRAGMA synchronous=FULL")

    return engine


def _postgresql(url: str) -> sa.Engine:
    try:
        return sa.create_engine(
            sa.make_url(url).set(drivername="postgresql+psycopg"),
            connect_args={"connect_timeout": 5},
            hide_parameters=True,
            pool_pre_ping=True,
        )
    except ImportError:
        message = "PostgreSQL needs dustup's 'postgresql' extra: pip install '.[postgresql]'"
        raise BadInput(message) from None
    except (SQLAlchemyError, ValueError):
        raise BadInput("--db is not a URL like postgresql://user:password@host/name.") from None
