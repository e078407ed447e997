"""Copying rows between databases, for every kind of backup and restore."""

from collections.abc import Iterable

import sqlalchemy as sa

from dustup.store import checksums, schema, versions


def game_column(table: sa.Table) -> sa.Column[str] | None:
    """None for a table that belongs to the server."""
    return table.c.id if table.name == "games" else table.c.get("game")


GAME_TABLES = [table for table in schema.metadata.sorted_tables if game_column(table) is not None]


def copy_rows(
    source: sa.Connection,
    target: sa.Connection,
    tables: Iterable[sa.Table],
    game: str | None = None,
) -> None:
    """One game's rows, or all. They keep their checksums, so damage still shows in the copy."""
    for table in tables:
        select = sa.select(table) if game is None else sa.select(table).where(_of(table, game))
        # Without the columns' types, which would refuse a damaged value.
        insert = sa.table(table.name, *map(sa.column, table.c.keys())).insert()
        for rows in source.execute(checksums.batched(select, table)).mappings().partitions():
            target.execute(insert, [dict(row) for row in rows])


def copy_as_at(revision: str, source: sa.Connection, target: sa.Connection) -> None:
    """Give an empty database the schema of this revision, and every row of one that has it."""
    versions.upgrade(target, revision)
    its_tables = sa.MetaData()
    its_tables.reflect(target, only=lambda name, _: name != "alembic_version")
    copy_rows(source, target, its_tables.sorted_tables)


def delete_rows(connection: sa.Connection, tables: Iterable[sa.Table], game: str) -> None:
    for table in tables:
        connection.execute(table.delete().where(_of(table, game)))


def _of(table: sa.Table, game: str) -> sa.ColumnElement[bool]:
    column = game_column(table)
    assert column is not None
    return column == game
