"""The first schema."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "games",
        Column("id", Text, primary_key=True),
        Column("system", Text, nullable=False),
        Column("title", Text, nullable=False),
        Column("key", Text, nullable=False),
        Column("format", Integer, nullable=False),
        Column("created", BigInteger, nullable=False),
        Column("head", Integer, nullable=False),
        Column("deadline", BigInteger),
        Column("seating", Integer, nullable=False),
        Column("restores", Integer, nullable=False),
    )

    op.create_table(
        "log",
        Column("game", Text, primary_key=True),
        Column("seq", Integer, primary_key=True),
        Column("body", LargeBinary, nullable=False),
    )

    op.create_table(
        "history",
        Column("game", Text, primary_key=True),
        Column("place", BigInteger, primary_key=True),
        Column("id", Text, nullable=False),
        Column("thread", Text, nullable=False),
        Column("kind", Text, nullable=False),
        Column("ref", Text, nullable=False),
        Column("gm", Boolean, nullable=False),
        Column("private", Boolean, nullable=False),
        Column("undone", Boolean, nullable=False),
        Column("words", Text, nullable=False),
        Column("body", LargeBinary, nullable=False),
        Index("history_id", "game", "id"),
        Index("history_thread", "game", "thread", "place"),
        Index("history_ref", "game", "ref"),
    )

    op.create_table(
        "readers",
        Column("game", Text, primary_key=True),
        Column("reader", Text, primary_key=True),
        Column("place", BigInteger, primary_key=True),
        sqlite_with_rowid=False,
    )

    op.create_table(
        "receipts",
        Column("game", Text, primary_key=True),
        Column("key", Text, primary_key=True),
        Column("digest", Text, nullable=False),
        Column("status", Integer, nullable=False),
        Column("body", LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )

    op.create_table(
        "snapshots",
        Column("game", Text, primary_key=True),
        Column("stamp", Text, nullable=False),
        Column("body", LargeBinary, nullable=False),
    )

    op.create_table(
        "seats",
        Column("id", Text, primary_key=True),
        Column("game", Text, nullable=False, index=True),
        Column("number", Integer, nullable=False),
        Column("role", Text, nullable=False),
        Column("character", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("token", Text, nullable=False, unique=True),
        Column("code", Text, nullable=False, unique=True),
        Column("revoked", Boolean, nullable=False),
        Column("private_from", Integer, nullable=False),
        Column("shared", Text, nullable=False),
    )
    op.create_table(
        "notes",
        Column("game", Text, primary_key=True),
        Column("seat", Text, primary_key=True),
        Column("name", Text, primary_key=True),
        Column("value", Text, nullable=False),
    )

    op.create_table(
        "outbox",
        Column("id", Text, primary_key=True),
        Column("game", Text, nullable=False, index=True),
        Column("seat", Text, nullable=False),
        Column("text", Text, nullable=False),
        Column("created", BigInteger, nullable=False),
        Column("due", BigInteger, index=True),
        Column("tries", Integer, nullable=False),
        Column("error", Text, nullable=False),
    )
    op.create_table(
        "uptime",
        Column("since", BigInteger, primary_key=True, autoincrement=False),
        Column("until", BigInteger, nullable=False),
    )
