"""What must not be opened is refused in plain words, and left byte for byte as it was."""

import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest
import sqlalchemy as sa

from dustup.errors import BadInput
from dustup.store import Store, schema
from tests.support.command_line import dustup
from tests.support.postgres import PASSWORD, free_port
from tests.support.stored import EDGE, Stored, tamper


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def scribble(path):
    [(page,)] = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'history'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 64)


def foreign(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


HARMS = {
    "scribbled": (scribble, "damaged", 1),
    "halved": (lambda p: p.write_bytes(p.read_bytes()[:16384]), "damaged", 1),
    "clipped": (lambda p: p.write_bytes(p.read_bytes()[:-10]), "damaged", 1),
    "one byte": (lambda p: p.write_bytes(b"S"), "damaged", 1),
    "text": (lambda p: p.write_text("system: edge\n" * 50), "not a database", 2),
    "foreign": (foreign, "not dustup's", 2),
    "no table": (lambda p: sql(p, "DROP TABLE seats"), "'seats' is missing", 2),
    "schema": (lambda p: sql(p, "UPDATE alembic_version SET version_num = '9999'"), "newer", 2),
    "format": (lambda p: sql(p, "UPDATE games SET format = format + 1"), "newer", 2),
}


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("harm", HARMS)
def test_a_bad_file_is_refused_and_left_untouched(tmp_path, harm):
    path, good, (spoil, words, verdict) = tmp_path / "games.db", tmp_path / "good", HARMS[harm]
    with closing(Store(str(path))) as store:
        Stored(store, EDGE).pop_bo()
    assert dustup("backup", "--db", path, "-o", good).exit_code == 0
    spoil(path)
    before = files(tmp_path)
    for status, *command in (
        (2, "serve", "--port", 0, "--db", path),
        (2, "links", "--db", path),
        (2, "backup", "--db", path, "-o", good),
        (2, "restore", path, "--db", tmp_path / "new.db"),
        (2, "restore", good, "--replace", "--db", path),
        (verdict, "verify", "--db", path),
    ):
        result = dustup(*command)
        assert result.exit_code == status, command
        assert words in result.stderr and "games.db" in result.stderr, command
        assert files(tmp_path) == before, command


def test_a_newer_file_is_untouched_even_with_a_crashed_servers_log_beside_it(tmp_path):
    with closing(Store(str(tmp_path / "live.db"))) as store:
        Stored(store, EDGE)
        tamper(store, schema.games.update().values(format=99))
        for suffix in ("", "-wal"):
            shutil.copy(tmp_path / f"live.db{suffix}", tmp_path / f"crashed.db{suffix}")
    before = files(tmp_path)
    with pytest.raises(BadInput, match="newer"):
        Store(str(tmp_path / "crashed.db"))
    assert before.items() <= files(tmp_path).items()


def test_only_commands_that_start_games_make_a_database(tmp_path):
    assert "no such database" in dustup("verify", "--db", tmp_path / "a.db").stderr
    assert "not a file" in dustup("links", "--db", tmp_path).stderr
    (tmp_path / "empty.db").touch()
    assert "is empty" in dustup("links", "--db", tmp_path / "empty.db").stderr
    assert files(tmp_path) == {"empty.db": b""}


def test_a_new_file_is_private_and_durable(tmp_path):
    with closing(Store(str(tmp_path / "a b?#%.db"))) as store, store.database.read() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
        assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()} == {0o600}


def test_processes_can_make_the_same_database_at_once(either_db):
    program = (
        "import sys; from dustup.store import Store; print(flush=True); input(); "
        "print(Store(sys.argv[1]).operator_token())"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    command = [sys.executable, "-c", program, either_db]
    racers = [subprocess.Popen(command, **pipes) for _ in range(3)]
    for racer in racers:
        racer.stdout.readline()
    for racer in racers:
        racer.stdin.write(b"\n")
    tokens = {racer.communicate()[0].strip() for racer in racers}
    assert [racer.returncode for racer in racers] == [0, 0, 0]
    assert len(tokens) == 1


def test_a_newer_postgresql_database_is_refused(postgres):
    url = postgres.new_database()
    with closing(Store(url)) as store:
        tamper(store, sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(BadInput, match="newer"):
        Store(url)


def test_postgresql_must_hold_every_letter(postgres):
    with pytest.raises(BadInput, match="UTF8"):
        Store(postgres.new_database("ENCODING 'LATIN1' TEMPLATE template0"))


def test_postgresql_commits_to_disk_whatever_its_defaults(postgres):
    url = postgres.new_database()
    alter = f"ALTER DATABASE {url.rpartition('/')[2]} SET"
    postgres.sql(f"{alter} synchronous_commit = off")
    postgres.sql(f"{alter} default_transaction_isolation = serializable")
    with closing(Store(url)) as store, store.database.write() as connection:
        assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"
        assert connection.exec_driver_sql("SHOW transaction_isolation").scalar() == "read committed"


def test_a_password_is_never_printed(postgres, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ours, good = f"127.0.0.1:{postgres.port}", postgres.new_database()
    Store(good).close()
    for url in (
        good,
        postgres.url("missing"),
        f"postgresql://dustup:{PASSWORD}-wrong@{ours}/postgres",
        f"postgresql://dustup@{ours}/missing?password={PASSWORD}",
        f"postgresql://dustup:first@{PASSWORD}@{ours}/postgres",
        f"postgresql://dustup:{PASSWORD}@{ours}/postgres?no_such_option=1",
        f"postgresql://dustup:{PASSWORD}@127.0.0.1:{free_port()}/postgres",
        f"postgresql://dustup:{PASSWORD}",
        f"mysql://dustup:{PASSWORD}@{ours}/postgres",
        f"host=127.0.0.1 password={PASSWORD}",
    ):
        result = dustup("backup", "--db", url, "--game", "none", "-o", "out")
        assert result.exit_code == 2
        assert result.stderr and PASSWORD not in result.output
    assert files(tmp_path) == {}
