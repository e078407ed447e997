"""One game's rows, inside one transaction."""

import secrets
from collections.abc import Collection, Sequence
from typing import Any

import msgspec
import sqlalchemy as sa

from dustup.core.roles import Role
from dustup.engine.history import PARTS, place_of
from dustup.engine.recorder import Recorder
from dustup.store.checksums import CHECKSUM
from dustup.store.database import insert
from dustup.store.records import GameRecord, Receipt, Relay, Seat
from dustup.store.schema import games, history, log, notes, outbox, receipts, seats

CHANNEL = "dustup"  # PostgreSQL's wake-ups; the payload is a game's id
RECORDS = sa.select(*games.c[GameRecord.__struct_fields__])

# Every commit runs these, and building a statement costs more than running it.
_THIS_GAME = games.c.id == sa.bindparam("game")
_GAME = RECORDS.where(_THIS_GAME)
_LOCKED_GAME = _GAME.with_for_update()  # SQLite leaves the clause out: it locks the whole file
_UPDATE_GAME = games.update().where(_THIS_GAME)
_NOTIFY = sa.select(sa.func.pg_notify(CHANNEL, sa.bindparam("game")))
_RECEIPTS = sa.select(*receipts.c["key", "digest", "status", "body"]).where(
    receipts.c.game == sa.bindparam("game"), receipts.c.key.in_(sa.bindparam("keys"))
)


def seat_from(row: sa.Row[Any]) -> Seat:
    fields: dict[str, Any] = row._asdict() | {"role": Role(row.role)}
    fields["shared"] = tuple(row.shared.split())
    del fields[CHECKSUM]
    return Seat(**fields)


class NoSuchGame(LookupError):
    """It was never there, or has been deleted."""


class Transaction:
    def __init__(self, connection: sa.Connection, game: str, *, lock: bool) -> None:
        """Raises `NoSuchGame` if there is no such game."""
        self.connection = connection
        self.game = game
        found = connection.execute(_LOCKED_GAME if lock else _GAME, {"game": game}).first()
        if not found:
            raise NoSuchGame(game)
        self.record = GameRecord(*found)

    def rows(self, after: int = 0) -> Sequence[bytes]:
        """The log after this row, as JSON."""
        span = log.c.game == self.game, log.c.seq > after, log.c.seq <= self.record.head
        return self.connection.scalars(sa.select(log.c.body).where(*span).order_by(log.c.seq)).all()

    def items(self, after: int = 0) -> Sequence[bytes]:
        """The history of those rows, as JSON."""
        span = history.c.place.between((after + 1) * PARTS, (self.record.head + 1) * PARTS - 1)
        select = sa.select(history.c.body).where(history.c.game == self.game, span)
        return self.connection.scalars(select.order_by(history.c.place)).all()

    def append(self, game: Recorder) -> None:
        """Add the rows that the game has and the store lacks, with their history."""
        stored, encode = self.record.head, msgspec.json.encode
        if rows := game.log.rows[stored:]:
            items = game.history.after(stored)
            self._insert(log, [{"seq": row.seq, "body": encode(row)} for row in rows])
            self._insert(history, [{"place": place_of(i), "body": encode(i)} for i in items])
            title = game.state.title.get().replace("\0", "")
            self._update_game(head=rows[-1].seq, deadline=game.deadline(), title=title)

    def _insert(self, table: sa.Table, rows: Sequence[dict[str, Any]]) -> None:
        insert(self.connection, table, [row | {"game": self.game} for row in rows])

    def _update_game(self, **values: Any) -> None:
        self.record = msgspec.structs.replace(self.record, **values)
        self.connection.execute(_UPDATE_GAME, {"game": self.game, **values})
        if self.connection.dialect.name == "postgresql":
            self.connection.execute(_NOTIFY, {"game": self.game})

    def receipts(self, keys: Collection[str]) -> dict[str, Receipt]:
        if not keys:
            return {}
        found = self.connection.execute(_RECEIPTS, {"game": self.game, "keys": list(keys)})
        return {row[0]: Receipt(*row) for row in found}

    def keep_receipts(self, kept: Collection[Receipt]) -> None:
        self._insert(receipts, [msgspec.structs.asdict(each) for each in kept])

    def seats(self) -> list[Seat]:
        """Revoked ones too."""
        select = sa.select(seats).where(seats.c.game == self.game).order_by(seats.c.number)
        return [seat_from(row) for row in self.connection.execute(select)]

    def keep_seats(self, changed: Sequence[Seat]) -> None:
        """Add these seats, or replace those with the same ids."""
        if not changed:
            return
        delete = seats.delete().where(seats.c.id == sa.bindparam("seat"))
        self.connection.execute(delete, [{"seat": seat.id} for seat in changed])
        rows = [
            msgspec.structs.asdict(seat)
            | {"shared": " ".join(seat.shared), "name": seat.name.replace("\0", "")}
            for seat in changed
        ]
        self.connection.execute(seats.insert(), rows)
        self.count_change()

    def count_change(self) -> None:
        """Make every server read the game's seats and its list of pictures again."""
        self._update_game(seating=self.record.seating + 1)

    def notes(self, seat: str) -> dict[str, str]:
        """A seat's notes, or with "" the game's own."""
        select = sa.select(notes.c.name, notes.c.value).filter_by(game=self.game, seat=seat)
        return {row.name: row.value for row in self.connection.execute(select)}

    def note(self, name: str, value: str, seat: str) -> None:
        """As `Store.note`, for a note that is only ever written under the game's lock."""
        self.connection.execute(notes.delete().filter_by(game=self.game, seat=seat, name=name))
        if value:
            self._insert(notes, [{"seat": seat, "name": name, "value": value.replace("\0", "")}])

    def relay(self) -> Relay | None:
        noted = self.notes("").get("relay")
        return msgspec.json.decode(noted, type=Relay) if noted else None

    def keep_relay(self, relay: Relay | None) -> None:
        self.note("relay", msgspec.json.encode(relay).decode() if relay else "", "")
        self.count_change()

    def post(self, notices: Sequence[tuple[str, str]], now: int) -> None:
        """Put (seat, text) pairs in the outbox."""
        common = {"created": now, "due": now, "tries": 0, "error": ""}
        rows = [
            {"id": f"{now:015}-{n:05}-{secrets.token_hex(6)}", "seat": seat, **common}
            | {"text": text.replace("\0", "")}
            for n, (seat, text) in enumerate(notices)
        ]
        self._insert(outbox, rows)
