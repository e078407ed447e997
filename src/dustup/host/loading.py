"""From stored rows to a game in memory, by way of a snapshot where there is a good one."""

import zlib
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import blake2s
from pathlib import Path
from typing import Any

import msgspec

import dustup
from dustup.core.events import Event
from dustup.core.system import Dice
from dustup.engine.game import Engine, Progress
from dustup.engine.log import FORMAT, Outcome, Row, row_decoder
from dustup.errors import BadInput
from dustup.games.registry import system_named
from dustup.host.runtime import system_dice
from dustup.store import Store
from dustup.store.transaction import Transaction


class Unreadable(BadInput):
    """A stored game is damaged, or comes from a newer release."""


class _Snapshot(msgspec.Struct):
    progress: Progress
    tables: dict[str, msgspec.Raw]


@cache
def _stamp() -> str:
    """Changes with the rules' code, so that only the code that wrote a snapshot reads it."""
    root, digest = Path(dustup.__file__).parent, blake2s()
    for path in sorted(
        [*root.glob("games/*/rules/**/*.py"), *root.glob("core/**/*.py"), *root.glob("engine/*.py")]
    ):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def stored_rows(tx: Transaction, after: int = 0) -> list[Row[Event]]:
    return _decoded(tx, after, Row)


def stored_outcomes(tx: Transaction, after: int) -> list[Outcome[Event]]:
    """Enough to open a game with, and much less to build than whole rows."""
    return _decoded(tx, after, Outcome)


def _decoded(tx: Transaction, after: int, shape: type) -> list[Any]:
    record = tx.record
    decode = row_decoder(system_named(record.system), shape).decode
    try:
        rows = [decode(body) for body in tx.rows(after)]
    except (msgspec.DecodeError, UnicodeError, TypeError) as error:
        cause = f"its log is damaged, or a newer release wrote it ({error})"
        raise Unreadable(f"Game {record.id}: {cause}.") from None
    if len(rows) != record.head - after:
        raise Unreadable(f"Game {record.id}: rows are missing from its log. Restore a backup.")
    return rows


def keep_snapshot(tx: Transaction, engine: Engine) -> None:
    encode = msgspec.json.encode
    tables = {name: msgspec.Raw(encode(table.rows)) for name, table in engine.state.tables.items()}
    # Compressed for the checksum as much as for the size.
    tx.keep_snapshot(_stamp(), zlib.compress(encode(_Snapshot(engine.progress, tables)), 1))


def start_engine(
    tx: Transaction, dice: Dice, past: Callable[[], Sequence[Row[Event]]], *, snapshot: bool = True
) -> Engine:
    """An engine at the snapshot, or else at the very beginning: `fold` the rest into it."""
    record = tx.record
    if record.format > FORMAT:
        raise Unreadable(f"Game {record.id}: a newer release of dustup wrote it. Upgrade dustup.")
    engine = Engine(system_named(record.system), record.key, dice, past)
    if snapshot and (body := tx.snapshot(_stamp())):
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


def read_game(store: Store, game: str, *, snapshot: bool = True) -> Engine:
    """A stored game, to look at only. Raises `BadInput` if there is none of this id."""
    require_game(store, game)
    with store.read(game) as tx:
        engine = start_engine(tx, system_dice, lambda: stored_rows(tx), snapshot=snapshot)
        engine.fold(stored_outcomes(tx, engine.progress.head))
    return engine
