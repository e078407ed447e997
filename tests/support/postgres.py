"""A real PostgreSQL of the tests' own, on loopback. Each pytest-xdist worker starts its own."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest

PASSWORD = "open-sesame-" + secrets.token_hex(4)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def programs():
    """The folder that holds initdb and pg_ctl."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    if newest := max(debian, key=lambda path: float(path.parts[-3]), default=None):
        return newest.parent
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up("PostgreSQL is not installed: apt-get install postgresql")


class Postgres:
    def __init__(self):
        self.programs = programs()
        # Not under pytest's folder, which PostgreSQL's user may not enter.
        self.folder = Path(tempfile.mkdtemp(prefix="dustup-postgres-"))
        self._user = {}
        if os.name == "posix" and os.geteuid() == 0:  # it refuses to run as root
            import pwd

            nobody = pwd.getpwnam("nobody")
            self._user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        (self.folder / "password").write_text(PASSWORD)
        (self.folder / "password").chmod(0o644)
        login = "--username=dustup", "--pwfile=password", "--auth=scram-sha-256"
        self._run("initdb", *login, "--encoding=UTF8", "--locale=C", "--no-sync")
        for tries_left in (2, 1, 0):  # another worker can take a free port first
            self.port = free_port()
            try:
                self.start()
                return
            except RuntimeError:
                if not tries_left:
                    raise

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", self.folder / "data", *arguments]
        done = subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, check=False, **self._user
        )
        if done.returncode:
            log = self.folder / "log"
            raise RuntimeError(done.stderr + (log.read_text()[-2000:] if log.exists() else ""))

    def start(self):
        # Only processes crash in these tests, never the machine, so fsync would prove nothing.
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def crash(self):
        """Stop with no checkpoint, so that the next start has to recover."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def remove(self):
        try:
            self.crash()
        finally:
            shutil.rmtree(self.folder, ignore_errors=True)

    def url(self, name="postgres"):
        return f"postgresql://dustup:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def sql(self, statement):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def new_schema(self):
        """As good as an empty database, and far quicker to make."""
        name = f"games_{secrets.token_hex(4)}"
        self.sql(f"CREATE SCHEMA {name}")
        return f"{self.url()}?options=-csearch_path%3D{name}"

    def new_database(self, options=""):
        name = f"games_{secrets.token_hex(4)}"
        self.sql(f"CREATE DATABASE {name} {options}")
        return self.url(name)
