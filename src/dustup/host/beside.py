"""What a server keeps beside its database: things of this machine, which no backup should hold."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import blake2s
from pathlib import Path

from platformdirs import user_data_path

from dustup.store.store import Store


def beside(store: Store, what: str) -> Path:
    name = store.database.name
    if store.database.sqlite:
        return Path(f"{Path(name).absolute()}-{what}")
    digest = blake2s(store.operator_token().encode(), digest_size=4).hexdigest()
    return user_data_path("dustup", appauthor=False) / f"postgresql-{digest}-{what}"


@contextmanager
def serving_lock(store: Store) -> Iterator[bool]:
    """Gives False if another process holds it. SQLite's lock is portable, and ends with a crash."""
    path = beside(store, "serving")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(path, timeout=0.2, isolation_level=None)
    except (OSError, sqlite3.Error):  # where nobody can take it, nobody holds it
        yield True
        return
    with closing(lock):
        taken = False
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            taken = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        yield not taken
