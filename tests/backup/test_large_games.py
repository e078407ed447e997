"""A large game is restored and deleted in short commits, and a crash at any of them is harmless."""

import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest
from dustup.aside import jobs
from dustup.aside.pool import WorkerFailed
from dustup.store.large import pieces, settling, sizes

from dustup.backup import copies, inspection, kept
from dustup.backup.verification import verify
from dustup.core.pictures import Picture
from dustup.errors import BadInput
from dustup.games.registry import GAMES
from dustup.host.new_games import new_game
from dustup.store import Store, StoreDown, pictures, sqlite
from dustup.store.database import Database
from dustup.store.failures import BeingRestored
from dustup.store.schema import log
from dustup.web.http.visit import csrf_token
from tests.support.importing import from_data
from tests.support.stored import DAWN, EDGE, PARANOIA, Stored, everything, tamper

MOST_ROWS = 8
PIXELS = {"width": 1, "height": 1, "body": bytes(600_000), "thumbnail": b""}


@pytest.fixture
def large(monkeypatch):
    """Every game counts as large from when this is called."""

    def from_now_on():
        monkeypatch.setattr(sizes, "FEW_ROWS", 0)
        monkeypatch.setattr(pieces, "MOST_ROWS", MOST_ROWS)
        monkeypatch.setattr(settling, "PAUSE", 0)

    return from_now_on


class Club:
    """Two games, their backup, and play since."""

    def __init__(self, folder, empty_db):
        self.db, self.backup = shutil.copy(empty_db, folder / "games.db"), folder / "copy.db"
        self.store = Store(str(self.db))
        self.edge, self.story = Stored(self.store, EDGE), Stored(self.store, PARANOIA)
        self.story.open_round()
        self.play("Before", 10)
        copies.back_up(GAMES.systems, self.store, self.backup)
        self.edge.do("GM", "undo", row=3)
        self.play("After", 10)

    def play(self, word, times):
        for n in range(times):
            self.edge.do("GM", "announce", f"{word}{n}", text=f"{word} {n}")
        self.story.do("Ada", "post", text=word, to=["Bo"])

    def restore(self, db=None):
        copies.restore(GAMES.systems, self.backup, str(db or self.db), replace=True, now=DAWN)

    def as_on_disk(self, name):
        """What a crash at this moment would leave."""
        path = self.db.with_name(name)
        with closing(sqlite3.connect(self.db)) as live, closing(sqlite3.connect(path)) as left:
            live.backup(left)
        return path


@pytest.fixture
def club(tmp_path, empty_db):
    club = Club(tmp_path, empty_db)
    yield club
    club.store.close()


def contents(path):
    with closing(Store(str(path))) as store:
        return everything(store, "transfers", "pieces")


@contextmanager
def at_each_commit(club, monkeypatch, then):
    """`then` is told how many rows the commit changed."""
    write = Database.write

    @contextmanager
    def watched(database):
        with write(database) as connection:
            before = sqlite.driver(connection).total_changes
            yield connection
            changed = sqlite.driver(connection).total_changes - before
        if database.name == str(club.db) and changed:
            then(changed)

    with monkeypatch.context() as patch:
        patch.setattr(Database, "write", watched)
        yield


@pytest.mark.parametrize("job", ["restore", "delete"])
def test_a_crash_after_any_commit_leaves_all_or_nothing(club, large, monkeypatch, job):
    def do(db):
        if job == "restore":
            return club.restore(db)
        with closing(Store(str(db))) as store:
            record = next(each for each in store.games() if each.id == club.edge.id)
            return kept.delete_game(GAMES.systems, store, record, DAWN)

    old = contents(club.db)
    do(at_once := club.as_on_disk("at-once.db"))
    new, left, sizes_of_commits = contents(at_once), [], []

    def crash(changed):
        sizes_of_commits.append(changed)
        left.append(club.as_on_disk(f"{len(left)}.db"))

    large()
    with at_each_commit(club, monkeypatch, crash):
        do(club.db)
    assert everything(club.store) == new | {"transfers": [], "pieces": []}
    assert sorted(sizes_of_commits)[-2] <= 3 * MOST_ROWS + 1  # all but the one with the seats
    outcomes = [[old, new].index(contents(path)) for path in left]
    assert outcomes == sorted(outcomes)
    assert outcomes.count(0) > 1 < outcomes.count(1)


