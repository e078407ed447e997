"""Writing a large file beside a database that is in use.

Flushed all at once, it would keep every game's commit waiting for the same disk.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

_EVERY = 0.02  # seconds
_SLICE = 512 << 10


def trickle(source: IO[bytes], path: Path) -> None:
    with path.open("wb") as target:
        while part := source.read(_SLICE):
            target.write(part)
            target.flush()
            os.fsync(target.fileno())


@contextmanager
def trickled(path: Path) -> Iterator[None]:
    """Put on disk whatever is written to this file meanwhile, a little at a time."""
    done = threading.Event()

    def keep_flushing() -> None:
        # Whoever needs the file to be on disk flushes it too, and hears of any failure.
        with suppress(OSError), path.open("r+b") as file:
            while not done.wait(_EVERY):
                os.fsync(file.fileno())

    flushing = threading.Thread(target=keep_flushing, name="trickling", daemon=True)
    flushing.start()
    try:
        yield
    finally:
        done.set()
        flushing.join()
