"""Reading files from disk, within the limits."""

from pathlib import Path

from dustup.errors import BadInput
from dustup.rules.core.names import did_you_mean
from dustup.scenario.limits import MAX_BYTES, too_big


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
