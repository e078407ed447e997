"""Unpacking a zip file in memory, within the limits."""

import io
import zipfile
import zlib

from dustup.errors import BadInput
from dustup.scenario.files import check_sizes
from dustup.scenario.limits import MAX_FILES


def unpack(name: str, raw: bytes) -> dict[str, bytes]:
    if raw.count(b"PK\x01\x02") > 10 * MAX_FILES:  # before an object is built for each entry
        raise _too_many(name)
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            members = [each for each in archive.infolist() if not each.filename.endswith("/")]
            if len(members) > MAX_FILES:
                raise _too_many(name)
            check_sizes(name, [(each.filename, each.file_size) for each in members])
            return {each.filename: _member(name, archive, each) for each in members}
    except BadInput:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError):
        raise BadInput(f"{name}: this is damaged or cut short: save it again.") from None


def _member(name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Python cannot bound what the other methods unpack to.
    if member.flag_bits & 1 or member.compress_type not in (0, zipfile.ZIP_DEFLATED):
        cause = "this has a password or an unusual compression: save it again as a plain zip"
        raise BadInput(f"{name}: {cause}.")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _too_many(name: str) -> BadInput:
    return BadInput(f"{name}: this holds over {MAX_FILES:,} files: zip only the game's tables.")
