"""From stored rows to a game in memory, by way of a snapshot where there is a good one."""

import inspect
import zlib
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import blake2s
from pathlib import Path

import msgspec

from dustup import core
from dustup.core.events import Event
from dustup.core.system import Dice, System, Systems
from dustup.engine.checkpoints import Checkpoint, Progress, up_to
from dustup.engine.game import Engine
from dustup.engine.log import FORMAT, Row
from dustup.engine.reading import Past
from dustup.errors import BadInput
from dustup.host.dice import system_dice
from dustup.host.stored_rows import StoredRows, stored_log
from dustup.host.stored_rows import Unreadable as Unreadable
from dustup.host.stored_rows import system_of as system_of
from dustup.store import Store
from dustup.store.transaction import Transaction

LAG = 256  # rows by which a snapshot is behind, so that it outlasts an undo of a recent step


class _Snapshot(msgspec.Struct):
    progress: Progress
    tables: dict[str, msgspec.Raw]
    known: int  # the head of the log when it was made: it allows for every undo up to there


def replaying_code(system: System) -> list[Path]:
    """The files that decide what a log replays to: the core, the engine and the system's rules."""
    folders = [Path(inspect.getfile(each)).parent for each in (core, Engine, type(system))]
    return [path for folder in folders for path in sorted(folder.rglob("*.py"))]


@cache
def _stamp(system: System) -> str:
    """Changes with the rules' code, so that only the code that wrote a snapshot reads it."""
    return blake2s(b"".join(path.read_bytes() for path in replaying_code(system))).hexdigest()[:16]


def stored_rows(systems: Systems, tx: Transaction, after: int = 0) -> list[Row[Event]]:
    return list(stored_log(systems, tx).rows(after))


def snapshot_of(engine: Engine, lag: int = LAG) -> tuple[int, str, bytes]:
    """Its last row, stamp and body. Where it can be, it is at least `lag` rows behind the head."""
    head, encode = engine.progress.head, msgspec.json.encode
    older = up_to(engine.checkpoints, head - lag) if lag else []
    checkpoint = older[-1] if older else engine.checkpoint()
    tables = {name: msgspec.Raw(encode(rows)) for name, rows in checkpoint.tables.items()}
    body = encode(_Snapshot(checkpoint.progress, tables, head))
    # Compressed for the checksum as much as for the size.
    return checkpoint.head, _stamp(engine.system), zlib.compress(body, 1)


def keep_snapshot(tx: Transaction, engine: Engine) -> None:
    tx.keep_snapshot(*snapshot_of(engine)[1:])


def has_snapshot(systems: Systems, tx: Transaction) -> bool:
    return tx.snapshot(_stamp(system_of(systems, tx.record))) is not None


def start_engine(
    systems: Systems,
    tx: Transaction,
    dice: Dice,
    past: Past | Callable[[], Sequence[Row[Event]]],
    *,
    snapshot: bool = True,
    made: bytes = b"",
) -> Engine:
    """An engine at the snapshot, or else at the very beginning: `fold` the rest into it.

    One that has just been `made` stands in for the stored one.
    """
    record = tx.record
    if record.format > FORMAT:
        raise Unreadable(f"Game {record.id}: a newer release of dustup wrote it. Upgrade dustup.")
    engine = Engine(system_of(systems, record), record.key, dice, past)
    if snapshot and (body := made or tx.snapshot(_stamp(engine.system))):
        try:
            kept = msgspec.json.decode(zlib.decompress(body), type=_Snapshot)
            contents = {
                name: msgspec.json.decode(kept.tables[name], type=dict[str, table.kind])  # type: ignore[name-defined]
                for name, table in engine.state.tables.items()
            }
        except (zlib.error, msgspec.DecodeError):
            return engine
        if kept.known <= record.head:
            engine.resume([Checkpoint(kept.progress, contents)], kept.known)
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
    past = StoredRows.within(systems, tx)
    engine = start_engine(systems, tx, system_dice, past, snapshot=snapshot)
    engine.catch_up(tx.record.head)
    return engine
