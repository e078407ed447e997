"""A backup is a sealed SQLite file, whichever store it came from."""

import glob
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa

from dustup.errors import BadInput
from dustup.store import checksums, schema, seal, sqlite, versions
from dustup.store.database import Database, insert
from dustup.store.failures import Corrupt, Damaged, StoreDown
from dustup.store.large import settling
from dustup.store.large.trickling import trickled
from dustup.store.private import restrict_on_windows
from dustup.store.store import Store

UNFINISHED = ".part"


def game_column(table: sa.Table) -> sa.Column[str] | None:
    """None for a table that belongs to the server."""
    return table.c.id if table is schema.games else table.c.get("game")


def copy_rows(
    source: sa.Connection, target: sa.Connection, table: sa.Table, game: str | None = None
) -> None:
    select, column = sa.select(table), game_column(table)
    if game is not None and column is not None:
        select = select.where(column == game)
    found = source.execute(checksums.batched(select, table))
    for rows in found.mappings().partitions():
        target.execute(table.insert(), [dict(row) for row in rows])


def write_backup(
    database: Database, path: Path, check: Callable[[Store], None], game: str | None = None
) -> None:
    """Copy every game, or one. `path` changes only once the copy is on disk and passes `check`."""
    try:
        _make_way(database, path)
        for leftover in path.parent.glob(f".{glob.escape(path.name[:100])}.*{UNFINISHED}*"):
            leftover.unlink(missing_ok=True)  # of a backup that was killed
        # Only its owner can read this.
        handle, name = tempfile.mkstemp(UNFINISHED, f".{path.name[:100]}.", path.parent)
        os.close(handle)
        part = Path(name)
        restrict_on_windows(part)
        try:
            with trickled(part):
                _fill(database, part, game)
            seal.seal(part)
            sqlite.examine(part, thorough=True)
            with _private_store(part) as copy:
                check(copy)
            part.replace(path)
        finally:
            for leftover in (part, Path(f"{part}-journal")):
                leftover.unlink(missing_ok=True)
    except (Corrupt, Damaged) as error:
        raise Damaged(database.name, getattr(error, "cause", str(error))) from None
    except (OSError, StoreDown) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInput(f"{path}: the backup could not be written: {cause}.") from None
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _make_way(database: Database, path: Path) -> None:
    if not path.exists():
        return
    if database.sqlite and path.samefile(database.name):
        raise BadInput(f"{path}: this is the database itself. Choose another file.")
    if not path.is_file() or (path.stat().st_size and not seal.is_sealed(path)):
        raise BadInput(f"{path}: something other than a backup is there. Choose another file.")


def _fill(database: Database, path: Path, game: str | None) -> None:
    if database.sqlite and game is None:
        with database.read() as source:
            sqlite.copy_file(source, path)
        with _private_store(path) as copy, copy.database.write() as connection:
            settling.settle_copy(connection)
        return
    with _private_store(path) as copy:
        _copy_tables(database, copy, game)


def _copy_tables(database: Database, copy: Store, game: str | None) -> None:
    with copy.database.write() as target:
        versions.upgrade(target)
    tables = [
        t for t in schema.metadata.sorted_tables if game is None or game_column(t) is not None
    ]
    if database.sqlite:
        _copy_within_sqlite(database, copy, tables, game)
    with copy.database.write() as target, database.instant() as source:
        for table in () if database.sqlite else tables:
            copy_rows(source, target, table, game)
        if game is not None:  # one game needs only to know when the server was down
            insert(target, schema.uptime, checksums.sound_rows(source, schema.uptime))
        settling.settle_copy(target)


def _copy_within_sqlite(
    database: Database, copy: Store, tables: Sequence[sa.Table], game: str | None
) -> None:
    """Many times quicker than bringing each row through Python."""
    with copy.database.read() as target:
        target.exec_driver_sql("ATTACH ? AS live", (str(Path(database.name).absolute()),))
        try:
            target.exec_driver_sql("BEGIN")  # not IMMEDIATE, which would lock the live file too
            for table in tables:
                live = table.to_metadata(sa.MetaData(), schema="live")
                select, column = sa.select(live), game_column(table)
                if game is not None and column is not None:
                    select = select.where(live.c[column.name] == game)
                target.execute(table.insert().from_select(table.c.keys(), select))
            target.commit()
        finally:
            target.rollback()
            target.exec_driver_sql("DETACH live")


def backup_bytes(database: Database, check: Callable[[Store], None], game: str | None) -> bytes:
    """What `write_backup` would write, without a file that a killed process would leave behind."""
    with _private_store(None) as copy:
        _copy_tables(database, copy, game)
        check(copy)
        with copy.database.read() as connection:
            return seal.sealed(sqlite.driver(connection).serialize())


def _private_store(path: Path | None, name: str = "the copy") -> closing[Store]:
    return closing(Store(Database(name, copy=sqlite.private_engine(path))))


@contextmanager
def scratch_copy(path: Path) -> Iterator[Store]:
    """A file's games, in today's schema. The file itself is checked and read, never written."""
    if not path.is_file():
        raise BadInput(f"{path}: there is no such file.")
    if (revision := sqlite.examine(path, thorough=True)) is None:
        raise BadInput(f"{path}: this file is empty.")
    with _private_store(None, str(path)) as store:
        try:
            with sqlite.looking_at(path) as source, store.database.read() as target:
                sqlite.driver(source).backup(sqlite.driver(target))
            with store.database.write() as connection:
                if revision != schema.REVISION:
                    versions.upgrade(connection)
                settling.settle_copy(connection)
            yield store
        except Corrupt as error:
            raise Damaged(path, str(error)) from None
        except StoreDown as error:
            raise BadInput(f"{path}: cannot be read: {error}.") from None
