"""One game's rows, inside one transaction."""

import secrets
from bisect import bisect_left
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

import msgspec
import sqlalchemy as sa

from dustup.core.history import Told
from dustup.core.roles import Role
from dustup.engine.log import Item, Step
from dustup.store import checksums, history
from dustup.store.checksums import CHECKSUM
from dustup.store.database import insert
from dustup.store.failures import BeingRestored
from dustup.store.records import BEING_RESTORED, GameRecord, Query, Reader, Receipt, Seat
from dustup.store.schema import games, log, notes, outbox, receipts, seats, snapshots

CHANNEL = "dustup"  # PostgreSQL's wake-ups; the payload is a game's id
MOST_CROSSED = 500  # rows, whose history one commit crosses out
_UNCROSSED = "uncrossed"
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


@cache
def _rows(dialect: str, words: int) -> sa.Select[Any]:
    value = sa.bindparam
    span = log.c.game == value("game"), log.c.seq > value("after"), log.c.seq <= value("until")
    select = sa.select(log.c.body).where(*span).order_by(log.c.seq)
    find = sa.func.instr if dialect == "sqlite" else sa.func.pg_catalog.position
    found = [find(log.c.body, value(f"word{n}", type_=sa.LargeBinary)) > 0 for n in range(words)]
    return select.where(sa.or_(*found)) if found else select


def seat_from(row: sa.Row[Any]) -> Seat:
    fields: dict[str, Any] = row._asdict() | {"role": Role(row.role)}
    fields["shared"] = tuple(row.shared.split())
    del fields[CHECKSUM]
    return Seat(**fields)


NewRows = dict[sa.Table, Sequence[dict[str, Any]]]


def new_rows(game: str, steps: Sequence[Step]) -> NewRows:
    """What these steps add to each table. Working that out needs no lock."""
    encode = msgspec.json.encode
    logged = [{"game": game, "seq": step.row.seq, "body": encode(step.row)} for step in steps]
    made = {log: logged} | history.rows_for(game, steps)
    return {table: checksums.added(table, rows) for table, rows in made.items()}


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
        if self.record.head == BEING_RESTORED:
            raise BeingRestored

    def rows(
        self, after: int = 0, until: int | None = None, holding: Sequence[bytes] = ()
    ) -> Sequence[bytes]:
        """With `holding`, only those that have one of these in them."""
        until = self.record.head if until is None else min(until, self.record.head)
        words = {f"word{n}": word for n, word in enumerate(holding)}
        values = {"game": self.game, "after": after, "until": until, **words}
        select = _rows(self.connection.dialect.name, len(words))
        return self.connection.scalars(select, values).all()

    def items(self, after: int) -> list[Item]:
        return history.items(self.connection, self.game, after, self.record.head)

    def history(self, reader: Reader, query: Query, head: int | None = None) -> list[Told]:
        return history.find(self.connection, self.game, reader, query, head)

    def count(self, reader: Reader, query: Query) -> int:
        return history.count(self.connection, self.game, reader, query)

    def append(
        self, steps: Sequence[Step], deadline: int | None, title: str, ready: NewRows | None = None
    ) -> None:
        """`ready` is from `new_rows`, for the same steps."""
        for table, rows in (ready or new_rows(self.game, steps)).items():
            insert(self.connection, table, rows)
        head = steps[-1].row.seq
        if voids := sorted(seq for step in steps for seq in step.row.voids):
            history.cross_out(self.connection, self.game, voids[:MOST_CROSSED])
            if rest := voids[MOST_CROSSED:]:
                first = min(rest[0], (self.uncrossed() or rest)[0])
                self.note(_UNCROSSED, f"{first} {head}", "")
        self._update_game(head=head, deadline=deadline, title=title.replace("\0", ""))

    def uncrossed(self) -> tuple[int, ...]:
        """Nothing, or the first and last rows between which a large undo has left history that is
        yet to be crossed out."""
        return tuple(map(int, self.notes("").get(_UNCROSSED, "").split()))

    def cross_out_more(self, voids: Sequence[int]) -> None:
        """`voids` has, in order, all that the log has undone among the `uncrossed` rows.

        The earliest go first, so that a withdrawal stands for as long as what it hides does.
        """
        first, last = self.uncrossed()
        left = voids[bisect_left(voids, first) :]
        if left:
            history.cross_out(self.connection, self.game, left[:MOST_CROSSED])
        rest = left[MOST_CROSSED:]
        self.note(_UNCROSSED, f"{rest[0]} {last}" if rest else "", "")

    def _insert(self, table: sa.Table, rows: Sequence[dict[str, Any]]) -> None:
        insert(self.connection, table, [row | {"game": self.game} for row in rows])

    def _update_game(self, **values: Any) -> None:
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

    def snapshot(self, stamp: str) -> bytes | None:
        select = sa.select(snapshots.c.body).where(snapshots.c.game == self.game)
        body: bytes | None = self.connection.scalar(select.where(snapshots.c.stamp == stamp))
        return body

    def keep_snapshot(self, stamp: str, body: bytes) -> None:
        self.connection.execute(snapshots.delete().where(snapshots.c.game == self.game))
        self.connection.execute(snapshots.insert().values(game=self.game, stamp=stamp, body=body))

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
        self.record = msgspec.structs.replace(self.record, seating=self.record.seating + 1)
        self._update_game(seating=self.record.seating)

    def notes(self, seat: str) -> dict[str, str]:
        """A seat's notes, or with "" the game's own."""
        select = sa.select(notes.c.name, notes.c.value).filter_by(game=self.game, seat=seat)
        return {row.name: row.value for row in self.connection.execute(select)}

    def notes_by_seat(self, prefix: str) -> dict[str, dict[str, str]]:
        """Those whose names begin so, for each seat that has any."""
        select = sa.select(notes.c.seat, notes.c.name, notes.c.value).filter_by(game=self.game)
        found: dict[str, dict[str, str]] = {}
        for row in self.connection.execute(select.where(notes.c.name.startswith(prefix))):
            found.setdefault(row.seat, {})[row.name] = row.value
        return found

    def note(self, name: str, value: str, seat: str) -> None:
        """As `Store.note`, for a note that is only ever written under the game's lock."""
        self.connection.execute(notes.delete().filter_by(game=self.game, seat=seat, name=name))
        if value:
            self._insert(notes, [{"seat": seat, "name": name, "value": value.replace("\0", "")}])

    def post(self, notices: Sequence[tuple[str, str]], now: int) -> None:
        """Put (seat, text) pairs in the outbox."""
        common = {"created": now, "due": now, "tries": 0, "error": ""}
        rows = [
            {"id": f"{now:015}-{n:05}-{secrets.token_hex(6)}", "seat": seat, **common}
            | {"text": text.replace("\0", "")}
            for n, (seat, text) in enumerate(notices)
        ]
        self._insert(outbox, rows)
