"""Options that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from dustup.errors import BadInput

if TYPE_CHECKING:
    from dustup.store import Store

DEFAULT_PORT = 8040


def data_file(name: str = "games.db") -> str:
    from platformdirs import user_data_path

    return str(user_data_path("dustup", appauthor=False) / name)


db_option = click.option(
    "--db",
    metavar="DB",
    default=data_file,
    envvar="DUSTUP_DB",
    help="A file's path, or a postgresql:// URL. By default, a file in your data folder.",
)
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True
)
lan_option = click.option("--lan", is_flag=True, help="Serve the local network, for phones.")


@contextmanager
def open_store(db: str, *, create: bool = False) -> Iterator["Store"]:
    from dustup.store import Store, StoreDown

    store = Store(db, create=create)
    try:
        yield store
    except StoreDown as error:
        raise BadInput(f"{store.database.name}: the database failed: {error}") from None
    finally:
        store.close()
