"""Automatic copies must never fill the disk that play needs."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from dustup.errors import BadInput
from dustup.store import Store

SPARE = 200 << 20  # bytes that are left free on the database's disk
_FEWEST = 2  # copies that stay however little room there is


def make_room(store: Store, folder: Path, copies: Sequence[Path]) -> None:
    """Remove the first of `copies` until one more fits, and they take no more than is left free.

    If no more can fit, it raises `BadInput` and removes nothing.
    """
    sizes, free = [each.stat().st_size for each in copies], shutil.disk_usage(folder).free
    needed = sizes[-1] if sizes else 0
    if store.database.sqlite:
        database = Path(store.database.name).stat()
        needed = max(needed, database.st_size)
        needed += SPARE if database.st_dev == folder.stat().st_dev else 0
    else:  # PostgreSQL may well be on this disk
        needed += SPARE
    if free + sum(sizes[:-_FEWEST]) < needed:
        raise BadInput(
            f"{folder}: a copy could not be written, since this disk is nearly full. "
            "Free some space, or choose another folder."
        )
    taken = sum(sizes)
    for copy, size in zip(copies[:-_FEWEST], sizes, strict=False):
        if free >= max(needed, taken):
            break
        copy.unlink()
        free, taken = free + size, taken - size
