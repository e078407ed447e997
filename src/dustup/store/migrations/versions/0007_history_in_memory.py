"""History is searched in memory, so it is stored plainly. Read marks get a table of their own."""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy import BigInteger, Column, LargeBinary, Text

from dustup.store import checksums

revision = "0007"
down_revision = "0006"

notes = sa.table("notes", *map(sa.column, ("game", "seat", "name", "value")))
seats = sa.table("seats", *map(sa.column, ("id", "character", "private_from")))
history = sa.table("history", *map(sa.column, ("game", "place", "id", "body", "checksum")))

_IS_MARK = sa.or_(
    notes.c.name == "news_from", notes.c.name.like("read %"), notes.c.name.like("read:%")
)


def upgrade() -> None:
    _move_marks()
    op.drop_table("snapshots")
    op.drop_table("readers")
    with checksums.changing(op.get_bind(), "history", ("undone",)):
        _narrow_history()


def _move_marks() -> None:
    connection = op.get_bind()
    marks = op.create_table(
        "marks",
        Column("game", Text, primary_key=True),
        Column("reader", Text, primary_key=True),
        Column("topic", Text, primary_key=True),
        Column("position", BigInteger, nullable=False),
        Column("checksum", BigInteger),
        sqlite_with_rowid=False,
    )
    furthest: dict[tuple[str, str, str], int] = {}
    for note in connection.execute(sa.select(notes).where(_IS_MARK)).all():
        for reader, topic, position in _as_mark(connection, note):
            key = note.game, reader, topic
            furthest[key] = max(position, furthest.get(key, 0))
    names = "game", "reader", "topic", "position"
    rows = [dict(zip(names, (*key, at), strict=True)) for key, at in furthest.items()]
    op.bulk_insert(marks, rows)
    checksums.fill(connection, "marks")
    connection.execute(notes.delete().where(_IS_MARK))


def _as_mark(connection: sa.Connection, note: sa.Row[Any]) -> Iterator[tuple[str, str, int]]:
    """Nothing, if the note is damaged or marks no entry."""
    value = str(note.value)
    if note.name == "news_from":
        if value.isdecimal():
            yield note.seat, "news", int(value)
    elif note.name.startswith("read:"):
        first_row, _, since = value.partition(":")
        if since.isdecimal():
            yield f"{note.seat} {first_row}", f"handout {note.name[5:]}", int(since) + 1
    else:
        seat = connection.execute(sa.select(seats).where(seats.c.id == note.seat)).first()
        last = history.c.game == note.game, history.c.id == value.rpartition(" ")[2]
        place = connection.scalar(sa.select(sa.func.min(history.c.place + 0)).where(*last))
        if seat and place is not None:
            reader = f"{seat.character} {seat.private_from}" if seat.character else seat.id
            thread = "" if note.name == "read news" else note.name[5:]
            yield reader, f"thread {thread}", place + 1


def _narrow_history() -> None:
    narrow = op.create_table(
        "narrow_history",
        Column("game", Text, primary_key=True),
        Column("place", BigInteger, primary_key=True),
        Column("body", LargeBinary, nullable=False),
        Column("checksum", BigInteger),
    )
    kept = narrow.c.keys()
    op.execute(narrow.insert().from_select(kept, sa.select(*history.c[tuple(kept)])))
    op.drop_table("history")
    op.rename_table("narrow_history", "history")
