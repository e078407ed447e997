"""Replaying stored games, and checking all that is kept beside their logs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import msgspec
import sqlalchemy as sa

from dustup.core.system import Systems
from dustup.engine.game import Engine
from dustup.engine.log import Opened
from dustup.host.loading import Unreadable, load_engine
from dustup.host.seats import has_left, seats_wanted
from dustup.store import Store
from dustup.store.copies import audit
from dustup.store.records import GameRecord
from dustup.store.schema import games
from dustup.store.transaction import RECORDS, Transaction

MOST_FAULTS = 10  # for one game


@dataclass
class Verdict:
    game: str  # "" for the server's own data
    faults: list[str]  # whole sentences; none if the game is sound
    record: GameRecord | None = None
    engine: Engine | None = None  # the game, replayed


def verify(systems: Systems, store: Store, game: str | None = None) -> Iterator[Verdict]:
    """Every game, or one. Safe beside a running server: it all comes from one instant."""
    with store.database.instant() as connection:
        damage = audit.damage(connection)
        for record in connection.execute(RECORDS.order_by(games.c.created)).all():
            if game not in (None, record.id):
                continue
            verdict = Verdict(str(record.id), [], GameRecord(*record))
            try:
                tx = Transaction(connection, record.id, lock=False)
                verdict.engine = check_game(systems, tx)
            except Unreadable as error:
                verdict.faults += error.messages
            verdict.faults += [audit.sentence(record.id, f) for f in damage.get(record.id, ())]
            yield verdict
        if game is None:
            for lost in audit.lost_games(connection):
                fault = "it has rows, but is not in the list of games"
                yield Verdict(lost, [audit.sentence(lost, fault)])
            if "" in damage:
                yield Verdict("", [audit.sentence("", fault) for fault in damage[""]])


def check_game(systems: Systems, tx: Transaction) -> Engine:
    """The game, replayed from its first row. Raises `Unreadable` with whatever is wrong."""
    try:
        engine = load_engine(systems, tx)
        faults = [*_faults(tx, engine), *islice(audit.faults(tx, engine), MOST_FAULTS)]
    except (Unreadable, sa.exc.SQLAlchemyError):
        raise
    except Exception as error:  # damaged events can break the rules in any way at all
        faults = [f"it cannot be replayed ({type(error).__name__})"]
    if faults:
        raise Unreadable(*(f"Game {tx.game}: {fault}." for fault in faults[:MOST_FAULTS]))
    return engine


def _faults(tx: Transaction, engine: Engine) -> Iterator[str]:
    record, rows, seats = tx.record, engine.log.rows, tx.seats()
    opened = rows[0].events[0]
    if not isinstance(opened, Opened) or (opened.system, opened.key) != (record.system, record.key):
        yield "its log begins as another game's"
    if misplaced := [n for n, row in enumerate(rows, 1) if row.seq != n]:
        yield f"row {misplaced[0]} of its log is out of place"
    if record.deadline != engine.deadline():
        yield "its next deadline is not the one that its log gives"
    if record.title != engine.state.title.get().replace("\0", ""):
        yield "its title is not the one that its log gives"
    if not all(isinstance(count, int) for count in (record.seating, record.restores)):
        yield "its counts of changes are not numbers"
    known = {seat.id for seat in seats}
    for seat in seats_wanted(engine, tx.game, seats):
        if seat.id not in known:
            yield f"{seat.name!r} has no seat"
    for viewer in {seat.viewer for seat in seats if not has_left(engine, seat)}:
        msgspec.json.encode(engine.view(viewer))
