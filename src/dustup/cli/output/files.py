"""Writing a command's output, but never over someone's own work."""

import hashlib
import os
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import click

from dustup.cli.options import data_file
from dustup.errors import BadInput

replace_option = click.option(
    "--replace", is_flag=True, help="Write over a file that is not this command's own output."
)


def save(
    files: Mapping[Path, bytes], *, replace: bool, mark: bytes = b"", private: bool = True
) -> None:
    """Nothing is written if any of them is in the way.

    `mark` is in every file of this kind. A kind that people edit has none, so what was written
    is noted, and only that is written over.
    """
    for path, raw in files.items():
        try:
            if not replace and path.is_file() and not _is_own(path, raw, mark):
                raise BadInput(
                    f"{path}: this file is not one that this command wrote, or it has been "
                    "changed since. Choose another name, or add --replace to write over it."
                )
        except OSError as error:
            raise BadInput(f"{path}: this cannot be written: {error.strerror}.") from None
    for path, raw in files.items():
        try:
            _write(path, raw, private=private)
        except OSError as error:
            raise BadInput(f"{path}: this cannot be written: {error.strerror}.") from None
        if not mark:
            with suppress(OSError):  # without the note, the next run asks for --replace
                _note(path).parent.mkdir(0o700, parents=True, exist_ok=True)
                _note(path).write_bytes(_digest(raw))


def _is_own(path: Path, new: bytes, mark: bytes) -> bool:
    old = path.read_bytes()
    if old in (b"", new):
        return True
    if mark:
        return mark in old
    return _note(path).is_file() and _note(path).read_bytes() == _digest(old)


def _note(path: Path) -> Path:
    return Path(data_file("exported")) / _digest(os.fsencode(path.resolve())).hex()


def _digest(raw: bytes) -> bytes:
    return hashlib.sha256(raw).digest()


def _write(path: Path, raw: bytes, *, private: bool) -> None:
    """A private file is written whole or not at all, and for its owner's eyes alone."""
    from dustup.store.private import restrict_on_windows

    if not private or (path.exists() and not path.is_file()):  # such as a pipe
        path.write_bytes(raw)
        return
    handle, name = tempfile.mkstemp(dir=path.resolve().parent, prefix=".")
    restrict_on_windows(Path(name))
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(raw)
        Path(name).replace(path.resolve())
    finally:
        Path(name).unlink(missing_ok=True)
