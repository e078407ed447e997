"""Moving games' rows from one database into another, and deleting them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager

import sqlalchemy as sa
from msgspec.structs import replace

from dustup.errors import BadInput
from dustup.store import outbox, schema, sqlite
from dustup.store.backups import copy_rows
from dustup.store.checksums import sound_rows
from dustup.store.database import Database, StoreDown, insert
from dustup.store.large import settling
from dustup.store.large.pieces import LONG_TABLES, SHORT_TABLES, Piece, cut
from dustup.store.large.sizes import is_small
from dustup.store.records import GameRecord, Seat
from dustup.store.schema import games, notes, uptime
from dustup.store.transaction import NoSuchGame, Transaction
from dustup.store.uptime import spans as uptime_spans

_TABLES = (*SHORT_TABLES, *LONG_TABLES)


def copy_games(
    copy: Database,
    database: Database,
    chosen: Sequence[str],
    now: int,
    admit: Callable[[Transaction, GameRecord], None],
) -> None:
    """All of them or none. `admit` is shown each game that would be written over, and what with.

    It refuses with `BadInput`. Running servers will read the games afresh.
    """
    settling.settle(database)
    # PostgreSQL locks each game by itself, so there a long transaction holds up no other game.
    in_pieces = database.sqlite and not (is_small(copy, chosen) and is_small(database, chosen))
    gathered: dict[str, str] = {}
    with copy.instant() as source, _settled_afterwards(database, chosen if in_pieces else ()):
        if in_pieces:
            with database.read() as target:  # so that a refusal comes at once
                _admit_all(source, target, chosen, admit)
            settling.require_room(database, sqlite.size(source) * 3 // 2)
            gathered = {g: settling.gather(database, g, cut(source, g)) for g in chosen}
        with database.write() as target:
            _admit_all(source, target, chosen, admit)
            for game in chosen:
                _copy_game(source, target, game, SHORT_TABLES if in_pieces else _TABLES)
                if in_pieces:
                    settling.decide(target, gathered[game], game)
            _copy_server_notes(source, target, now)


@contextmanager
def _settled_afterwards(database: Database, chosen: Collection[str]) -> Iterator[None]:
    if not chosen:
        yield
        return
    try:
        yield
    except Exception:
        settling.give_up(database, chosen)
        raise
    try:
        settling.settle(database)
    except StoreDown as error:
        raise BadInput(
            f"The change is saved, but could not be finished: {error}. "
            "dustup finishes it by itself once the database can be written to."
        ) from None


def _locked(target: sa.Connection, game: str) -> Transaction | None:
    try:
        return Transaction(target, game, lock=True)
    except NoSuchGame:
        return None


def _admit_all(
    source: sa.Connection,
    target: sa.Connection,
    chosen: Sequence[str],
    admit: Callable[[Transaction, GameRecord], None],
) -> None:
    refusals: list[str] = []
    for game in chosen:
        try:
            settling.require_settled(target, game)
            if old := _locked(target, game):
                admit(old, Transaction(source, game, lock=False).record)
        except BadInput as error:
            refusals += error.messages
    if refusals:
        raise BadInput(*refusals, "Nothing was restored.")


def _copy_game(
    source: sa.Connection, target: sa.Connection, game: str, tables: Iterable[sa.Table]
) -> None:
    old = _locked(target, game)
    seats = old.seats() if old else []
    owners = ["", *(seat.id for seat in seats)]
    noted = {owner: old.notes(owner) for owner in owners} if old else {}
    for table in tables:
        # The game's own row stays, since other processes may be waiting for its lock.
        if not (old and table is games):
            _clear(target, table, game)
            if table is not schema.outbox:  # notices that were waiting have gone out or gone stale
                copy_rows(source, target, table, game)
    if old:
        new = source.execute(sa.select(games).where(games.c.id == game)).one()._asdict()
        new |= {"seating": old.record.seating, "restores": old.record.restores + 1}
        target.execute(games.update().where(games.c.id == game).values(new))
    tx = Transaction(target, game, lock=True)
    if old:
        tx.keep_seats(_present_access(tx.seats(), seats, tx.record.head))
    # Going back in time must not restart mail that was stopped, or use a deleted webhook again.
    for owner in noted.keys() & {"", *(seat.id for seat in tx.seats())}:
        for name in outbox.NOTES:
            tx.note(name, noted[owner].get(name, ""), owner)


def _clear(connection: sa.Connection, table: sa.Table, game: str) -> None:
    connection.execute(table.delete().where(table.c["id" if table is games else "game"] == game))


def delete_game(tx: Transaction) -> None:
    """In one transaction, however large it is."""
    for table in _TABLES:
        _clear(tx.connection, table, tx.game)


def delete_if_unchanged(database: Database, seen: GameRecord) -> None:
    game, in_pieces = seen.id, database.sqlite and not is_small(database, [seen.id])
    with _settled_afterwards(database, [game] if in_pieces else ()):
        nothing = (Piece(str(table.name)) for table in LONG_TABLES)
        transfer = settling.gather(database, game, nothing) if in_pieces else None
        with database.write() as connection:
            tx = Transaction(connection, game, lock=True)
            if (tx.record.head, tx.record.seating) != (seen.head, seen.seating):
                raise BadInput("Someone played in this game just now, so it has not been deleted.")
            if transfer is None:
                delete_game(tx)
                return
            for table in SHORT_TABLES:
                _clear(connection, table, game)
            settling.decide(connection, transfer, game)


def _present_access(restored: Sequence[Seat], present: Sequence[Seat], head: int) -> list[Seat]:
    """Going back in time must neither let a revoked seat in again, nor shut its heir out."""
    seats = {seat.id: seat for seat in restored}
    cast = {"", *(seat.character for seat in restored)}
    for seat in present:
        if known := seats.get(seat.id):
            seats[seat.id] = replace(known, revoked=known.revoked or seat.revoked)
        elif seat.character in cast:
            seats[seat.id] = replace(seat, private_from=min(seat.private_from, head + 1))
    return list(seats.values())


def _copy_server_notes(source: sa.Connection, target: sa.Connection, now: int) -> None:
    """Give a database that has never been served the operator's link and the server's notes."""
    if not target.scalar(sa.select(sa.exists().where(notes.c.game == ""))):
        insert(target, notes, sound_rows(source, notes, notes.c.game == ""))
    if not target.scalar(sa.select(sa.func.count()).select_from(uptime)):
        target.execute(uptime.insert().values(since=now, until=now))  # downtime starts here


def downtime(source: sa.Connection, now: int) -> list[tuple[int, int]]:
    """The spans in which the copy's games had no server, the last of which ends now."""
    spans = uptime_spans(source)
    stops, starts = [0, *(until for _, until in spans)], [*(since for since, _ in spans), now]
    gaps = list(zip(stops, starts, strict=True))
    return [(since, until) for since, until in gaps[bool(spans) :] if since < until <= now]
