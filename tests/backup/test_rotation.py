"""Automatic copies."""

import asyncio
import signal
import threading
from contextlib import closing

import httpx
import pytest

from dustup.backup import rotation
from dustup.backup.rotation import Rotation, worth_keeping
from dustup.games.registry import GAMES
from dustup.host.host import Host
from dustup.host.runtime import Runtime
from dustup.jobs.pool import Jobs, in_thread
from dustup.store import Store
from dustup.store.schema import log
from dustup.web.http.site import Options
from tests.support import serving
from tests.support.command_line import dustup
from tests.support.processes import Serving
from tests.support.serving import Running
from tests.support.stored import DAWN, EDGE, HOUR, Stored, eventually, tamper


@pytest.fixture
def game(tmp_path):
    with closing(Store(str(tmp_path / "games.db"))) as store:
        yield Stored(store, EDGE)


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


def copy_at(copies, game, now):
    async def copy():
        host = Host(Runtime(GAMES.systems, game.store, lambda: now), Jobs(in_thread))
        await copies.copy(host)
        await host.jobs.close()

    asyncio.run(copy())


def test_copies_thin_out_with_age():
    stamps = [
        f"202501{day:02}-{hour:02}{minute:02}00"
        for day in range(1, 21)
        for hour in range(24)
        for minute in range(60)
    ]
    assert worth_keeping(stamps) == {
        *(f"20250120-23{minute}00" for minute in range(50, 60)),
        *(f"20250120-{hour}5900" for hour in range(12, 24)),
        *(f"202501{day:02}-235900" for day in range(7, 21)),
    }


def test_only_changes_are_copied_and_only_our_own_copies_removed(game, stick):
    others = {stick / "holiday.jpg", stick / "dustup-000000-20200101-000000.db"}
    for other in others:
        other.write_text("mine")
    copies = Rotation(game.store, stick)
    for second in range(3):
        copy_at(copies, game, DAWN + 1000 * second)
    assert len(set(stick.iterdir()) - others) == 1
    for second in range(3, 16):
        game.do("GM", "announce", text=str(second))
        copy_at(copies, game, DAWN + 1000 * second)
    ours = set(stick.iterdir()) - others
    assert (len(ours), all(other.exists() for other in others)) == (10, True)
    assert "up to step 14): sound" in dustup("verify", "--db", max(ours)).stdout


def test_a_damaged_game_pushes_out_no_good_copy(game, stick):
    copies = Rotation(game.store, stick)
    copy_at(copies, game, DAWN)
    good = list(stick.iterdir())
    game.pop_bo()
    tamper(game.store, log.delete().where(log.c.seq == 2))
    copy_at(copies, game, DAWN + 1000)
    assert "rows are missing" in copies.trouble
    assert list(stick.iterdir()) == good


def test_a_flipped_bit_is_reported_and_rotates_no_sound_copy_away(game, stick, caplog):
    other, copies = Stored(game.store, EDGE), Rotation(game.store, stick)
    copy_at(copies, game, DAWN)
    sound, first = copies.latest, log.c.game == game.id
    with game.store.read(game.id) as tx:
        flipped = tx.rows()[0].replace(b'"ov":5', b'"ov":4')
    tamper(game.store, log.update().where(first).values(body=flipped))
    for second in range(1, 13):
        other.do("GM", "announce", text=str(second))
        copy_at(copies, game, DAWN + 1000 * second)
    assert f"Game {game.id}: the checksum is wrong" in copies.trouble
    assert (sound.name in copies.trouble, caplog.text.count("is damaged")) == (True, 1)
    damaged, latest = sorted(stick.iterdir())
    assert (latest, copies.copied_at) == (sound, DAWN)
    assert f"can be restored from {damaged.name}." in copies.trouble
    assert " --" not in copies.trouble  # it is shown to people who have no terminal
    assert dustup("restore", sound, "--db", stick / "a.db").exit_code == 0
    assert dustup("restore", damaged, "--db", stick / "b.db").exit_code == 2
    salvaged = dustup("restore", damaged, "--db", stick / "b.db", "--game", other.id)
    assert "up to step 13" in salvaged.stdout


def test_copies_dated_in_the_future_crowd_out_no_real_one(game, stick):
    copies = Rotation(game.store, stick)
    for date in (DAWN + 365 * 24 * HOUR, DAWN):
        for second in range(11):
            game.do("GM", "announce", text=str(second))
            copy_at(copies, game, date + 1000 * second)
    assert (len(list(stick.glob("dustup-??????-2023*"))), len(list(stick.iterdir()))) == (10, 20)
    assert max(stick.iterdir()) == copies.latest


def test_a_missing_or_hanging_stick_never_stops_play(game, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(serving, "EXECUTE", in_thread)  # where the hang can be planted
    stick = tmp_path / "unplugged"
    copies = Rotation(game.store, stick, every=0.05)
    server = Running(game.store.database.name, Options(backups=copies), [copies.run])
    hanging, let_go = threading.Event(), threading.Event()
    try:
        table = server.new(EDGE)
        eventually(lambda: copies.trouble)
        table.do("GM", "announce", text="Play goes on")
        cookies = {"operator": server.store.operator_token()}
        page = httpx.get(f"{server.url}/operator/backup", cookies=cookies, trust_env=False)
        assert "no such folder" in page.text
        stick.mkdir()
        eventually(lambda: not copies.trouble)
        assert [caplog.text.count(words) for words in ("are failing", "working again")] == [1, 1]
        monkeypatch.setattr(rotation, "back_up", lambda *_: (hanging.set(), let_go.wait()))
        table.do("GM", "announce", text="Something to copy")
        assert hanging.wait(60)
        table.do("GM", "announce", text="Play still goes on")
    finally:
        threading.Timer(rotation.LAST_COPY + 1, let_go.set).start()  # a thread cannot be killed
        server.stop()
    assert "may lack the latest play" in caplog.text


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopping_server_copies_the_latest_play_or_says_that_it_could_not(game, stick, stop):
    with closing(Serving(game.store.database.name, "--backups", stick)) as server:
        eventually(lambda: list(stick.glob("dustup-*.db")))
        game.do("GM", "announce", text="Good night")
        server.process.send_signal(stop)
        server.process.communicate(timeout=30)
        copied = "up to step 2): sound" in dustup("verify", "--db", max(stick.glob("d*.db"))).stdout
        # The warning is for a machine too busy to copy in time. The next test has no such limit.
        assert copied or "may lack the latest play" in server.errors


def test_the_last_copy_holds_the_last_command(game, stick, monkeypatch, caplog):
    monkeypatch.setattr(rotation, "LAST_COPY", 15)
    copies = Rotation(game.store, stick)
    server = Running(game.store.database.name, Options(backups=copies), [copies.run])
    try:
        eventually(lambda: copies.copied_at)
        game.do("GM", "announce", text="Good night")
    finally:
        server.stop()
    assert "up to step 2): sound" in dustup("verify", "--db", max(stick.iterdir())).stdout
    assert "may lack" not in caplog.text
