"""Reading files from disk, within the limits."""

import os
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from dustup.core.names import did_you_mean
from dustup.core.pictures import SUFFIXES, file_name
from dustup.errors import BadInput
from dustup.scenario.limits import MAX_BYTES, MAX_FILES, MAX_PICTURE_BYTES, too_big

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

# What to do with a PDF, which can be neither read as tables nor handed out.
PDF_ADVICE = "save its pages as pictures, or its text as a .docx or .md file"

_DOCUMENT = re.compile(rb'\A\W{0,9}\{|^"?(system|characters)"?:', re.MULTILINE)


def suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def stem(name: str) -> str:
    return PurePosixPath(file_name(name)).stem


def is_markdown(name: str) -> bool:
    return suffix(name) in (".md", ".markdown")


def is_word(name: str) -> bool:
    return suffix(name) == ".docx"


def is_plain_text(name: str) -> bool:
    """It can be a table too, so it is a text only if the scenario has a use for it."""
    return suffix(name) == ".txt"


def is_text(name: str) -> bool:
    return is_markdown(name) or is_word(name) or is_plain_text(name)


def is_picture(name: str) -> bool:
    return suffix(name) in SUFFIXES


def check_sizes(source: str, files: Iterable[tuple[str, int]]) -> None:
    """A zip or a Word file may be mostly pictures, so it counts as they do until it is unpacked."""
    sizes = [(is_picture(name) or suffix(name) in (".zip", ".docx"), size) for name, size in files]
    if sum(size for large, size in sizes if not large) > MAX_BYTES:
        raise BadInput(too_big(source))
    if sum(size for large, size in sizes if large) > MAX_PICTURE_BYTES:
        most = MAX_PICTURE_BYTES // 2**20
        raise BadInput(f"{source}: this has over {most} MB of pictures: save smaller copies.")


def is_document(name: str, raw: bytes) -> bool:
    if raw.startswith(b"PK\x03\x04") or suffix(name) in (".csv", ".tsv"):
        return False
    return suffix(name) in DOCUMENT_SUFFIXES or bool(_DOCUMENT.search(raw[:100_000]))


def is_backup(raw: bytes) -> bool:
    return raw.startswith(b"SQLite format 3\0")


def unused(name: str) -> str:
    """The notice for a file of a kind that is not read."""
    if suffix(name) == ".pdf":
        return f"{name}: skipped, since PDFs are not read. To hand it out, {PDF_ADVICE}."
    if suffix(name) in (".doc", ".odt", ".rtf", ".pages"):
        return f"{name}: skipped, since this format is not read. To use it, save it as .docx."
    return f"{name}: skipped, since it is not a table, a document or a picture."


def is_clutter(path: str) -> bool:
    """Hidden files, a Mac's resource forks and Excel's lock files."""
    parts = (part for part in re.split(r"[/\\]", path) if part not in (".", ".."))
    return any(part.startswith((".", "~$", "__MACOSX")) for part in parts)


def innermost(folder: Path) -> Path:
    """A folder that has only one folder in it stands for that one."""
    entries = _entries(folder)
    if len(entries) == 1 and entries[0].is_dir() and not entries[0].is_symlink():
        return innermost(entries[0])
    return folder


def read_folder(folder: Path) -> list[tuple[str, bytes]]:
    """Its files that could be tables."""
    paths = [p for p in _entries(folder) if suffix(p.name) in TABLE_SUFFIXES and p.is_file()]
    if len(paths) > MAX_FILES or sum(each.stat().st_size for each in paths) > MAX_BYTES:
        raise BadInput(too_big(str(folder)))
    return [(str(path), read_bytes(path)) for path in paths]


def attachments_in(folder: Path) -> list[Path]:
    """The documents and pictures in a folder, and in those directly inside it."""
    found = []
    for entry in _entries(folder):
        with suppress(BadInput, OSError):  # a folder that is closed to us holds none
            paths = _entries(entry) if entry.is_dir() else [entry]
            found += [p for p in paths if (is_text(p.name) or is_picture(p.name)) and p.is_file()]
    return found


def passed_over(folder: Path, taken: Collection[str]) -> list[str]:
    """A notice for all else in a folder, and in those directly inside it."""
    notices: list[str] = []
    for entry in _entries(folder):
        try:
            paths = _entries(entry) if entry.is_dir() else [entry]
        except BadInput as error:
            notices += error.messages
            continue
        for path in (path for path in paths if str(path) not in taken):
            if os.path.isdir(path):  # noqa: PTH112 (pathlib raises if it is closed to us)
                notices.append(f"{path}: skipped, since this folder is inside another.")
            elif path != entry and suffix(path.name) in TABLE_SUFFIXES:
                notices.append(f"{path}: skipped, since tables are read only from {folder} itself.")
            elif suffix(path.name) == ".zip":
                notices.append(f"{path}: skipped, since it is a zip. To use it, unpack it.")
            else:
                notices.append(unused(str(path)))
    return notices


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(each for each in folder.iterdir() if not is_clutter(each.name))
    except OSError as error:
        raise BadInput(f"{folder}: this cannot be read: {error.strerror}.") from None


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read((MAX_PICTURE_BYTES if suffix(path.name) == ".zip" else MAX_BYTES) + 1)
    except FileNotFoundError:
        near = [each.name for each in path.parent.glob("*")]
        hint = did_you_mean(path.name, near) or "check the path."
        raise BadInput(f"{path}: there is no such file: {hint}") from None
    except OSError as error:
        raise BadInput(f"{path}: this cannot be read: {error.strerror}.") from None
    if is_backup(raw):
        raise BadInput(f"{path}: this is a backup, not a scenario: use 'dustup restore'.")
    check_sizes(str(path), [(path.name, len(raw))])
    return raw
