"""The ways in which a database can let us down."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import SQLAlchemyError

from dustup.errors import BadInput

LOCKED = "another program has kept the database locked"


class StoreDown(Exception):
    """The database failed. If this came from a commit, the commit may or may not have happened."""


class DiskFull(StoreDown):
    """Nothing was written."""


class Corrupt(StoreDown):
    """The database cannot make sense of what it holds."""


class Damaged(BadInput):
    """A file that was a database, and is no longer whole."""

    def __init__(self, name: object, cause: str) -> None:
        self.cause = cause
        super().__init__(
            f"{name}: this file is damaged ({cause}), and has been left as it is. "
            "Bring a sound backup back into a new file: dustup restore BACKUP --db NEW"
        )


class NoRoom(BadInput):
    """A file cannot be used for lack of disk space, and may well be sound."""

    def __init__(self, name: object, to_do: str) -> None:
        super().__init__(
            f"{name}: there is no room on the disk to {to_do}. Nothing was changed. "
            "Free some space, and try again."
        )


FULL_DISK = "SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", "53100"  # the last is PostgreSQL's

_KINDS: dict[str, type[StoreDown]] = {
    **dict.fromkeys(FULL_DISK, DiskFull),
    **dict.fromkeys(("SQLITE_CORRUPT", "SQLITE_CORRUPT_INDEX", "XX001", "XX002"), Corrupt),
}


@contextmanager
def as_store_down() -> Iterator[None]:
    try:
        yield
    except SQLAlchemyError as error:
        # The driver's own message, without the statement or its values.
        original = getattr(error, "orig", None)
        cause = str(original or type(error).__name__).partition("\n")[0]
        code = getattr(original, "sqlite_errorname", None) or getattr(original, "sqlstate", None)
        if cause.startswith("Could not decode"):  # it goes on to quote the text
            raise Corrupt("some stored text cannot be read") from None
        if code == "SQLITE_BUSY":
            cause = LOCKED
        raise _KINDS.get(code or "", StoreDown)(cause) from error
