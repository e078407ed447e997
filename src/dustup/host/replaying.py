"""The first opening of a long game that has no snapshot, as after an upgrade."""

import threading
import time
from contextlib import suppress
from typing import NamedTuple

from dustup.aside import jobs
from dustup.aside.pool import WorkerFailed
from dustup.core.system import Systems
from dustup.host import loading
from dustup.store import Store, StoreDown, sqlite
from dustup.store.failures import Busy

LONG = 2_000  # rows, beyond which a replay is worth a worker
_TRIES = 30  # for the write lock: nobody should wait long for a snapshot to be stored
_AT_ONCE = threading.Semaphore(2)


class Replayed(NamedTuple):
    restores: int  # it belongs to the log only while the game's count is this
    snapshot: bytes


def replay_if_long(systems: Systems, store: Store, game: str) -> Replayed | None:
    """A worker makes the snapshot that the game lacks, and stores it if it can."""
    with store.read(game) as tx:
        if tx.record.head <= LONG or loading.has_snapshot(systems, tx):
            return None
    with _AT_ONCE, suppress(WorkerFailed):  # the game must open even so
        return jobs.run(_replay, systems, store, game)
    return None


def _replay(systems: Systems, store: Store, game: str) -> Replayed:
    with store.read(game) as tx:
        restores, engine = tx.record.restores, loading.load_engine(systems, tx)
    _, stamp, body = loading.snapshot_of(engine)
    with suppress(StoreDown):
        for _ in range(_TRIES):
            with suppress(Busy):
                with sqlite.without_waiting(), store.lock(game) as tx:
                    if tx.record.restores == restores:
                        tx.keep_snapshot(stamp, body)
                break
            time.sleep(sqlite.RETRY)
    return Replayed(restores, body)
