"""Moving games' rows from one database into another, and deleting them."""

from collections.abc import Callable, Sequence

import sqlalchemy as sa

from dustup.errors import BadInput
from dustup.store import outbox, schema
from dustup.store.checksums import sound_rows
from dustup.store.copies import access
from dustup.store.copying import GAME_TABLES, copy_rows, delete_rows
from dustup.store.database import Database, insert
from dustup.store.records import GameRecord, Relay
from dustup.store.schema import games, notes, uptime
from dustup.store.transaction import NoSuchGame, Transaction
from dustup.store.uptime import spans as uptime_spans


def copy_games(
    copy: Database,
    database: Database,
    chosen: Sequence[str],
    now: int,
    admit: Callable[[Transaction, GameRecord], None],
    *,
    new_links: bool = False,
) -> None:
    """In one transaction. `admit` is shown each game that would be written over, and what with.

    It refuses with `BadInput`. Running servers will read the games afresh.
    """
    # In the order of their ids, so that two restores cannot wait for each other's locks.
    with copy.instant() as source, database.write() as target:
        _admit_all(source, target, sorted(chosen), admit)
        for game in chosen:
            _copy_game(source, target, game)
            if new_links:
                access.renew_links(Transaction(target, game, lock=True))
        _copy_server_notes(source, target, now, new_links)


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
            if old := _locked(target, game):
                admit(old, Transaction(source, game, lock=False).record)
        except BadInput as error:
            refusals += error.messages
    if refusals:
        raise BadInput(*refusals, "Nothing was restored.")


def _copy_game(source: sa.Connection, target: sa.Connection, game: str) -> None:
    old = _locked(target, game)
    seats = old.seats() if old else []
    owners = ["", *(seat.id for seat in seats)]
    noted = {owner: old.notes(owner) for owner in owners} if old else {}
    if old:
        access.remember(old)
    # The game's own row stays, since other processes may be waiting for its lock.
    tables = [table for table in GAME_TABLES if not (old and table is games)]
    delete_rows(target, tables, game)
    # Notices that were waiting have gone out or gone stale.
    copy_rows(source, target, [table for table in tables if table is not schema.outbox], game)
    if old:
        new = source.execute(sa.select(games).where(games.c.id == game)).one()._asdict()
        new |= {"seating": old.record.seating, "restores": old.record.restores + 1}
        target.execute(games.update().where(games.c.id == game).values(new))
    tx = Transaction(target, game, lock=True)
    access.bring_up_to_date(tx)
    if relay := tx.relay():
        tx.keep_relay(Relay(relay.page, restored=True))
    # Going back in time must not restart mail that was stopped, or use a deleted webhook again.
    for owner in noted.keys() & {"", *(seat.id for seat in tx.seats())}:
        for name in outbox.NOTES:
            tx.note(name, noted[owner].get(name, ""), owner)


def delete_if_unchanged(database: Database, seen: GameRecord) -> None:
    with database.write() as connection:
        tx = Transaction(connection, seen.id, lock=True)
        if tx.record != seen:
            raise BadInput("Someone played in this game just now, so it has not been deleted.")
        access.remember(tx)
        delete_rows(connection, GAME_TABLES, seen.id)


def _copy_server_notes(
    source: sa.Connection, target: sa.Connection, now: int, new_links: bool
) -> None:
    """Give a database that has never been served the operator's link and the server's notes."""
    ours = notes.c.game == ""
    if not target.scalar(sa.select(sa.exists().where(ours, notes.c.seat == ""))):
        left_out = {*target.scalars(sa.select(notes.c.name).where(ours))}  # see `access.remember`
        left_out |= {"operator"} if new_links else set()
        insert(target, notes, sound_rows(source, notes, ours, notes.c.name.not_in(left_out)))
    if not target.scalar(sa.select(sa.func.count()).select_from(uptime)):
        target.execute(uptime.insert().values(since=now, until=now))  # downtime starts here


def downtime(source: sa.Connection, now: int) -> list[tuple[int, int]]:
    """The spans in which the copy's games had no server, the last of which ends now."""
    spans = uptime_spans(source)
    stops, starts = [0, *(until for _, until in spans)], [*(since for since, _ in spans), now]
    gaps = list(zip(stops, starts, strict=True))
    return [(since, until) for since, until in gaps[bool(spans) :] if since < until <= now]
