"""Of the servers that share a database, only one talks to Discord for a game."""

from contextlib import suppress
from hashlib import blake2s

import sqlalchemy as sa
from filelock import FileLock, Timeout

from dustup.store import Store
from dustup.store.failures import as_store_down


class Claim:
    """It ends with its process, however that ends. Its methods block."""

    def __init__(self, store: Store, game: str, key: str) -> None:
        self._store, self._game = store, game
        self._number = int.from_bytes(blake2s(f"discord {key}".encode(), digest_size=7).digest())
        self._file: FileLock | None = None
        self._connection: sa.Connection | None = None

    def take(self) -> bool:
        """Gives whether this server has it."""
        if self._store.database.sqlite:
            path = self._store.local_path(f"discord-{self._game}.lock")
            self._file = FileLock(path, thread_local=False)
            with suppress(Timeout):
                self._file.acquire(blocking=False)
            return self._file.is_locked
        with as_store_down():
            engine = self._store.database.engine
            self._connection = engine.connect().execution_options(isolation_level="AUTOCOMMIT")
            self._connection.detach()  # so that closing it frees the lock
            number = sa.literal(self._number, sa.BigInteger)
            return bool(self._connection.scalar(sa.select(sa.func.pg_try_advisory_lock(number))))

    def check(self) -> None:
        """Raises `StoreDown` if the database has ended it, as a restart of PostgreSQL does."""
        if self._connection:
            with as_store_down():
                self._connection.execute(sa.select(1))

    def release(self) -> None:
        if self._file:
            self._file.release()
        if self._connection:
            with suppress(sa.exc.SQLAlchemyError):
                self._connection.close()
