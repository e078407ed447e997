"""Restoring or deleting a large game on SQLite, whose one write lock every game shares.

A transfer's pieces are first stored beside the game, which changes nothing. One commit then decides
it, and closes the game. After that, any process can put the pieces in place, a commit at a time,
and the last commit opens the game again. So a crash leaves either the old game or the new one.

A new game's long rows can go in ahead of it too. If the game never follows, they are deleted so.
"""

import secrets
import shutil
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from dustup.errors import BadInput
from dustup.store import sqlite
from dustup.store.database import Database
from dustup.store.failures import DiskFull, StoreDown
from dustup.store.large.pieces import LONG_TABLES, Piece, is_in_place, put_in_place, unpacked
from dustup.store.records import BEING_RESTORED
from dustup.store.schema import games, pieces, transfers

GATHERING, DECIDED, DROPPED = "gathering", "decided", "dropped"
AHEAD = "ahead"  # rows are being stored for a game that is not there yet
PAUSE = 0.01  # seconds between commits: other writers poll for the lock, and do not queue
FORSAKEN = 3_600  # seconds after which a transfer that is still undecided is dropped
_AT_ONCE = 8  # pieces that one commit stores or discards
_CHECKPOINT_EVERY = 4  # commits, since a checkpoint too holds the lock, for as long as it takes
_SPARE_ROOM = 32 << 20

Write = Callable[[], AbstractContextManager[sa.Connection]]


class Paced:
    """Gives write transactions, and leaves the lock free between them."""

    def __init__(self, database: Database) -> None:
        self._database, self._commits, self._not_before = database, 0, 0.0
        with database.read() as connection:
            self._shared = database.sqlite and _any_game_open(connection)

    @contextmanager
    def __call__(self) -> Iterator[sa.Connection]:
        self._commits += 1
        if self._shared and self._commits % _CHECKPOINT_EVERY == 0:
            with self._turn(), self._database.write() as connection:
                sqlite.checkpoint(connection)
        with self._turn(), self._database.write() as connection:
            yield connection

    @contextmanager
    def _turn(self) -> Iterator[None]:
        if self._shared:
            time.sleep(max(0, self._not_before - time.monotonic()))
        began = time.monotonic()
        yield
        now = time.monotonic()
        self._not_before = now + min(max(PAUSE, (now - began) / 2), 10 * PAUSE)


def _any_game_open(connection: sa.Connection) -> bool:
    return bool(connection.scalar(sa.select(sa.exists().where(games.c.head != BEING_RESTORED))))


def _now() -> int:
    return int(time.time())


def _change(connection: sa.Connection, transfer: str, at: str, **values: Any) -> bool:
    """False unless the transfer is at this stage."""
    update = transfers.update().filter_by(id=transfer, stage=at)
    return bool(connection.execute(update.values(touched=_now(), **values)).rowcount)


def _overtaken(game: str) -> BadInput:
    return BadInput(f"Game {game} is being restored or deleted by someone else. Try again.")


def gather(database: Database, game: str, cut: Iterable[Piece]) -> str:
    """Store the pieces, and give the transfer's id."""
    transfer, write = secrets.token_hex(8), Paced(database)
    with write() as connection:
        drop(connection, transfers.c.subject == game)
        row = {"id": transfer, "subject": game, "stage": GATHERING, "head": 0, "touched": _now()}
        connection.execute(transfers.insert(), row)
    for batch in _batches(transfer, cut):
        with write() as connection:
            if not _change(connection, transfer, GATHERING):
                raise _overtaken(game)
            connection.execute(pieces.insert(), batch)
    return transfer


def _batches(transfer: str, cut: Iterable[Piece]) -> Iterator[list[dict[str, Any]]]:
    batch: list[dict[str, Any]] = []
    for number, piece in enumerate(cut):
        if len(batch) == _AT_ONCE or sum(len(each["body"]) for each in batch) > 1 << 20:
            yield batch
            batch = []
        batch.append({"transfer": transfer, "number": number, "body": piece.packed()})
    yield batch


@contextmanager
def ahead_of(database: Database, game: str) -> Iterator[Write]:
    """Gives transactions for a new game's long rows. Create it, and call `arrive`, in the last."""
    paced = Paced(database)
    with paced() as connection:
        row = {"id": game, "subject": game, "stage": AHEAD, "head": 0, "touched": _now()}
        connection.execute(transfers.insert(), row)
        for batch in _batches(game, (Piece(str(table.name)) for table in LONG_TABLES)):
            connection.execute(pieces.insert(), batch)

    @contextmanager
    def write() -> Iterator[sa.Connection]:
        with paced() as connection:
            if not _change(connection, game, AHEAD):
                raise BadInput("Saving the game was interrupted, so it has not begun. Try again.")
            yield connection

    try:
        yield write
    except Exception:
        give_up(database, [game])
        raise


