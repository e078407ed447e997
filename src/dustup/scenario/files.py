"""Reading files from disk, within the limits."""

import re
from pathlib import Path, PurePosixPath

from dustup.core.names import did_you_mean
from dustup.errors import BadInput
from dustup.scenario.limits import MAX_BYTES, MAX_FILES, too_big

DOCUMENT_SUFFIXES = (".yaml", ".yml", ".json")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
# What is looked at in a folder or a zip.
TABLE_SUFFIXES = (
    ".csv",
    ".tsv",
    ".tab",
    ".txt",
    ".dat",
    "",
    *WORKBOOK_SUFFIXES,
    *DOCUMENT_SUFFIXES,
)

_DOCUMENT = re.compile(rb'\A\W{0,9}\{|^"?(system|characters)"?:', re.MULTILINE)


def suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def is_document(name: str, raw: bytes) -> bool:
    if raw.startswith(b"PK\x03\x04") or suffix(name) in (".csv", ".tsv"):
        return False
    return suffix(name) in DOCUMENT_SUFFIXES or bool(_DOCUMENT.search(raw[:100_000]))


def is_clutter(path: str) -> bool:
    """Hidden files, a Mac's resource forks and Excel's lock files."""
    parts = (part for part in re.split(r"[/\\]", path) if part not in (".", ".."))
    return any(part.startswith((".", "~$", "__MACOSX")) for part in parts)


def read_folder(folder: Path) -> list[tuple[str, bytes]]:
    """Its files that could be tables; or, if it has only one folder in it, that folder's."""
    try:
        entries = sorted(each for each in folder.iterdir() if not is_clutter(each.name))
        paths = [each for each in entries if suffix(each.name) in TABLE_SUFFIXES and each.is_file()]
        if len(paths) > MAX_FILES or sum(each.stat().st_size for each in paths) > MAX_BYTES:
            raise BadInput(too_big(str(folder)))
    except OSError as error:
        raise BadInput(f"{folder}: this cannot be read: {error.strerror}.") from None
    if len(entries) == 1 and entries[0].is_dir() and not entries[0].is_symlink():
        return read_folder(entries[0])
    return [(str(path), read_bytes(path)) for path in paths]


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        near = [each.name for each in path.parent.glob("*")]
        hint = did_you_mean(path.name, near) or "check the path."
        raise BadInput(f"{path}: there is no such file: {hint}") from None
    except OSError as error:
        raise BadInput(f"{path}: this cannot be read: {error.strerror}.") from None
    if len(raw) > MAX_BYTES:
        raise BadInput(too_big(str(path)))
    return raw
