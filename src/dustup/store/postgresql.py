"""What is particular to PostgreSQL: its URL, its sessions and its wake-ups."""

from collections.abc import Generator
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from dustup.errors import BadInput
from dustup.store import versions
from dustup.store.failures import StoreDown, as_store_down

# So that a database that has gone silent is noticed in seconds. A URL can set its own.
_CONNECTING = {
    "application_name": "dustup",
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "15000",
}
# A frozen process must not hold a game's lock for good, nor a commit be answered before the disk.
_SESSION = """
    SELECT set_config('lock_timeout', '10s', false),
           set_config('idle_in_transaction_session_timeout', '60s', false),
           CASE current_setting('synchronous_commit')
               WHEN 'off' THEN set_config('synchronous_commit', 'on', false) END
"""


def is_postgresql(target: str) -> bool:
    return target.startswith(("postgresql://", "postgres://"))


def make_engine(target: str) -> sa.Engine:
    misspelt = BadInput(
        "--db is not a URL like postgresql://user:password@host/name. "
        "In a password, write @ as %40."
    )
    if target.count("@") > 1:  # half of the password would be taken for the host, and printed
        raise misspelt
    try:
        url = sa.make_url(target).set(drivername="postgresql+psycopg")
        engine = sa.create_engine(
            url.set(query={**_CONNECTING, **url.query, "client_encoding": "utf8"}),
            hide_parameters=True,
            # Whoever waited for a game's lock then reads what the winner wrote, and decides on it.
            isolation_level="READ COMMITTED",
            pool_pre_ping=True,
        )
    except ImportError:
        message = "PostgreSQL needs dustup's 'postgresql' extra: pip install '.[postgresql]'"
        raise BadInput(message) from None
    except (SQLAlchemyError, ValueError):
        raise misspelt from None

    @sa.event.listens_for(engine, "connect")
    def settle(connection: Any, _record: object) -> None:
        connection.execute(_SESSION)
        connection.commit()

    return engine


def name_of(engine: sa.Engine) -> str:
    """Safe to print: a password can be among the URL's options too."""
    return engine.url.set(drivername="postgresql", query={}).render_as_string()


def examine(connection: sa.Connection, name: str) -> str | None:
    if connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
        raise BadInput(f"{name}: it cannot hold every letter. Make one with 'createdb -E UTF8'.")
    return versions.revision(connection, name)


def listen(engine: sa.Engine, channel: str, patience: float) -> Generator[str | None]:
    """The payloads sent on a channel. Ends only with `StoreDown`.

    Gives None once it is listening, and whenever `patience` seconds have passed.
    """
    import psycopg

    with as_store_down(), engine.connect() as pooled:
        connection: Any = pooled.connection.driver_connection
        try:
            connection.autocommit = True
            connection.execute(f"LISTEN {channel}")
            while True:
                yield None
                for notice in connection.notifies(timeout=patience):
                    yield notice.payload
        except psycopg.Error as error:
            raise StoreDown(str(error).partition("\n")[0]) from error
        finally:
            pooled.invalidate()  # it must not go back to the pool
