"""The store: all the games in one database. Every method blocks, and can raise `StoreDown`."""

import secrets
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from hashlib import blake2s
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec
import sqlalchemy as sa
from platformdirs import user_data_path

from dustup.store.before_upgrade import copy_kept
from dustup.store.checksums import CHECKSUM
from dustup.store.database import Database
from dustup.store.failures import StoreDown
from dustup.store.records import GameRecord, Seat
from dustup.store.schema import games, notes, seats
from dustup.store.transaction import RECORDS, Transaction, seat_from


class Store:
    def __init__(self, target: str | Database, *, create: bool = True) -> None:
        """`target` is a path or a postgresql:// URL. Raises `BadInput` if it cannot be opened."""
        if isinstance(target, str):
            target = Database(target, create=create, upgrading=_with_a_copy_kept)
        self.database = target
        dialect = self.database.engine.dialect.name  # the other one is slow to load
        self._insert = import_module(f"sqlalchemy.dialects.{dialect}").insert

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker that is handed the store opens the same database for itself."""
        return _reopened, (self.database.target,)

    def close(self) -> None:
        self.database.close()

    @contextmanager
    def create(self, record: GameRecord) -> Iterator[Transaction]:
        with self.database.write() as connection:
            connection.execute(games.insert().values(msgspec.structs.asdict(record)))
            yield Transaction(connection, record.id, lock=True)

    @contextmanager
    def lock(self, game: str) -> Iterator[Transaction]:
        """Nobody else writes to the game until the block ends, and then it is all on disk."""
        with self.database.write() as connection:
            yield Transaction(connection, game, lock=True)

    @contextmanager
    def read(self, game: str) -> Iterator[Transaction]:
        """All that the block reads is from one moment."""
        with self.database.instant() as connection:
            yield Transaction(connection, game, lock=False)

    def games(self) -> list[GameRecord]:
        with self.database.read() as connection:
            found = connection.execute(RECORDS.order_by(games.c.created, games.c.id))
            return [GameRecord(*row) for row in found]

    def seat(self, *, token: str = "", code: str = "") -> Seat | None:
        """The seat with this token or code, unless it is revoked."""
        column, value = (seats.c.token, token) if token else (seats.c.code, code)
        if not (value.isascii() and value.isalnum()):
            return None
        with self.database.read() as connection:
            row = connection.execute(sa.select(seats).where(column == value)).first()
        return seat_from(row) if row and not row.revoked else None

    def notes(self, game: str = "", seat: str = "") -> dict[str, str]:
        select = sa.select(notes.c.name, notes.c.value)
        with self.database.read() as connection:
            found = connection.execute(select.where(notes.c.game == game, notes.c.seat == seat))
            return dict(found.all())

    def note(self, name: str, value: str, game: str = "", seat: str = "") -> None:
        """Keep a small fact outside the log. An empty value removes it."""
        key, value = {"game": game, "seat": seat, "name": name}, value.replace("\0", "")
        with self.database.write() as connection:
            if value:
                insert = self._insert(notes).values(**key, value=value)
                new = {"value": value, CHECKSUM: insert.excluded[CHECKSUM]}
                connection.execute(insert.on_conflict_do_update(index_elements=list(key), set_=new))
            else:
                connection.execute(notes.delete().filter_by(**key))

    def note_if_possible(self, name: str, value: str, game: str = "", seat: str = "") -> None:
        """For a note that is not worth failing a page for, as on a full disk."""
        with suppress(StoreDown):
            self.note(name, value, game, seat)

    def operator_token(self) -> str:
        if "operator" not in self.notes():
            insert = self._insert(notes).on_conflict_do_nothing()
            with self.database.write() as connection:
                token = secrets.token_hex(16)
                connection.execute(insert.values(game="", seat="", name="operator", value=token))
        return self.notes()["operator"]

    def replace_operator_token(self) -> None:
        self.note("first operator", self.lasting_name())
        self.note("operator", secrets.token_hex(16))

    def lasting_name(self) -> str:
        """A secret that tells this database from others, and outlasts a new operator's link."""
        return self.notes().get("first operator") or self.operator_token()

    def local_path(self, name: str) -> Path:
        """Where this machine keeps something of its own for this database. No backup holds it."""
        if self.database.sqlite:
            return Path(f"{Path(self.database.name).absolute()}-{name}")
        return _in_data_folder(self.lasting_name(), name)


def _in_data_folder(database: str, name: str) -> Path:
    digest = blake2s(database.encode(), digest_size=4).hexdigest()
    return user_data_path("dustup", appauthor=False) / f"postgresql-{digest}-{name}"


def _with_a_copy_kept(database: Database) -> AbstractContextManager[None]:
    store = Store(database)
    if database.sqlite or "operator" in store.notes():
        return copy_kept(database, store.local_path("kept"))
    # Its lasting name cannot be made yet, because nothing may be written to the old schema.
    return copy_kept(database, _in_data_folder(database.name, "kept"))


def _reopened(target: str) -> Store:
    store = Store(Database(target, create=False, examined=True))
    weakref.finalize(store, store.database.close)
    return store
