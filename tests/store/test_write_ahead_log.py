"""No other process can write while the write-ahead log is folded into the file."""

import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from dustup.store import Store, sqlite


def test_checkpoints_hold_the_write_lock_and_keep_the_log_short(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "WAL_SIZE", 200_000)
    path, checkpoints = tmp_path / "games.db", []
    with closing(Store(str(path))) as store, closing(sqlite3.connect(path, timeout=0)) as other:

        @sa.event.listens_for(store.database.engine, "after_cursor_execute")
        def try_to_write(_connection, _cursor, statement, *_):
            if "wal_checkpoint" in statement:
                with pytest.raises(sqlite3.OperationalError, match="locked"):
                    other.execute("BEGIN IMMEDIATE")
                checkpoints.append(statement)

        for n in range(100):
            store.note(str(n), "x" * 10_000)
            assert (tmp_path / "games.db-wal").stat().st_size < 250_000
        with store.database.read() as connection:
            assert connection.exec_driver_sql("PRAGMA wal_autocheckpoint").scalar() == 0
        assert (4 <= len(checkpoints) <= 15, len(store.notes())) == (True, 100)
