"""Moving one game's rows from one database into another."""

from collections.abc import Sequence

import sqlalchemy as sa
from msgspec.structs import replace

from dustup.errors import BadInput
from dustup.store import outbox, schema
from dustup.store.backups import copy_rows, game_column
from dustup.store.checksums import sound_rows
from dustup.store.database import insert
from dustup.store.records import GameRecord, Seat
from dustup.store.schema import games, notes, uptime
from dustup.store.transaction import Transaction
from dustup.store.uptime import spans as uptime_spans

# A snapshot is made afresh, and notices that were waiting have gone out or gone stale.
_LEFT_BEHIND = (schema.snapshots, schema.outbox)


def copy_game(source: Transaction, target: sa.Connection, *, overwrite: bool) -> Transaction:
    """Gives the game's transaction in `target`, locked. Running servers will read it afresh."""
    game = source.game
    try:
        old = Transaction(target, game, lock=True)
    except LookupError:
        old = None
    if old and old.record.key != source.record.key:
        raise BadInput(f"Game {game}: a different game has this id. Restore into another --db.")
    if old and not overwrite:
        raise BadInput(f"Game {game} is there already. Add --replace to write over it.")
    seats = old.seats() if old else []
    owners = ["", *(seat.id for seat in seats)]
    noted = {owner: old.notes(owner) for owner in owners} if old else {}
    for table in schema.metadata.sorted_tables:
        # The game's own row stays, since other processes may be waiting for its lock.
        if (column := game_column(table)) is not None and not (old and table is games):
            target.execute(table.delete().where(column == game))
            if table not in _LEFT_BEHIND:
                copy_rows(source.connection, target, table, game)
    if old:
        new = source.connection.execute(sa.select(games).where(games.c.id == game)).one()._asdict()
        new |= {"seating": old.record.seating, "restores": old.record.restores + 1}
        target.execute(games.update().where(games.c.id == game).values(new))
    tx = Transaction(target, game, lock=True)
    if old:
        tx.keep_seats(_present_access(tx.seats(), seats, tx.record.head))
    # Going back in time must not restart mail that was stopped, or use a deleted webhook again.
    for owner in noted.keys() & {"", *(seat.id for seat in tx.seats())}:
        for name in outbox.NOTES:
            tx.note(name, noted[owner].get(name, ""), owner)
    return tx


def require_unchanged(target: sa.Connection, game: str, seen: GameRecord | None) -> None:
    """Locks the game. Whatever was played since it was `seen` is in no copy."""
    try:
        record = Transaction(target, game, lock=True).record
    except LookupError:
        return
    if record != seen:
        raise BadInput(
            f"Someone played in {record.title or 'this game'} just now. Pause it, and try again."
        )


def delete_game(tx: Transaction) -> None:
    for table in reversed(schema.metadata.sorted_tables):
        if (column := game_column(table)) is not None:
            tx.connection.execute(table.delete().where(column == tx.game))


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


def copy_server_notes(source: sa.Connection, target: sa.Connection, now: int) -> None:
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
