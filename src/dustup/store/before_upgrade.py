"""The backup that is kept before a migration, in the schema that the earlier release can read."""

import logging
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from errno import ENOSPC
from pathlib import Path

import sqlalchemy as sa

from dustup.errors import BadInput
from dustup.store import schema, seal, sqlite, versions
from dustup.store.copying import copy_as_at
from dustup.store.database import Database
from dustup.store.failures import FULL_DISK, DiskFull, as_store_down
from dustup.store.private import restrict_on_windows


@contextmanager
def copy_kept(database: Database, folder: Path) -> Iterator[None]:
    """The block migrates. If the disk fills, nothing has changed, and the copy makes way."""
    try:
        path = _keep(database, folder)
    except (OSError, sqlite3.Error) as error:
        full = getattr(error, "sqlite_errorname", "") in FULL_DISK
        if full or getattr(error, "errno", 0) == ENOSPC:
            raise DiskFull(str(error)) from None
        cause = getattr(error, "strerror", None) or error
        raise BadInput(
            f"{database.name}: it has not been upgraded, because no copy of it could be kept "
            f"in {folder}: {cause}."
        ) from None
    try:
        yield
    except DiskFull:
        if path:
            path.unlink(missing_ok=True)
        raise
    if path:
        logging.getLogger("dustup").warning("The database is upgraded. Its copy is %s", path)


def _keep(database: Database, folder: Path) -> Path | None:
    with database.instant() as source:
        revision = versions.revision(source, database.name)
        if revision is None or revision == schema.REVISION:  # another process got there first
            return None
        folder.mkdir(0o700, parents=True, exist_ok=True)
        stem = f"all-before-upgrading-{datetime.now(UTC):%Y%m%d-%H%M%S}"
        handle, name = tempfile.mkstemp(".part", f".{stem}.", folder)
        os.close(handle)
        part = Path(name)
        try:
            restrict_on_windows(part)
            _fill(source, part, revision)
            seal.seal(part)
            return part.replace(folder / f"{stem}.db")
        finally:
            part.unlink(missing_ok=True)


def _fill(source: sa.Connection, part: Path, revision: str) -> None:
    engine = sqlite.private_engine(part)
    try:
        with as_store_down(), engine.begin() as target:
            if source.dialect.name == "sqlite":  # by pages, so that a damaged value stops nothing
                sqlite.driver(source).backup(sqlite.driver(target))
                target.exec_driver_sql("PRAGMA journal_mode=DELETE")
            else:
                target.exec_driver_sql("BEGIN")
                copy_as_at(revision, source, target)
    finally:
        engine.dispose()
