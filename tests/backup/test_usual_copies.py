"""The copies that are made although nobody asked for them."""

import shutil
from contextlib import closing
from types import SimpleNamespace

import httpx
import pytest

from dustup.backup import room
from dustup.backup.rotation import Rotation, usual_folder
from dustup.store import Store
from dustup.store.copies.transfer import delete_if_unchanged
from dustup.web.http.site import Options
from tests.backup.test_rotation import copy_at
from tests.support.command_line import dustup
from tests.support.processes import Serving
from tests.support.serving import Running
from tests.support.stored import DAWN, EDGE, Stored, eventually
from tests.web.pages.operator.support import get, post


@pytest.fixture
def game(tmp_path, empty_db):
    with closing(Store(shutil.copy(empty_db, str(tmp_path)))) as store:
        yield Stored(store, EDGE)


def copies_of(store):
    return sorted(usual_folder(store).glob("dustup-*.db"))


def test_a_server_with_no_flag_and_no_setting_keeps_private_copies(either_store, either_db):
    Stored(either_store, EDGE)
    with closing(Serving(either_db, copies=True)):
        eventually(lambda: copies_of(either_store))
    assert "up to step 1): sound" in dustup("verify", "--db", copies_of(either_store)[0]).stdout
    assert usual_folder(either_store).stat().st_mode & 0o077 == 0


def test_a_flag_turns_them_off_and_the_page_says_so(game):
    db = game.store.database.name
    with closing(Serving(db, "--no-backups", copies=True)) as server:
        cookies = {"operator": game.store.operator_token()}
        page = httpx.get(f"{server.url}/operator/settings", cookies=cookies, trust_env=False).text
        assert "They are off" in page and "--no-backups" in page
        server.interrupt()
    assert not usual_folder(game.store).exists()
    assert dustup("serve", "--db", db, "--no-backups", "--backups", ".").exit_code == 2


def test_earlier_settings_get_copies_and_turning_them_off_lasts(game):
    game.store.local_path("settings.json").write_text('{"port": 8123}')
    found = []
    for choice in "off", "usual", "off":
        server = Running(game.store.database.name, Options(copies_unasked=True))
        try:
            found.append(server.options.backups and server.options.backups.folder)
            eventually(lambda: copies_of(game.store))
            assert copies_of(game.store)[0].name in get(server, "restore").text
            assert post(server, "settings/copies", **{choice: "yes"}).status_code == 303
        finally:
            server.stop()
    assert found == [usual_folder(game.store), None, usual_folder(game.store)]


def test_the_demo_is_not_copied_until_a_real_game_joins_it(game):
    copies = Rotation(game.store, None, demos=[game.id])
    copy_at(copies, game, DAWN)
    assert not copies.folder.exists()
    Stored(game.store, EDGE)
    copy_at(copies, game, DAWN)
    assert len(copies_of(game.store)) == 1


def test_deleting_the_last_game_leaves_its_copy_the_latest(game):
    copies = Rotation(game.store, None)
    copy_at(copies, game, DAWN)
    before = copies_of(game.store)
    delete_if_unchanged(game.store.database, *game.store.games())
    copy_at(copies, game, DAWN + 1000)
    assert copies_of(game.store) == before != []


def test_on_a_small_disk_old_copies_make_way_and_play_keeps_its_room(game, monkeypatch):
    copies = Rotation(game.store, None)
    copy_at(copies, game, DAWN)
    disk = room.SPARE + 4.5 * copies.latest.stat().st_size

    def usage(_folder):
        return SimpleNamespace(free=disk - sum(c.stat().st_size for c in copies_of(game.store)))

    monkeypatch.setattr(room.shutil, "disk_usage", usage)
    for second in range(1, 7):
        game.do("GM", "announce", text=str(second))
        copy_at(copies, game, DAWN + 1000 * second)
        assert usage(None).free >= room.SPARE and not copies.trouble
    before = copies_of(game.store)
    assert 3 <= len(before) <= 4 and before[-1].name.endswith("221326.db")
    disk = room.SPARE
    game.do("GM", "announce", text="No room")
    copy_at(copies, game, DAWN + 9000)
    assert "nearly full" in copies.trouble and copies_of(game.store) == before


def test_copies_take_no_more_room_than_they_leave(game, tmp_path, monkeypatch):
    copies = [tmp_path / str(n) for n in range(10)]
    for copy in copies:
        with copy.open("wb") as file:
            file.truncate(1 << 20)
    monkeypatch.setattr(room, "SPARE", 0)
    monkeypatch.setattr(room.shutil, "disk_usage", lambda _: SimpleNamespace(free=4 << 20))
    room.make_room(game.store, tmp_path, copies)
    assert [copy.exists() for copy in copies] == [False] * 3 + [True] * 7
