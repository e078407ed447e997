"""Options that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

import click
from click.core import ParameterSource

from dustup.errors import BadInput

if TYPE_CHECKING:
    from dustup.store import Store

T = TypeVar("T")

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
mail_option = click.option(
    "--mail",
    metavar="URL",
    default="",
    envvar="DUSTUP_MAIL",
    show_envvar=True,
    help="The SMTP server for notices, as a mailtos:// URL.",
)


def if_given(name: str, value: T) -> T | None:
    """None for an option that was left at its default, which the operator's setting replaces."""
    source = click.get_current_context().get_parameter_source(name)
    return None if source is ParameterSource.DEFAULT else value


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
