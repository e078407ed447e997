"""A restore, a deletion, a correction and a new game are each kept wholly, or not at all."""

import subprocess
import sys
from functools import partial

import pytest
import sqlalchemy as sa

from dustup.backup import copies
from dustup.backup.verification import verify
from dustup.errors import BadInput
from dustup.games.registry import GAMES
from dustup.host.new_games import new_game
from dustup.pictures import read_picture
from dustup.store import pictures, schema
from dustup.store.copies import transfer
from dustup.store.failures import DiskFull
from tests.jobs.test_on_the_server import hidden
from tests.support.importing import from_data
from tests.support.picture_files import picture
from tests.support.serving import Running
from tests.support.stored import DAWN, EDGE, PARANOIA, Stored, everything, full_disk, tamper
from tests.web.pages.operator.support import post, refusal

PICTURES = [read_picture(f"{colour}.png", picture(colour)) for colour in ("red", "green", "blue")]


class Club:
    """Two games, their backup, and play since."""

    def __init__(self, store, folder):
        self.store, self.backup = store, folder / "copy.db"
        self.edge, self.story = Stored(store, self.start()), Stored(store, PARANOIA)
        self.story.open_round()
        self.play("Before")
        copies.back_up(GAMES.systems, store, self.backup)
        self.edge.do("GM", "undo", row=3)
        self.play("After")

    def play(self, word):
        for n in range(3):
            self.edge.do("GM", "announce", f"{word}{n}", text=f"{word} {n}")
        self.story.do("Ada", "post", text=word, to=["Bo"])

    def start(self):
        return new_game(GAMES.systems, self.store, from_data(EDGE), now=DAWN, pictures=PICTURES)

    def restore(self):
        games, unpacked = [self.edge.id, self.story.id], self.backup.with_name("unpacked.db")
        if not unpacked.exists():
            copies.unpack(GAMES.systems, self.backup, games, DAWN, unpacked)
        copies.restore_unpacked(unpacked, self.store, games, DAWN, self.store.games())

    def delete(self):
        transfer.delete_if_unchanged(self.store.database, self.edge.live.record)


@pytest.fixture
def club(either_store, tmp_path):
    return Club(either_store, tmp_path)


def faults(store):
    return [fault for verdict in verify(GAMES.systems, store) for fault in verdict.faults]


@pytest.mark.parametrize("job", ["restore", "delete", "start"])
def test_it_is_one_commit_and_a_disk_that_fills_halfway_leaves_nothing_changed(club, job):
    before, commits = everything(club.store), []
    with full_disk(club.store, after=5), pytest.raises((DiskFull, BadInput)) as refused:
        getattr(club, job)()
    assert "disk is full" in str(refused.value) and "damaged" not in str(refused.value)
    assert everything(club.store) == before
    sa.event.listen(club.store.database.engine, "commit", commits.append)
    getattr(club, job)()
    assert len(commits) == 1 and everything(club.store) != before and faults(club.store) == []
    assert len(club.store.games()) == {"restore": 2, "delete": 1, "start": 3}[job]


KILLED_RESTORE = """
import os, runpy
from dustup.store.copies import transfer
transfer._copy_server_notes = lambda *_: os._exit(9)  # every game is written over by now
runpy.run_module("dustup", run_name="__main__")
"""


def test_a_killed_restore_leaves_the_games_as_they_were(club, either_db):
    club.store.operator_token()  # on PostgreSQL, it names the folder of kept copies
    before, words = everything(club.store), ["restore", club.backup, "--replace", "--db", either_db]
    assert subprocess.run([sys.executable, "-c", KILLED_RESTORE, *words]).returncode == 9
    assert everything(club.store) == before
    club.restore()
    club.edge.do("GM", "announce", text="Onwards")
    assert club.edge.announced() == ["Before 0", "Before 1", "Before 2", "Onwards"]


def test_a_restore_mends_a_damaged_row(club):
    log = schema.log
    tamper(club.store, log.update().where(log.c.seq == 2).values(body=b"\xff"))
    club.restore()
    assert faults(club.store) == []


def test_a_reader_who_has_begun_sees_nothing_of_a_restore(club):
    with club.store.read(club.edge.id) as tx:
        before = tx.rows()
        club.restore()
        assert tx.rows() == before


def test_players_stay_signed_in_and_a_full_disk_is_named(server, tmp_path):
    table = server.new(EDGE, pictures=PICTURES)
    inside = post(server, "restore", files={"file": ("a.db", post(server, "backup").content)})
    table.do("GM", "announce", text="Later")
    restore = partial(post, server, "restore/games", copy=hidden(inside)["copy"], game=table.id)
    before, token = everything(server.store, "uptime"), table.headers("Ada")
    with full_disk(server.store, "INSERT INTO pictures"):
        assert "disk is full" in refusal(restore())
    with full_disk(server.store, "DELETE FROM pictures"):
        assert "disk is full" in post(server, "delete", game=table.id, sure="yes").text
    assert everything(server.store, "uptime") == before
    assert table.view("Ada")["history"][-1]["text"] == "Later"
    assert restore().status_code == 303
    assert (table.headers("Ada"), table.view("Ada")["history"]) == (token, [])
    assert {each.suffix for each in (tmp_path / "games.db-kept").iterdir()} == {".db"}


def test_a_correction_keeps_its_tables_columns_and_pictures_together(either_db):
    server = Running(either_db)
    try:
        table = server.new({"system": "edge", "characters": [{"name": "Ada", "ov": 1, "dv": 1}]})
        files = {"cast.csv": b"name,ov,dv,portrait,Motto\nAda,4,1,ada,Onwards\n"}
        files["ada.png"] = picture()
        with table.client("GM") as gm:
            csrf = {"_csrf": hidden(gm.get("sheets"))["_csrf"]}
            preview = gm.post("sheets", data=csrf, files=[("files", f) for f in files.items()])
            form = hidden(preview) | {"seen_by.Motto": "player"}
            before, shown = everything(server.store, "uptime"), table.view("Ada")
            for statement in "pictures", "log", "history":
                with full_disk(server.store, f"INSERT INTO {statement}"):
                    answer = gm.post("sheets/apply", data=form)
                assert (answer.status_code, "disk is full" in answer.text) == (503, True)
                assert (everything(server.store, "uptime"), table.view("Ada")) == (before, shown)
            assert gm.post("sheets/apply", data=form).status_code == 303
        assert table.view("GM")["characters"]["Ada"]["ov"] == 4
        assert "Onwards" in table.get("Ada", "view").text
        with server.store.read(table.id) as tx:
            assert [each.name for each in pictures.of_gms(tx)] == ["ada.png"]
    finally:
        server.stop()
