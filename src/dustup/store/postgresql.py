"""What is particular to PostgreSQL: its URL, its sessions and its wake-ups."""

import re
from collections.abc import Generator
from typing import Any
from urllib.parse import unquote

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
_HOSTS = re.compile(r"\w+://(?:[^@]*@)?([^/?]*)")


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
        url = _read_url(target).set(drivername="postgresql+psycopg")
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


def _read_url(target: str) -> sa.URL:
    """SQLAlchemy takes a list of hosts, or a socket's folder, only among the options."""
    found = _HOSTS.match(target)
    if not found or not re.search(",|%2f", found[1], re.IGNORECASE):
        return sa.make_url(target)
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    try:
        where = conninfo_to_dict(f"postgresql://{found[1]}")
    except ProgrammingError:
        raise ValueError from None
    rest = sa.make_url(target[: found.start(1)] + target[found.end(1) :])
    return rest.update_query_dict({key: str(value) for key, value in where.items()})


def name_of(engine: sa.Engine) -> str:
    """Safe to print: a password can be among the URL's options too."""
    where = {key: value for key, value in engine.url.query.items() if key in ("host", "port")}
    return unquote(engine.url.set(drivername="postgresql", query=where).render_as_string())


def examine(connection: sa.Connection, name: str) -> str | None:
    if connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
        raise BadInput(f"{name}: it cannot hold every letter. Make one with 'createdb -E UTF8'.")
    revision = versions.revision(connection, name)
    may_create = sa.func.has_schema_privilege(sa.func.current_schema(), "CREATE")
    if revision is None and not connection.scalar(sa.select(may_create)):
        raise BadInput(
            f"{name}: this role may not create tables. Make it the database's owner, with "
            "'ALTER DATABASE name OWNER TO role'."
        )
    return revision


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
