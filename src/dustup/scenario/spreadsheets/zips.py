"""Unpacking a zip file in memory, within the limits."""

import io
import unicodedata
import zipfile
import zlib

from dustup.errors import BadInput
from dustup.scenario.decode import decode
from dustup.scenario.files import check_sizes
from dustup.scenario.limits import MAX_FILES

_MARKED_UTF8 = 0x800


def unpack(name: str, raw: bytes) -> dict[str, bytes]:
    if raw.count(b"PK\x01\x02") > 10 * MAX_FILES:  # before an object is built for each entry
        raise _too_many(name)
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            members = [each for each in archive.infolist() if not each.filename.endswith("/")]
            if len(members) > MAX_FILES:
                raise _too_many(name)
            check_sizes(name, [(each.filename, each.file_size) for each in members])
            return {_path(name, each): _member(name, archive, each) for each in members}
    except BadInput:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError):
        raise BadInput(f"{name}: this is damaged or cut short: save it again.") from None


def _path(name: str, member: zipfile.ZipInfo) -> str:
    """A Mac writes names in UTF-8 without marking them so, and zipfile takes them for DOS's."""
    path = member.filename
    if not (path.isascii() or member.flag_bits & _MARKED_UTF8) and path == member.orig_filename:
        path, _ = decode(name, path.encode("cp437"), "cp437")
    return unicodedata.normalize("NFC", path)


def _member(name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Python cannot bound what the other methods unpack to.
    if member.flag_bits & 1 or member.compress_type not in (0, zipfile.ZIP_DEFLATED):
        cause = "this has a password or an unusual compression: save it again as a plain zip"
        raise BadInput(f"{name}: {cause}.")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _too_many(name: str) -> BadInput:
    return BadInput(f"{name}: this holds over {MAX_FILES:,} files: zip only the game's tables.")
