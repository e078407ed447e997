"""The ways in which a database can let us down."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import SQLAlchemyError

from dustup.errors import BadInput


class StoreDown(Exception):
    """The database failed. If this came from a commit, the commit may or may not have happened."""


class Damaged(BadInput):
    """A file that was a database, and is no longer whole."""

    def __init__(self, name: object, cause: str) -> None:
        super().__init__(
            f"{name}: this file is damaged ({cause}), and has been left as it is. "
            "Bring a sound backup back into a new file: dustup restore BACKUP --db NEW"
        )


@contextmanager
def as_store_down() -> Iterator[None]:
    try:
        yield
    except SQLAlchemyError as error:
        # The driver's own message, without the statement or its values.
        cause = str(getattr(error, "orig", None) or type(error).__name__)
        raise StoreDown(cause.partition("\n")[0]) from error
