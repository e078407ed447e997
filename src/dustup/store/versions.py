"""Whose database it is, and which release wrote it."""

import threading
from pathlib import Path

import sqlalchemy as sa

from dustup.engine.log import FORMAT
from dustup.errors import BadInput
from dustup.store import schema

MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 0x64757374
_VERSION = sa.Table(
    "alembic_version", sa.MetaData(), sa.Column("version_num", sa.String(32), primary_key=True)
)
_alembic = threading.Lock()  # its context is a global


def revision(connection: sa.Connection, name: str) -> str | None:
    """None for an empty database. Raises `BadInput` for one that this release must not touch."""
    tables = set(sa.inspect(connection).get_table_names())
    if not tables:
        return None
    foreign = BadInput(f"{name}: this database is not dustup's, and has been left as it is.")
    newer = BadInput(f"{name}: a newer release of dustup wrote this. Upgrade dustup to open it.")
    if not {"alembic_version", "games", "log"} <= tables:
        raise foreign
    found = str(connection.scalar(sa.select(_VERSION)))
    if not (len(found) == len(schema.REVISION) and found.isdecimal() and int(found)):
        raise foreign
    if found > schema.REVISION:
        raise newer
    if connection.scalar(sa.select(sa.exists().where(schema.games.c.format > FORMAT))):
        raise newer
    if found == schema.REVISION and (missing := set(schema.metadata.tables) - tables):
        raise BadInput(f"{name}: the table '{min(missing)}' is missing. Restore a backup.")
    return found


def upgrade(connection: sa.Connection, to: str = schema.REVISION) -> None:
    """Bring a database, which may be empty, to this revision, inside the caller's transaction."""
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    if to == schema.REVISION and not sa.inspect(connection).get_table_names():
        # Every backup begins so, and the migrations would take longer than its rows.
        schema.metadata.create_all(connection, checkfirst=False)
        _VERSION.create(connection)
        connection.execute(_VERSION.insert().values(version_num=to))
        return
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with _alembic:
        command.upgrade(config, to)
