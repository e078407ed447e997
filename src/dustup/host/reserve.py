"""Disk space that is set aside beside a SQLite file, so that a GM can still pause and undo."""

import os
import shutil
import threading
from contextlib import suppress
from pathlib import Path

from dustup.store import Store

SIZE = 8 << 20  # bytes
SLICE = 256 << 10  # a little at a time, since other writes take whatever is left over


class Reserve:
    def __init__(self, store: Store) -> None:
        database = store.database
        self.path = Path(f"{database.name}-reserve") if database.sqlite else None
        self._lock = threading.Lock()

    def fill(self) -> None:
        """Top it up, if the disk has plenty of room."""
        if self.path is None:
            return
        with self._lock, suppress(OSError):
            self.path.touch(0o600)
            lacking = SIZE - self.path.stat().st_size
            if lacking > 0 and shutil.disk_usage(self.path.parent).free > 4 * SIZE:
                with self.path.open("ab") as file:
                    file.write(os.urandom(lacking))  # zeros take no room on a disk that compresses

    def release(self) -> bool:
        """Give some back to the disk. False if there is none left."""
        with self._lock, suppress(OSError):
            if self.path and (size := self.path.stat().st_size):
                os.truncate(self.path, max(0, size - SLICE))
                return True
        return False

    def remove(self) -> None:
        if self.path:
            with suppress(OSError):
                self.path.unlink()
