"""A backup's checksum. SQLite checks a file's structure, but not the values in it.

The checksum sits in the header's `user_version`, so a backup is still an ordinary database.
Never use these on a database that this process has open: closing a file drops SQLite's locks.
"""

import io
import os
import zlib
from pathlib import Path
from typing import BinaryIO

_HEADER = 100
_MAGIC = b"SQLite format 3\0"
_JOURNAL = 18  # 1 in a backup; 2 (write-ahead log) in a database that has been put to work
_SEAL = slice(60, 64)


def _checksum(file: BinaryIO) -> bytes:
    file.seek(_HEADER)
    crc = 0
    while chunk := file.read(1 << 20):
        crc = zlib.crc32(chunk, crc)
    return (crc or 1).to_bytes(4)


def sealed(database: bytes) -> bytes:
    checksum = _checksum(io.BytesIO(database))
    return b"".join((database[: _SEAL.start], checksum, memoryview(database)[_SEAL.stop :]))


def seal(path: Path) -> None:
    """Put the checksum in, and the whole file on disk."""
    with path.open("r+b") as file:
        checksum = _checksum(file)
        file.seek(_SEAL.start)
        file.write(checksum)
        file.flush()
        os.fsync(file.fileno())


def is_sealed(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(_HEADER).ljust(_HEADER, b"\0")
    return header.startswith(_MAGIC) and header[_JOURNAL] == 1 and any(header[_SEAL])


def is_intact(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(_HEADER)[_SEAL] == _checksum(file)
