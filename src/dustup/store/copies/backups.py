"""A backup is a sealed SQLite file, whichever store it came from."""

import glob
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from dustup.errors import BadInput
from dustup.store import checksums, schema, seal, sqlite, versions
from dustup.store.copying import GAME_TABLES, copy_as_at, copy_rows
from dustup.store.database import Database, insert
from dustup.store.failures import Corrupt, Damaged, DiskFull, NoRoom, StoreDown
from dustup.store.private import restrict_on_windows
from dustup.store.store import Store

_UNFINISHED = ".part"


def write_backup(
    database: Database, path: Path, check: Callable[[Store], None], game: str | None = None
) -> None:
    """Copy every game, or one. `path` changes only once the copy is on disk and passes `check`."""
    try:
        _make_way(database, path)
        remove_unfinished(path.parent, path.name)
        # Only its owner can read this.
        handle, name = tempfile.mkstemp(_UNFINISHED, f".{path.name[:100]}.", path.parent)
        os.close(handle)
        part = Path(name)
        restrict_on_windows(part)
        try:
            with private_store(part) as copy:
                _fill(database, copy, game)
            seal.seal(part)
            sqlite.examine(part, thorough=True)
            with private_store(part) as copy:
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


def remove_unfinished(folder: Path, prefix: str = "") -> None:
    """Remove what killed backups have left here, of those whose names begin so."""
    with suppress(OSError):
        for leftover in folder.glob(f".{glob.escape(prefix[:100])}*{_UNFINISHED}*"):
            leftover.unlink(missing_ok=True)


def _make_way(database: Database, path: Path) -> None:
    if not path.exists():
        return
    if database.sqlite and path.samefile(database.name):
        raise BadInput(f"{path}: this is the database itself. Choose another file.")
    if not path.is_file() or (path.stat().st_size and not seal.is_sealed(path)):
        raise BadInput(f"{path}: something other than a backup is there. Choose another file.")


def _fill(database: Database, copy: Store, game: str | None) -> None:
    with copy.database.write() as target, database.instant() as source:
        versions.upgrade(target)
        copy_rows(source, target, GAME_TABLES, game)
        insert(target, schema.uptime, checksums.sound_rows(source, schema.uptime))


def backup_bytes(database: Database, check: Callable[[Store], None], game: str | None) -> bytes:
    """What `write_backup` would write, without a file that a killed process would leave behind."""
    with private_store(None) as copy:
        _fill(database, copy, game)
        check(copy)
        with copy.database.read() as connection:
            return seal.sealed(sqlite.driver(connection).serialize())


def private_store(path: Path | None, name: str = "the copy") -> closing[Store]:
    """A SQLite file that nobody else has open, or with no path a temporary database."""
    return closing(Store(Database(name, copy=sqlite.private_engine(path))))


@contextmanager
def scratch_copy(path: Path, into: Path | None = None) -> Iterator[Store]:
    """A file's games, in today's schema. The file itself is checked and read, never written."""
    if not path.is_file():
        raise BadInput(f"{path}: there is no such file.")
    if (revision := sqlite.examine(path, thorough=True)) is None:
        raise BadInput(f"{path}: this file is empty.")
    with private_store(into, str(path)) as store:
        try:
            with store.database.write() as target:
                with sqlite.looking_at(path) as source:
                    source.exec_driver_sql("BEGIN")
                    copy_as_at(revision, source, target)
                if revision != schema.REVISION:
                    versions.upgrade(target)
            yield store
        except Corrupt as error:
            raise Damaged(path, str(error)) from None
        except DiskFull:
            raise NoRoom(path, "unpack it") from None
        except StoreDown as error:
            raise BadInput(f"{path}: cannot be read: {error}.") from None
