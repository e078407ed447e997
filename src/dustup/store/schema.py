"""The tables, as the latest migration leaves them.

A `checked_table` with a `game` column is verified, backed up and restored along with its game.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

from dustup.store.checksums import checked_table

REVISION = "0007"

metadata = MetaData()

games = checked_table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("system", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("format", Integer, nullable=False),
    Column("created", BigInteger, nullable=False),
    Column("head", Integer, nullable=False),
    Column("deadline", BigInteger),
    Column("seating", Integer, nullable=False),  # goes up when a seat or a picture changes
    Column("restores", Integer, nullable=False),  # goes up whenever a backup replaces the log
    unchecked=("title", "head", "deadline", "seating", "restores"),  # the log gives the first three
)

log = checked_table(
    "log",
    metadata,
    Column("game", Text, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)

history = checked_table(
    "history",
    metadata,
    Column("game", Text, primary_key=True),
    Column("place", BigInteger, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)

# How far each reader has got in each topic: see `marks`.
marks = checked_table(
    "marks",
    metadata,
    Column("game", Text, primary_key=True),
    Column("reader", Text, primary_key=True),
    Column("topic", Text, primary_key=True),
    Column("position", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

receipts = checked_table(
    "receipts",
    metadata,
    Column("game", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("digest", Text, nullable=False),
    Column("status", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

seats = checked_table(
    "seats",
    metadata,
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

# Small facts outside the log. `game` is "" for the server's own, and `seat` is "" for a game's.
notes = checked_table(
    "notes",
    metadata,
    Column("game", Text, primary_key=True),
    Column("seat", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

pictures = checked_table(
    "pictures",
    metadata,
    Column("game", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False),  # a character's id, or "" for the GMs
    Column("name", Text, nullable=False),
    Column("media_type", Text, nullable=False),
    Column("width", Integer, nullable=False),
    Column("height", Integer, nullable=False),
    Column("size", Integer, nullable=False),
    Column("digest", Text, nullable=False),
    Column("source", Text, nullable=False),
    Column("thumbnail", LargeBinary, nullable=False),
    Column("body", LargeBinary, nullable=False),
    info={"batch": 10},
)

# Those of an upload that belongs to no game yet.
previewed_pictures = Table(
    "previewed_pictures",
    metadata,
    Column("preview", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("created", BigInteger, nullable=False),
    Column("picture", LargeBinary, nullable=False),
    info={"batch": 10},
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False, index=True),
    Column("seat", Text, nullable=False),  # "" for the game's public channel
    Column("text", Text, nullable=False),
    Column("created", BigInteger, nullable=False),
    Column("due", BigInteger, index=True),  # null once it is sent or given up
    Column("tries", Integer, nullable=False),
    Column("error", Text, nullable=False),
)

# Spans in which a server was running. The gaps between them are downtime.
uptime = checked_table(
    "uptime",
    metadata,
    Column("since", BigInteger, primary_key=True, autoincrement=False),
    Column("until", BigInteger, nullable=False),
)
