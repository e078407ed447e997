"""Temporary folders for jobs. They can hold a game's secrets, so none may be left behind."""

import asyncio
import shutil
import tempfile
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock

_PREFIX = "dustup-jobs-"


def server_lock(root: Path) -> BaseFileLock:
    """A server holds this for as long as it lives, and the system frees it after a crash."""
    return FileLock(root / "lock", thread_local=False)


def remove_if_abandoned(root: Path, patience: float = 0) -> bool:
    """Whether the server that had this folder is gone, or goes within `patience` seconds."""
    try:
        if (root / "lock").exists():
            with server_lock(root).acquire(timeout=patience):
                pass
    except OSError:  # the lock is held, or the folder is another user's
        return False
    shutil.rmtree(root, ignore_errors=True)
    with suppress(OSError):  # Windows keeps a file that is open, so mark it for the next server
        (root / "lock").touch()
    return True


class Scratch:
    """One server's folder, which has a folder for each job in it."""

    def __init__(self) -> None:
        self._lock: BaseFileLock | None = None
        self._making = threading.Lock()
        self._closed = False

    @asynccontextmanager
    async def folder(self) -> AsyncIterator[Path | None]:
        """None if the disk has no room for one. Most jobs need none, and must work even so."""
        made = await asyncio.to_thread(self._new_folder)
        try:
            yield made
        finally:
            if made:
                await asyncio.to_thread(shutil.rmtree, made, ignore_errors=True)

    def _new_folder(self) -> Path | None:
        with self._making, suppress(OSError):
            if self._closed:  # its job was cancelled while this waited for a thread
                return None
            if self._lock is None or not Path(self._lock.lock_file).exists():
                self._lock = _new_root()
            return Path(tempfile.mkdtemp(dir=Path(self._lock.lock_file).parent))
        return None

    def close(self) -> None:
        with self._making:
            self._closed = True
        if self._lock:
            self._lock.release()
            shutil.rmtree(Path(self._lock.lock_file).parent, ignore_errors=True)


def _new_root() -> BaseFileLock:
    for lock_file in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/lock"):
        remove_if_abandoned(lock_file.parent)
    lock = server_lock(Path(tempfile.mkdtemp(prefix=_PREFIX)))
    lock.acquire()
    return lock