def start_with_pictures(store):
    made = [
        Picture(**dict.fromkeys(Picture.__struct_fields__, f"{n}.png") | PIXELS) for n in range(3)
    ]
    return new_game(GAMES.systems, store, from_data(EDGE), pictures=made)


def test_a_crash_leaves_a_new_game_with_all_its_pictures_or_not_at_all(club, monkeypatch):
    old, left = contents(club.db), []

    def crash(_changed):
        left.append(club.as_on_disk(f"{len(left)}.db"))
        assert not any(verdict.faults for verdict in verify(GAMES.systems, club.store))

    with at_each_commit(club, monkeypatch, crash):
        game = start_with_pictures(club.store)
    with club.store.read(game) as tx:
        assert len(pictures.of_gms(tx)) == 3
    with closing(Store(str(left[2]))) as halfway:  # opening it disturbs nobody who is still at it
        assert len(everything(halfway)["pictures"]) == 2
        copies.back_up(GAMES.systems, halfway, club.backup)
    assert contents(club.backup) == old
    monkeypatch.setattr(settling, "FORSAKEN", 0)
    assert [contents(path) for path in left] == [old] * 4 + [contents(club.db)]


def test_a_new_game_that_fills_the_disk_leaves_nothing(club, monkeypatch):
    before, insert, room = everything(club.store), pictures._insert, [False, True]

    def until_full(*arguments):
        if not room.pop():
            raise StoreDown("the disk is full")
        insert(*arguments)

    monkeypatch.setattr(pictures, "_insert", until_full)
    with pytest.raises(StoreDown):
        start_with_pictures(club.store)
    assert everything(club.store) == before


def test_only_what_differs_is_written_again(club, large, monkeypatch):
    copies.back_up(GAMES.systems, club.store, club.backup)
    tamper(club.store, log.update().where(log.c.seq == 12).values(body=b"\xff"))
    written, put = [], settling.put_in_place
    monkeypatch.setattr(settling, "put_in_place", lambda *a: written.append(a[2].table) or put(*a))
    large()
    club.restore()
    assert [table for table in written if table != "snapshots"] == ["log"]
    assert not any(verdict.faults for verdict in verify(GAMES.systems, club.store))


def stop_halfway(club, monkeypatch):
    put, calls = settling.put_in_place, []

    def full(*arguments):
        calls.append(arguments)
        if len(calls) > 2:
            raise StoreDown("the disk is full")
        return put(*arguments)

    with monkeypatch.context() as patch, pytest.raises(BadInput, match="finishes it by itself"):
        patch.setattr(settling, "put_in_place", full)
        club.restore()


def test_an_open_game_is_closed_meanwhile_and_a_server_finishes_the_job(club, large, monkeypatch):
    other = Stored(club.store, EDGE)
    large()
    stop_halfway(club, monkeypatch)
    with pytest.raises(BeingRestored):
        club.edge.live.refresh()
    other.do("GM", "announce", text="Play goes on")
    other.set_calendar(wrong_by=3_600_000)
    assert [record.id for record in club.store.games()] == [other.id]
    monkeypatch.setattr(inspection, "STALLED", 0)
    inspection.finish_transfers(club.store)
    club.edge.do("GM", "announce", text="Onwards")
    assert club.edge.announced() == [*(f"Before {n}" for n in range(10)), "Onwards"]


def test_a_reader_who_has_begun_sees_nothing_of_a_restore(club, large):
    large()
    with club.store.read(club.edge.id) as tx:
        before = tx.rows()
        club.restore()
        assert tx.rows() == before


def test_a_backup_taken_halfway_has_the_restored_games_whole(club, large, monkeypatch, tmp_path):
    large()
    stop_halfway(club, monkeypatch)
    copies.back_up(GAMES.systems, club.store, written := tmp_path / "written.db")
    (downloaded := tmp_path / "downloaded.db").write_bytes(
        copies.download(GAMES.systems, club.store)
    )
    assert contents(written) == contents(downloaded) == contents(club.db)


def test_play_while_the_pieces_are_gathered_stops_the_restore(club, large, monkeypatch):
    gather = settling.gather

    def while_playing(*arguments):
        club.edge.do("GM", "announce", text="Just now")
        return gather(*arguments)

    large()
    monkeypatch.setattr(settling, "gather", while_playing)
    with pytest.raises(BadInput, match="Someone played"):
        copies.restore_into(GAMES.systems, club.backup, club.store, [club.edge.id], DAWN, id)
    assert club.edge.announced()[-1] == "Just now"
    assert everything(club.store)["pieces"] == []


