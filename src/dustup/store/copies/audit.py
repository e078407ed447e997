"""Checks that rows are as they were written, and that a game's tables agree with its log."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa

from dustup.engine.history import place_of
from dustup.engine.recorder import Recorder
from dustup.store import checksums, schema
from dustup.store.copying import game_column
from dustup.store.schema import games, history, log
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
    return sorted(map(str, lost - {""}))


def faults(tx: Transaction, game: Recorder) -> Iterator[str]:
    """`game` has been loaded from these tables."""
    last = sa.select(sa.func.max(log.c.seq)).where(log.c.game == tx.game)
    if tx.connection.scalar(last) != tx.record.head:
        yield f"its log goes on past row {tx.record.head}, where it should end"
    places = sa.select(history.c.place).where(history.c.game == tx.game).order_by(history.c.place)
    if tx.connection.scalars(places).all() != list(map(place_of, game.history.items)):
        yield "its history does not match the log"
    told: defaultdict[int, set[str]] = defaultdict(set)
    for item in game.history.items:
        told[item.seq].update(item.entry.to)
    for row in game.log.rows:
        if not told[row.seq].issuperset(row.told):
            yield f"history is missing from row {row.seq}"
