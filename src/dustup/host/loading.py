"""From stored rows to a game in memory, by way of a snapshot where there is a good one."""

import inspect
import zlib
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import blake2s
from pathlib import Path
from typing import Any

import msgspec

from dustup import core
from dustup.core.events import Event
from dustup.core.system import Dice, System, Systems
from dustup.engine.game import Engine
from dustup.engine.log import FORMAT, Outcome, Row, row_decoder
from dustup.engine.recorder import Progress
from dustup.errors import BadInput
from dustup.host.dice import system_dice
from dustup.store import Store
from dustup.store.records import GameRecord
from dustup.store.transaction import Transaction


class Unreadable(BadInput):
    """A stored game is damaged, or comes from a newer release."""


class _Snapshot(msgspec.Struct):
    progress: Progress
    tables: dict[str, msgspec.Raw]


def replaying_code(system: System) -> list[Path]:
    """The files that decide what a log replays to: the core, the engine and the system's rules."""
    folders = [Path(inspect.getfile(each)).parent for each in (core, Engine, type(system))]
    return [path for folder in folders for path in sorted(folder.rglob("*.py"))]


@cache
def _stamp(system: System) -> str:
    """Changes with the rules' code, so that only the code that wrote a snapshot reads it."""
    return blake2s(b"".join(path.read_bytes() for path in replaying_code(system))).hexdigest()[:16]


def system_of(systems: Systems, record: GameRecord) -> System:
    if record.system not in systems:
        cause = f"this release of dustup has no rules called {record.system!r}"
        raise Unreadable(f"Game {record.id}: {cause}. Upgrade dustup.")
    return systems[record.system]


def stored_rows(systems: Systems, tx: Transaction, after: int = 0) -> list[Row[Event]]:
    return _decoded(systems, tx, after, Row)


def stored_outcomes(systems: Systems, tx: Transaction, after: int) -> list[Outcome[Event]]:
    """Enough to open a game with, and much less to build than whole rows."""
    return _decoded(systems, tx, after, Outcome)


def _decoded(systems: Systems, tx: Transaction, after: int, shape: type) -> list[Any]:
    record = tx.record
    decode = row_decoder(system_of(systems, record), shape).decode
    try:
        rows = [decode(body) for body in tx.rows(after)]
    except (msgspec.DecodeError, UnicodeError, TypeError) as error:
        cause = f"its log is damaged, or a newer release wrote it ({error})"
        cause += ". The operator can restore a sound copy"
        raise Unreadable(f"Game {record.id}: {cause}.") from None
    if len(rows) != record.head - after:
        raise Unreadable(f"Game {record.id}: rows are missing from its log. Restore a backup.")
    return rows


def keep_snapshot(tx: Transaction, engine: Engine) -> None:
    encode = msgspec.json.encode
    tables = {name: msgspec.Raw(encode(table.rows)) for name, table in engine.state.tables.items()}
    # Compressed for the checksum as much as for the size.
    tx.keep_snapshot(
        _stamp(engine.system), zlib.compress(encode(_Snapshot(engine.progress, tables)), 1)
    )


def start_engine(
    systems: Systems,
    tx: Transaction,
    dice: Dice,
    past: Callable[[], Sequence[Row[Event]]],
    *,
    snapshot: bool = True,
) -> Engine:
    """An engine at the snapshot, or else at the very beginning: `fold` the rest into it."""
    record = tx.record
    if record.format > FORMAT:
        raise Unreadable(f"Game {record.id}: a newer release of dustup wrote it. Upgrade dustup.")
    engine = Engine(system_of(systems, record), record.key, dice, past)
    if snapshot and (body := tx.snapshot(_stamp(engine.system))):
        try:
            kept = msgspec.json.decode(zlib.decompress(body), type=_Snapshot)
            contents = {
                name: msgspec.json.decode(kept.tables[name], type=dict[str, table.kind])  # type: ignore[name-defined]
                for name, table in engine.state.tables.items()
            }
        except (zlib.error, msgspec.DecodeError):
            return engine
        if kept.progress.head <= record.head:
            engine.state.fill(contents)
            engine.progress = kept.progress
    return engine


def require_game(store: Store, game: str) -> None:
    known = [record.id for record in store.games()]
    if game not in known:
        there = f"It has {', '.join(known)}." if known else "It is empty."
        raise BadInput(f"{store.database.name}: there is no game '{game}'. {there}")


def read_game(systems: Systems, store: Store, game: str, *, snapshot: bool = True) -> Engine:
    """A stored game, to look at only. Raises `BadInput` if there is none of this id."""
    require_game(store, game)
    with store.read(game) as tx:
        return load_engine(systems, tx, snapshot=snapshot)


def load_engine(systems: Systems, tx: Transaction, *, snapshot: bool = True) -> Engine:
    engine = start_engine(
        systems, tx, system_dice, lambda: stored_rows(systems, tx), snapshot=snapshot
    )
    engine.fold(stored_outcomes(systems, tx, engine.progress.head))
    return engine