def test_a_restore_that_would_not_fit_is_never_begun(club, large, monkeypatch):
    before, usage = everything(club.store), shutil.disk_usage(club.db)
    large()
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: usage._replace(free=1 << 20))
    with pytest.raises(BadInput, match="free space"):
        club.restore()
    assert everything(club.store) == before


def test_players_are_told_and_stay_signed_in(server, large, monkeypatch, tmp_path):
    table, backup = server.new(EDGE), tmp_path / "copy.db"
    copies.back_up(GAMES.systems, server.store, backup)
    table.do("GM", "announce", text="Later")
    token, answers, settle = table.headers("Ada"), [], settling._settle

    def ask():
        return server.http.get(f"/api/games/{table.id}/view", headers=token)

    def look_first(*arguments):
        answers.append(ask())
        server.host.records.clear()  # as in a server that has just started
        server.host.queues.clear()
        answers.append(ask())
        settle(*arguments)

    large()
    monkeypatch.setattr(settling, "_settle", look_first)
    copies.restore_into(GAMES.systems, backup, server.store, [table.id], DAWN, id)
    assert [(a.status_code, "being restored" in a.text) for a in answers] == [(503, True)] * 2
    assert (ask().status_code, "Later" in ask().text) == (200, False)


def test_a_jump_of_the_calendar_waits_for_a_closed_game(club, large, monkeypatch):
    def time_left():
        club.edge.live.refresh()
        return club.edge.live.engine.deadline() - club.edge.live.runtime.clock()

    club.edge.pop_bo()
    copies.back_up(GAMES.systems, club.store, club.backup)
    before = time_left()
    club.play("Later", 10)
    large()
    stop_halfway(club, monkeypatch)
    club.edge.wrong_by = 3_600_000
    club.edge.live.runtime.heartbeat()
    settling.settle(club.store.database)
    club.edge.live.runtime.heartbeat()
    assert (time_left(), club.edge.live.runtime.clock()) == (before, DAWN + 3_600_000)


def test_a_game_that_was_left_closed_can_be_restored_again(club, large, monkeypatch):
    large()
    stop_halfway(club, monkeypatch)
    copied = []
    copies.restore_into(GAMES.systems, club.backup, club.store, [club.edge.id], DAWN, copied.append)
    assert [record.id for record in copied] == [club.edge.id]


@pytest.mark.parametrize("job", ["restore/games", "delete"])
@pytest.mark.parametrize("decided", [False, True])
def test_the_operator_is_told_what_a_killed_worker_did(server, large, monkeypatch, job, decided):
    class Killed(BaseException):
        """Nothing in the worker gets to clear up."""

    def kill(*_arguments):
        raise Killed

    def run(job, *arguments, small):
        try:
            return job(*arguments)
        except Killed:
            raise WorkerFailed("it was stopped") from None

    table, token = server.new(EDGE), server.store.operator_token()
    copy = kept.keep_copy(GAMES.systems, server.store, server.store.games()[0], "testing", DAWN)
    form = {"_csrf": csrf_token(token), "game": table.id, "copy": copy.name, "sure": "yes"}
    server.http.cookies.set("operator", token)
    large()
    monkeypatch.setattr(jobs, "run", run)
    monkeypatch.setattr(settling, "_settle" if decided else "decide", kill)
    page = server.http.post(f"/operator/{job}", data=form, follow_redirects=True).text
    assert ("Try again" in page) != decided
    assert ("Being restored" in page) == (decided and job != "delete")
    assert ("The game is deleted" in page) == (decided and job == "delete")


def test_a_job_whose_game_is_deleted_meanwhile_says_so(server, monkeypatch):
    table, run = server.new(EDGE), jobs.run

    def after_deleting(*arguments, small):
        kept.delete_game(GAMES.systems, server.store, server.store.games()[0], DAWN)
        return run(*arguments)

    monkeypatch.setattr(jobs, "run", after_deleting)
    with table.client("GM") as gm:
        answer = gm.get("archive/file")
    assert (answer.status_code, "just been deleted" in answer.text) == (404, True)
