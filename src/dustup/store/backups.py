"""A backup is a sealed SQLite file, whichever store it came from."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa

from dustup.errors import BadInput
from dustup.store import checksums, schema, seal, sqlite, versions
from dustup.store.database import Database
from dustup.store.failures import StoreDown, as_store_down
from dustup.store.store import Store

UNFINISHED = ".part"


def game_column(table: sa.Table) -> sa.ColumnElement[str] | None:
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
    database: Database, path: Path, check: Callable[[Path], None], game: str | None = None
) -> None:
    """Copy every game, or one. `path` changes only once the copy is on disk and passes `check`."""
    try:
        _make_way(database, path)
        # Only its owner can read this.
        handle, name = tempfile.mkstemp(UNFINISHED, f".{path.name[:100]}.", path.parent)
        os.close(handle)
        part = Path(name)
        try:
            _fill(database, part, game)
            seal.seal(part)
            check(part)
            part.replace(path)
        finally:
            for leftover in (part, Path(f"{part}-journal")):
                leftover.unlink(missing_ok=True)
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
        return
    engine = sqlite.make_engine(path)
    try:
        with as_store_down(), engine.begin() as target, database.instant() as source:
            target.exec_driver_sql("BEGIN")
            versions.upgrade(target)
            for table in schema.metadata.sorted_tables:
                # Of the server's own, one game needs only to know when the server was down.
                if game is None or game_column(table) is not None or table is schema.uptime:
                    copy_rows(source, target, table, game)
    finally:
        engine.dispose()


@contextmanager
def scratch_copy(path: Path) -> Iterator[Store]:
    """A file's games, in today's schema. The file itself is checked and read, never written."""
    if not path.is_file():
        raise BadInput(f"{path}: there is no such file.")
    if sqlite.examine(path, thorough=True) is None:
        raise BadInput(f"{path}: this file is empty.")
    with tempfile.TemporaryDirectory(prefix="dustup-") as folder:
        copy = Path(folder) / "copy.db"
        with sqlite.looking_at(path) as source:
            sqlite.copy_file(source, copy)
        copy.chmod(0o600)
        seal.seal(copy)  # it has the original's checksum, but its own layout
        with closing(Store(str(copy))) as store:
            store.database.name = str(path)
            try:
                yield store
            except StoreDown as error:
                raise BadInput(f"{path}: cannot be read: {error}.") from None


def require_whole_logs(path: Path) -> None:
    """A quick check, for when there is no time to replay."""
    games, log = schema.games, schema.log
    rows = sa.select(sa.func.count()).where(log.c.game == games.c.id).scalar_subquery()
    with sqlite.looking_at(path) as connection:
        if game := connection.scalar(sa.select(games.c.id).where(games.c.head != rows)):
            raise BadInput(f"Game {game}: rows are missing from its log. Run 'dustup verify'.")
