"""Rows carry checksums, in new databases and in migrated ones."""

from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from dustup.store import Store, checksums, postgresql, schema, sqlite, versions
from tests.fixtures.facts import changes, unpack
from tests.support.stored import DAWN, PARANOIA, Stored

CHECKED = [table for table in schema.metadata.sorted_tables if "checked" in table.info]


def damaged(store):
    with store.database.read() as connection:
        return [row for table in CHECKED for row in checksums.damaged_rows(connection, table)]


def test_every_table_that_a_restore_brings_back_has_checksums():
    left_behind = {schema.outbox, schema.previewed_pictures}
    assert set(schema.metadata.sorted_tables) - set(CHECKED) == left_behind


def test_a_stored_checksum_keeps_its_meaning():
    assert checksums.checksum(["Київ", b"{}", 2**40, -1, True, None]) == 1736509408
    assert checksums.checksum(["a"]) != checksums.checksum([b"a"])


def test_rows_that_change_keep_their_checksums_right(either_store):
    game = Stored(either_store, PARANOIA)
    game.do("Ada", "post", "key", text="Psst", to=["Bo"])
    game.do("GM", "undo", reason="No")
    game.wait(1000)
    for value in "12":
        either_store.note("a", value, game.id)
    assert damaged(either_store) == []


@pytest.mark.parametrize("name", ["edge-undo", "paranoia-handed-over"])
def test_the_migration_gives_old_rows_their_checksums(name, either_db, tmp_path):
    noted = unpack(name, tmp_path / "old.db")
    if postgresql.is_postgresql(either_db):
        engine = postgresql.make_engine(either_db)
    else:
        engine = sqlite.make_engine(tmp_path / either_db)
    with sqlite.looking_at(tmp_path / "old.db") as source, engine.begin() as target:
        config = Config(attributes={"connection": target})
        config.set_main_option("script_location", str(versions.MIGRATIONS))
        command.upgrade(config, "0001")
        first = sa.MetaData()
        first.reflect(target, only=lambda table, _: table != "alembic_version")
        for table in first.sorted_tables:
            if rows := source.execute(sa.select(table)).mappings().all():
                target.execute(table.insert(), rows)
        target.execute(first.tables["uptime"].insert().values(since=DAWN - 9, until=DAWN - 8))
        target.execute(first.tables["notes"].insert().values(game="", seat="", name="a", value="é"))
    engine.dispose()
    with closing(Store(either_db)) as store:
        assert damaged(store) == []
        assert changes(store, store.games()[0].id, noted) == []


def test_a_later_migration_does_not_pass_damage_as_sound(tmp_path):
    unpack("edge-undo", tmp_path / "old.db")
    engine = sqlite.make_engine(tmp_path / "old.db")
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(versions.MIGRATIONS))
        command.upgrade(config, "0002")
        place = connection.scalar(sa.text("SELECT max(place) FROM history"))
        connection.execute(sa.text(f"UPDATE history SET kind = 'hurt' WHERE place = {place}"))
        connection.exec_driver_sql("PRAGMA user_version = 0")  # a database, and no sealed backup
    engine.dispose()
    with closing(Store(str(tmp_path / "old.db"))) as store:
        assert [row["place"] for row in damaged(store)] == [place]
