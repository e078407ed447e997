"""The tables, as the latest migration leaves them.

A `checked_table` with a `game` column is verified, backed up and restored along with its game.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

from dustup.store.checksums import checked_table

REVISION = "0005"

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
    Column("id", Text, nullable=False),
    Column("thread", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("ref", Text, nullable=False),
    Column("gm", Boolean, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("words", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Column("seat", Text, nullable=False, server_default=""),  # whose command it came of
    Index("history_id", "game", "id"),
    Index("history_thread", "game", "thread", "place"),
    Index("history_ref", "game", "ref"),
    unchecked=("undone",),  # the log gives it
)

readers = checked_table(
    "readers",
    metadata,
    Column("game", Text, primary_key=True),
    Column("reader", Text, primary_key=True),
    Column("place", BigInteger, primary_key=True),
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

# A snapshot's compression has a checksum, and one that fails it is passed over.
snapshots = Table(
    "snapshots",
    metadata,
    Column("game", Text, primary_key=True),
    Column("stamp", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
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

# A large game that is being restored or deleted: see `settling`. A piece holds whole rows, so a
# migration that changes a game's tables must allow for any pieces that a crash has left.
transfers = Table(
    "transfers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("subject", Text, nullable=False),  # the game's id
    Column("stage", Text, nullable=False),
    Column("head", Integer, nullable=False),  # the game's, once it is in place
    Column("touched", BigInteger, nullable=False),  # in seconds
)

pieces = Table(
    "pieces",
    metadata,
    Column("transfer", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("body", LargeBinary, nullable=False),
    info={"batch": 10},
)

# Spans in which a server was running. The gaps between them are downtime.
uptime = checked_table(
    "uptime",
    metadata,
    Column("since", BigInteger, primary_key=True, autoincrement=False),
    Column("until", BigInteger, nullable=False),
)
