"""What is particular to SQLite: its file, and looking one over before anything is written."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, cast

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError, OperationalError

from dustup.errors import BadInput
from dustup.store import seal, versions
from dustup.store.failures import FULL_DISK, Damaged, NoRoom, StoreDown
from dustup.store.private import create_private

BUSY = 10  # seconds to wait for another process's write
WAL_SIZE = 16 << 20  # bytes; large, so that a busy page is copied once


def find_file(target: str, *, create: bool) -> Path:
    path = Path(target)
    if "://" in target or "password=" in target:  # not repeated, since it may hold a password
        raise BadInput("--db takes a file's path or a postgresql:// URL.")
    try:
        if not path.exists():
            if not create:
                raise BadInput(f"{path}: there is no such database. Make one with 'dustup new'.")
            path.parent.mkdir(parents=True, exist_ok=True)
            create_private(path)  # it holds every secret
    except BadInput:  # which is a ValueError too
        raise
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}: cannot be created: {getattr(error, 'strerror', error)}.") from None
    if not path.is_file():
        raise BadInput(f"{path}: this is not a file. Name one, such as {path / 'games.db'}")
    return path


def make_engine(path: Path) -> sa.Engine:
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path.absolute())),
        connect_args={
            "timeout": BUSY,
            "isolation_level": None,
            "check_same_thread": False,
            "cached_statements": 512,
        },
        hide_parameters=True,
        pool_use_lifo=True,
    )

    @sa.event.listens_for(engine, "connect")
    def durable(connection: Any, _record: object) -> None:
        # For a new file. A commit writes a whole page for each table that it adds to.
        connection.execute("PRAGMA page_size=2048")
        connection.execute("PRAGMA cache_size=-8000")  # kB
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA fullfsync=ON")  # macOS's fsync stops at the drive's cache
        connection.execute("PRAGMA wal_autocheckpoint=0")  # see `checkpoint_if_due`
        connection.execute(f"PRAGMA journal_size_limit={WAL_SIZE}")

    return engine


class Writer:
    """A process's one writing connection, whose cache stays warm. Its threads take turns."""

    def __init__(self, engine: sa.Engine, path: Path) -> None:
        self._engine, self._wal = engine, Path(f"{path.resolve()}-wal")
        self._lock = threading.Lock()
        self._connection: sa.Connection | None = None

    @contextmanager
    def begin(self) -> Iterator[sa.Connection]:
        if not self._lock.acquire(timeout=BUSY):
            raise StoreDown("an earlier write has not ended")
        try:
            connection = self._connection = self._connection or self._engine.connect()
            with connection.begin():
                checkpoint_if_due(connection, self._wal)
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
        except BaseException:
            self._disconnect()  # a commit that failed can leave its transaction open
            raise
        finally:
            self._lock.release()

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.invalidate()  # it must not go back to the pool
            connection.close()


def checkpoint_if_due(connection: sa.Connection, wal: Path) -> None:
    """Move a large write-ahead log into the file, while holding the write lock.

    SQLite's own checkpoints run without it. Up to 3.51.2, a write from another process at that
    moment can corrupt the file: https://sqlite.org/wal.html#walresetbug
    """
    try:
        if wal.stat().st_size <= WAL_SIZE:
            return
    except OSError:
        return
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    # On a full disk it fails, and the write that follows may still fit.
    with suppress(OperationalError), connection.engine.connect() as other:
        other.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").all()
    connection.exec_driver_sql("ROLLBACK")  # only a new transaction can start the log afresh


def private_engine(path: Path | None = None) -> sa.Engine:
    """One connection to a file, or else to a temporary database, which outlives no process."""
    return sa.create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(path or "", isolation_level=None),
        poolclass=sa.StaticPool,
        hide_parameters=True,
    )


def driver(connection: sa.Connection) -> sqlite3.Connection:
    return cast("sqlite3.Connection", connection.connection.driver_connection)


@contextmanager
def looking_at(path: Path) -> Iterator[sa.Connection]:
    """A connection that leaves the file as it is. Its failures become `BadInput`."""
    # A writer would fold a crashed server's log into the file on closing. Where there is no
    # log, a mere reader would leave an empty one behind.
    mode = "ro" if Path(f"{path.resolve()}-wal").exists() else "rw"
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    engine = sa.create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(uri, BUSY, isolation_level=None, uri=True),
        poolclass=sa.NullPool,
    )
    try:
        with engine.connect() as connection:
            yield connection
    except (DBAPIError, sqlite3.Error) as error:
        cause = getattr(error, "orig", error)
        if (code := getattr(cause, "sqlite_errorname", "")) in FULL_DISK:
            raise NoRoom(path, "open it") from None
        if code.startswith("SQLITE_CORRUPT"):
            raise Damaged(path, str(cause)) from None
        raise BadInput(f"{path}: cannot be opened as a database: {cause}.") from None
    except UnicodeError:
        raise Damaged(path, "its list of tables cannot be read") from None


def examine(path: Path, *, thorough: bool = False) -> str | None:
    """The file's revision, or None if it is empty. Raises `BadInput` unless it is sound."""
    with looking_at(path) as connection:

        def ask(pragma: str) -> Any:
            return connection.exec_driver_sql(f"PRAGMA {pragma}").scalar()

        if ask("journal_mode") != "wal" and ask("user_version") and not seal.is_intact(path):
            versions.revision(connection, str(path))  # it may be some other program's
            raise Damaged(path, "its checksum is wrong")
        size = path.stat().st_size
        if size % ask("page_size"):  # SQLite reads what is missing as zeros
            raise Damaged(path, "it is cut short")
        verdict = ask("integrity_check(1)" if thorough else "quick_check(1)")
        if verdict != "ok":
            raise Damaged(path, verdict.splitlines()[-1])
        return versions.revision(connection, str(path))


def put_to_work(connection: sa.Connection) -> None:
    """Turn on the write-ahead log, so that readers and a writer never wait for each other."""
    if connection.exec_driver_sql("PRAGMA user_version").scalar():
        connection.exec_driver_sql("PRAGMA user_version=0")  # a backup no longer
    give_up = time.monotonic() + BUSY
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        except OperationalError as error:
            # This one statement does not wait for another process that is starting too.
            if "locked" not in str(error.orig) or time.monotonic() > give_up:
                raise
            time.sleep(0.02)
        else:
            return
