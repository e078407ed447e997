"""Checks that rows are as they were written, and that a game's tables agree with its log."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
import sqlalchemy as sa

from dustup.core.events import Event
from dustup.engine.log import Item, Row
from dustup.store import checksums, schema
from dustup.store.backups import game_column
from dustup.store.history import PARTS
from dustup.store.large.settling import AHEAD, DECIDED
from dustup.store.schema import games, history, log, readers, transfers
from dustup.store.transaction import Transaction

MISSING_ROWS = "rows are missing from its log"


def sentence(game: str, fault: str) -> str:
    return f"Game {game}: {fault}." if game else f"The server's own data: {fault}."


def damage(connection: sa.Connection) -> dict[str, list[str]]:
    """What checksums and counts show, with no replay. It is by game, and "" is the server."""
    known = [game for game in connection.scalars(sa.select(games.c.id)) if isinstance(game, str)]
    found: defaultdict[str, list[str]] = defaultdict(list)
    for table in schema.metadata.sorted_tables:
        if "checked" in table.info:
            rows = checksums.damaged_rows(connection, table)
            for game, n in Counter(_owner(table, row, known) for row in rows).items():
                some = f"{n} rows" if n > 1 else "1 row"
                found[game].append(f"the checksum is wrong in {some} of the table '{table.name}'")
    logged = sa.select(sa.func.count()).where(log.c.game == games.c.id).scalar_subquery()
    for game in connection.scalars(sa.select(games.c.id).where(games.c.head > logged)):
        found[game].append(MISSING_ROWS)
    return dict(found)


def _owner(table: sa.Table, row: dict[str, Any], known: Sequence[str]) -> str:
    """The damage can be in the game's id itself, and then the checksum shows whose row it was."""
    column = game_column(table)
    if column is None:
        return ""
    for game in known:
        if checksums.of_row(table, row | {column.name: game}) == row[checksums.CHECKSUM]:
            return game
    return row[column.name] if row[column.name] in known else ""


def lost_games(connection: sa.Connection) -> list[str]:
    """The ids of games that have rows, but are not in the list of games."""
    lost: set[str] = set()
    for table in schema.metadata.sorted_tables:
        if (column := game_column(table)) is not None and table is not games:
            select = sa.select(column).distinct().except_(sa.select(games.c.id))
            lost.update(connection.scalars(select))
    coming_or_going = sa.select(transfers.c.subject).where(transfers.c.stage.in_((AHEAD, DECIDED)))
    return sorted(map(str, lost - {"", *connection.scalars(coming_or_going)}))


def faults(tx: Transaction, rows: Sequence[Row[Event]]) -> Iterator[str]:
    last = sa.select(sa.func.max(log.c.seq)).where(log.c.game == tx.game)
    if tx.connection.scalar(last) != tx.record.head:
        yield f"its log goes on past row {tx.record.head}, where it should end"
    yield from _history_faults(tx, rows)


def _history_faults(tx: Transaction, rows: Sequence[Row[Event]]) -> Iterator[str]:
    connection, void = tx.connection, {seq for row in rows for seq in row.voids}
    first, last = tx.uncrossed() or (0, 0)
    filed: defaultdict[int, set[str]] = defaultdict(set)
    for each in connection.execute(sa.select(readers).where(readers.c.game == tx.game)):
        filed[each.place].add(each.reader)
    told: defaultdict[int, set[str]] = defaultdict(set)
    decode = msgspec.json.Decoder(Item).decode
    for stored in connection.execute(sa.select(history).where(history.c.game == tx.game)):
        seq = stored.place // PARTS
        try:
            item = decode(stored.body)
        except (msgspec.DecodeError, UnicodeError, TypeError):
            yield f"the history of row {seq} cannot be read"
            continue
        entry = item.entry
        told[seq].update(entry.to)
        audience = filed.pop(stored.place, set()), stored.gm, stored.private
        if audience != (set(entry.to), entry.gm, entry.private):
            yield f"the history of row {seq} is filed under the wrong readers"
        undone = stored.undone or (seq in void and first <= seq <= last)
        place = seq, stored.id, stored.thread, undone
        if place != (item.seq, item.id, entry.thread, seq in void) or seq > len(rows):
            yield f"the history of row {seq} does not match the log"
    gone = {place // PARTS for place in filed}
    gone.update(row.seq for row in rows if not told[row.seq].issuperset(row.told))
    for seq in sorted(gone):
        yield f"history is missing from row {seq}"
