"""Upgrading a database that an earlier release served."""

from contextlib import closing

import pytest
import sqlalchemy as sa

from dustup.errors import BadInput
from dustup.store import Store, postgresql, schema, seal, sqlite, versions
from dustup.store.copies.backups import scratch_copy
from tests.fixtures import shown
from tests.fixtures.facts import changes
from tests.support.serving import Running, Table
from tests.support.stored import copy_unmigrated, everything

PLAYED = shown.noted_for("played").values()


@pytest.fixture
def old_db(either_db, tmp_path):
    path = shown.unpack("played", tmp_path)
    if not postgresql.is_postgresql(either_db):
        return str(path)
    copy_unmigrated(path, either_db)
    return either_db


def test_read_marks_are_kept(old_db):
    server = Running(old_db)
    try:
        for noted in PLAYED:
            assert shown.unread(Table(server, noted["id"])) == noted["unread"]
        tables = everything(server.store)
        assert {row[2].split()[0] for row in tables["marks"]} == {"news", "thread", "handout"}
        assert not [row for row in tables["notes"] if row[2].startswith(("read", "news"))]
        with server.store.database.write() as connection:
            connection.execute(schema.marks.delete())
    finally:
        server.stop()
    server = Running(old_db)
    try:  # so it was the marks that the pages went by
        for noted in PLAYED:
            assert shown.unread(Table(server, noted["id"])) != noted["unread"]
    finally:
        server.stop()


def dump(path):
    with sqlite.looking_at(path) as connection:
        return list(sqlite.driver(connection).iterdump())


def test_a_full_disk_puts_an_upgrade_off_and_harms_nothing(tmp_path, monkeypatch):
    path, upgrade = shown.unpack("played", tmp_path), versions.upgrade
    before = dump(path)

    def until_full(connection):
        upgrade(connection, "0006")
        connection.exec_driver_sql("CREATE TABLE filler (x)")
        while connection.exec_driver_sql("PRAGMA freelist_count").scalar():
            connection.execute(sa.text("INSERT INTO filler VALUES (zeroblob(5000))"))
        connection.exec_driver_sql("PRAGMA max_page_count=1")  # it cannot grow from here
        upgrade(connection)

    with monkeypatch.context() as patch, pytest.raises(BadInput, match="no room") as refused:
        patch.setattr(versions, "upgrade", until_full)
        Store(str(path))
    assert "damaged" not in str(refused.value) and "cannot be opened" not in str(refused.value)
    assert dump(path) == before
    with closing(Store(str(path))) as store:
        assert [changes(store, each["id"], each["facts"]) for each in PLAYED] == [[], []]
    assert sorted(each.name for each in tmp_path.iterdir()) == ["games.db", "games.db-kept"]
    assert len(list((tmp_path / "games.db-kept").iterdir())) == 1


def test_a_backup_in_the_earlier_schema_is_kept_first_and_only_once(old_db, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    for _ in range(2):
        with closing(Store(old_db)) as store:
            kept = list(store.local_path("kept").iterdir())
        assert len(kept) == 1
    assert sqlite.examine(kept[0], thorough=True) == "0005" and seal.is_sealed(kept[0])
    assert kept[0].stat().st_mode & 0o077 == 0
    with scratch_copy(kept[0]) as copy:
        assert [changes(copy, each["id"], each["facts"]) for each in PLAYED] == [[], []]


def test_there_is_no_upgrade_without_a_copy(tmp_path):
    before = dump(path := shown.unpack("played", tmp_path))
    (tmp_path / "games.db-kept").touch()
    with pytest.raises(BadInput, match="has not been upgraded"):
        Store(str(path))
    assert dump(path) == before