def arrive(connection: sa.Connection, game: str) -> None:
    """The rows that went ahead of this game are now its own."""
    connection.execute(pieces.delete().filter_by(transfer=game))
    connection.execute(transfers.delete().filter_by(id=game))


def require_room(database: Database, size: int) -> None:
    """Once a transfer is decided there is no going back, so it must be sure to fit."""
    if shutil.disk_usage(Path(database.name).absolute().parent).free < size + _SPARE_ROOM:
        raise DiskFull(f"it needs {(size + _SPARE_ROOM) >> 20} MB of free space on the disk")


def require_settled(connection: sa.Connection, game: str) -> None:
    if connection.scalar(sa.select(transfers.c.id).filter_by(subject=game, stage=DECIDED)):
        raise _overtaken(game)


def decide(connection: sa.Connection, transfer: str, game: str) -> None:
    """The game, unless this transaction has deleted it, is closed until `settle` is done."""
    head = connection.scalar(sa.select(games.c.head).filter_by(id=game))
    if not _change(connection, transfer, GATHERING, stage=DECIDED, head=head or 0):
        raise _overtaken(game)
    connection.execute(games.update().filter_by(id=game).values(head=BEING_RESTORED))


def drop(connection: sa.Connection, *which: sa.ColumnElement[bool]) -> None:
    """Give up these transfers, unless they are decided. `settle` clears their pieces away."""
    # The pieces of a game that never arrived are empty, so putting them in place deletes its rows.
    for stage, then in (GATHERING, DROPPED), (AHEAD, DECIDED):
        update = transfers.update().filter_by(stage=stage).where(*which)
        connection.execute(update.values(stage=then))


def give_up(database: Database, chosen: Collection[str]) -> None:
    """Clear up after a failure with these games, if the database allows it just now."""
    with suppress(StoreDown):
        with database.write() as connection:
            drop(connection, transfers.c.subject.in_(chosen))
        settle(database)


def unsettled(database: Database, *, idle: int = 0) -> list[str]:
    """The transfers that `settle` would finish, of those left alone for `idle` seconds."""
    with database.read() as connection:
        found = connection.execute(sa.select(transfers).order_by(transfers.c.stage)).all()
    return [
        each.id
        for each in found
        if abs(_now() - each.touched) >= (FORSAKEN if each.stage in (GATHERING, AHEAD) else idle)
    ]


def settle(database: Database, *, idle: int = 0) -> None:
    """Finish what has been decided, and clear away what never will be."""
    for transfer in unsettled(database, idle=idle):
        write = Paced(database)
        with write() as connection:
            drop(connection, transfers.c.id == transfer)
        _settle(database.read, write, transfer)


def settle_copy(connection: sa.Connection) -> None:
    """For a copy that was taken in the middle of a transfer, and that nobody else has open."""
    drop(connection)
    for transfer in connection.scalars(sa.select(transfers.c.id)).all():
        _settle(lambda: nullcontext(connection), lambda: nullcontext(connection), transfer)


def _settle(read: Write, write: Write, transfer: str) -> None:
    """Another process may be at it too, so a piece is used only in the commit that finds it."""
    ours = pieces.c.transfer == transfer
    with read() as connection:
        found = connection.execute(sa.select(transfers).filter_by(id=transfer)).first()
        numbers = connection.scalars(
            sa.select(pieces.c.number).where(ours).order_by("number")
        ).all()
    if found is None:
        return
    spent: list[int] = []

    def discard(connection: sa.Connection) -> None:
        connection.execute(pieces.delete().where(ours, pieces.c.number.in_(spent)))
        _change(connection, transfer, found.stage)
        spent.clear()

    for number in numbers:
        this, piece = (ours, pieces.c.number == number), None
        with read() as connection:
            body = connection.scalar(sa.select(pieces.c.body).where(*this))
            if body and found.stage == DECIDED:
                piece = unpacked(body)
                piece = None if is_in_place(connection, found.subject, piece) else piece
        if piece is None:
            spent.append(number)
        while piece or len(spent) >= _AT_ONCE:
            with write() as connection:
                there = piece and connection.scalar(sa.select(sa.exists().where(*this)))
                if piece and (not there or put_in_place(connection, found.subject, piece)):
                    spent.append(number)
                    piece = None
                discard(connection)
    with write() as connection:
        discard(connection)
        ended = connection.execute(transfers.delete().filter_by(id=transfer)).rowcount
        if ended and found.stage == DECIDED:
            connection.execute(games.update().filter_by(id=found.subject).values(head=found.head))
