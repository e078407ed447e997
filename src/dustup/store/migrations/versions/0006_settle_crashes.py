"""Restores, deletions and corrections are one transaction each. Finish any that a crash cut short.

Up to revision 0005 they took several commits, and kept their progress in the tables `transfers`
and `pieces` and in notes.
"""

import logging
import re
import zlib
from contextlib import suppress
from hashlib import sha256
from typing import Any

import msgspec
import sqlalchemy as sa
from alembic import op

from dustup.core.pictures import Picture, picture_id
from dustup.store import checksums

revision = "0006"
down_revision = "0005"

logger = logging.getLogger("dustup")


def _table(name: str, columns: str) -> sa.TableClause:
    """Without types, so that values pass as they are stored."""
    return sa.table(name, *map(sa.column, columns.split()))


games = _table("games", "id key head")
notes = _table("notes", "game seat name value")
transfers = _table("transfers", "id subject stage head")
pieces = _table("pieces", "transfer number body")
previewed = _table("previewed_pictures", "preview number picture")

# The tables that were written in pieces, with their columns in the order of a piece's rows.
log = _table("log", "game seq body checksum")
history = _table(
    "history", "game place id thread kind ref gm private undone words body seat checksum"
)
receipts = _table("receipts", "game key digest status body checksum")
pictures = _table(
    "pictures",
    "game id owner name media_type width height size digest source thumbnail body checksum",
)
readers = _table("readers", "game reader place checksum")
snapshots = _table("snapshots", "game stamp body")
# Each with the columns by which its pieces were cut.
CUT_BY = {
    "log": (log, ["seq"]),
    "history": (history, ["place"]),
    "receipts": (receipts, ["key"]),
    "pictures": (pictures, ["id"]),
    "readers": (readers, ["reader", "place"]),
    "snapshots": (snapshots, ["game"]),
}

OWED = "pictures owed "  # a note's name, which ends with the preview that holds the pictures
# As the GMs' log words a picture that was added, replaced or removed.
PICTURE_CHANGED = re.compile(r"[Tt]he picture '(.+?)'(?: is added| is replaced)?\.(?= The |$)")
UNDECODABLE = (zlib.error, msgspec.DecodeError, UnicodeError, TypeError)


class Piece(msgspec.Struct, array_like=True):
    """All the rows that belong in one span of a table's keys."""

    table: str
    after: tuple[Any, ...] | None = None
    through: tuple[Any, ...] | None = None
    rows: list[tuple[Any, ...]] = []


def upgrade() -> None:
    connection = op.get_bind()
    _settle_transfers(connection)
    _settle_pictures(connection)
    # These notes listed history that an undo had yet to cross out. The log says the same.
    connection.execute(notes.delete().filter_by(seat="", name="uncrossed"))
    op.drop_table("pieces")
    op.drop_table("transfers")


def _settle_transfers(connection: sa.Connection) -> None:
    """One that was still being gathered, or was dropped, never touched its game."""
    begun = sa.select(transfers).where(transfers.c.stage.in_(("decided", "ahead")))
    for transfer, game, stage, head in connection.execute(begun).all():
        if not connection.scalar(sa.select(games.c.id).filter_by(id=game)):
            # A game that was being deleted, or a new one whose pictures were stored first.
            for table, _ in CUT_BY.values():
                connection.execute(table.delete().filter_by(game=game))
        elif stage == "decided":
            _finish_restore(connection, transfer, game, head)


def _finish_restore(connection: sa.Connection, transfer: str, game: str, head: int) -> None:
    whole = True
    for body in connection.scalars(sa.select(pieces.c.body).filter_by(transfer=transfer)):
        try:
            piece = msgspec.msgpack.decode(zlib.decompress(body), type=Piece)
        except UNDECODABLE:
            whole = False
        else:
            _put_in_place(connection, game, piece)
    if not whole:
        # A mix of old and new rows could pass for a sound game. With its head past the end of its
        # log, it is reported as damaged and cannot be played, and no row is thrown away.
        last = connection.scalar(sa.select(sa.func.max(log.c.seq)).filter_by(game=game))
        head = max(head, last or 0) + 1
        logger.error("Game %s: its restore could not be finished. Restore it again.", game)
    connection.execute(games.update().filter_by(id=game).values(head=head))


def _put_in_place(connection: sa.Connection, game: str, piece: Piece) -> None:
    table, names = CUT_BY[piece.table]
    key, delete = sa.tuple_(*(table.c[name] for name in names)), table.delete()
    if piece.after:
        delete = delete.where(key > piece.after)
    if piece.through:
        delete = delete.where(key <= piece.through)
    connection.execute(delete.filter_by(game=game))
    if piece.rows:
        rows = [dict(zip(table.c.keys(), row, strict=True)) for row in piece.rows]
        connection.execute(table.insert(), rows)


def _settle_pictures(connection: sa.Connection) -> None:
    """A note holds a time in seconds, and the receipt's key of any command that it waited for."""
    owed = notes.c.name.startswith(OWED)
    select = sa.select(games.c.id, games.c.key, notes.c.name, notes.c.value)
    select = select.where(owed, notes.c.game == games.c.id).order_by(notes.c.value)
    for game, key, name, value in connection.execute(select).all():
        since, _, receipt = str(value).partition(" ")
        status = connection.scalar(sa.select(receipts.c.status).filter_by(game=game, key=receipt))
        if since.isdecimal() and (not receipt or status == 200):
            newer = {picture_id(key, each) for each in _changed_since(connection, game, int(since))}
            for picture in _held(connection, name.removeprefix(OWED)):
                if (id_ := picture_id(key, picture.name)) not in newer:
                    _keep(connection, game, id_, picture)
    connection.execute(notes.delete().where(owed))


def _changed_since(connection: sa.Connection, game: str, seconds: int) -> list[str]:
    """The names of the pictures that a GM has added, replaced or removed since this time."""
    names: list[str] = []
    for body in connection.scalars(sa.select(history.c.body).filter_by(game=game, kind="gm")):
        with suppress(*UNDECODABLE, KeyError):  # `verify` reports damage
            item = msgspec.json.decode(body)
            if item["wall"] >= seconds * 1000:
                names += PICTURE_CHANGED.findall(item["entry"]["text"])
    return names


def _held(connection: sa.Connection, preview: str) -> list[Picture]:
    """All of a preview's pictures, or none. One that was being cleared away has lost number 0."""
    select = sa.select(previewed.c.number, previewed.c.picture).filter_by(preview=preview)
    try:
        found = {
            number: msgspec.msgpack.decode(packed, type=Picture)
            for number, packed in connection.execute(select).all()
        }
    except UNDECODABLE:
        return []
    return list(found.values()) if 0 in found else []


def _keep(connection: sa.Connection, game: str, id_: str, picture: Picture) -> None:
    # An exported picture comes back encoded a second time, and the first is the better one.
    same = sa.or_(pictures.c.source == picture.source, pictures.c.digest == picture.source)
    if connection.scalar(sa.select(pictures.c.id).filter_by(game=game, id=id_).where(same)):
        return
    row = msgspec.structs.asdict(picture) | {"game": game, "id": id_, "owner": ""}
    row |= {"size": len(picture.body), "digest": sha256(picture.body).hexdigest()}
    row["checksum"] = checksums.checksum(row[name] for name in sorted(row))
    connection.execute(pictures.delete().filter_by(game=game, id=id_))
    connection.execute(pictures.insert(), row)
