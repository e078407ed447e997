"""Restoring, renaming and deleting games, and the demos."""

import asyncio
import re

import pytest

from dustup.backup import kept
from dustup.web.pages.operator import keeping, restore
from tests.support.serving import Running, Table
from tests.support.web import EDGE, PARANOIA, views
from tests.web.pages.operator.support import get, post, refusal


def upload(server, raw):
    return post(server, "restore", files={"file": ("my copy.db", raw)})


def copy_in(page):
    return re.search(r'name="copy" value="([^"]+)"', page.text)[1]


def test_a_deleted_game_shuts_its_pages_and_comes_back_whole(either_db):
    server = Running(either_db)
    try:
        game, other = server.new(EDGE), server.new(EDGE)
        game.do("Ada", "attack", victim=game.tag("Bo"))
        before, ada = game.view("Ada"), game.headers("Ada")
        assert "Delete Small Night?" in post(server, "delete", game=game.id).text
        with views(game, "Ada") as stream, game.client("Bo") as bo:
            next(stream)
            assert bo.get("").status_code == 200
            assert post(server, "delete", game=game.id, sure="yes").status_code == 303
            assert list(stream) == [] and bo.get("").status_code == 401
        assert server.http.get(f"/api/games/{game.id}/view", headers=ada).status_code == 401
        assert [record.id for record in server.store.games()] == [other.id]
        assert post(server, "delete", game=game.id, sure="yes").status_code == 404
        assert post(server, "backup").status_code == 200  # no row is left behind

        inside = post(server, "restore", copy=copy_in(get(server, "restore")))
        post(server, "restore/games", copy=copy_in(inside), game=game.id)
        assert game.headers("Ada") == ada and game.view("Ada")["fight"] == before["fight"]
    finally:
        server.stop()


@pytest.fixture(autouse=True)
def data_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))


def keep_and_play(game):
    async def keep_copy(*arguments):
        await kept.keep_copy(*arguments)
        await asyncio.to_thread(game.do, "Ada", "attack", victim=game.tag("Bo"))

    return keep_copy


def test_nothing_is_deleted_without_a_whole_copy(server, tmp_path, monkeypatch):
    game = server.new(EDGE)
    (tmp_path / "games.db-kept").touch()
    assert "no copy can be kept" in refusal(post(server, "delete", game=game.id, sure="yes"))
    (tmp_path / "games.db-kept").unlink()
    monkeypatch.setattr(keeping, "keep_copy", keep_and_play(game))
    assert "just now" in refusal(post(server, "delete", game=game.id, sure="yes"))
    assert game.view("Ada")["fight"]


def test_only_the_ticked_game_is_written_over_and_its_later_play_is_kept(server):
    games = server.new(EDGE), server.new(EDGE)
    backup = post(server, "backup").content
    for game in games:
        game.do("Ada", "attack", victim=game.tag("Bo"))
    inside = upload(server, backup)
    assert inside.text.count("here already") == 2 and " checked" not in inside.text
    again = post(server, "restore/games", copy=copy_in(inside))
    assert "No game was ticked" in refusal(again) and again.text.count("here already") == 2
    post(server, "restore/games", copy=copy_in(again), game=games[0].id)
    assert [bool(game.view("Ada").get("fight")) for game in games] == [False, True]
    post(server, "restore/games", copy=copy_in(get(server, "restore")), game=games[0].id)
    assert games[0].view("Ada")["fight"]


def test_a_move_that_the_kept_copy_lacks_is_never_written_over(server, monkeypatch):
    game = server.new(EDGE)
    inside = upload(server, post(server, "backup").content)
    monkeypatch.setattr(restore, "keep_copy", keep_and_play(game))
    message = refusal(post(server, "restore/games", copy=copy_in(inside), game=game.id))
    assert "just now" in message and "Nothing was restored" in message
    assert game.view("Ada")["fight"]


def test_a_wrong_backup_is_explained_and_changes_nothing(server, tmp_path):
    empty = post(server, "backup").content
    game = server.new(EDGE)
    good, before = post(server, "backup").content, server.store.games()
    for raw in b"", b"Name,OV\nAda,3\n", good[:-5000], good.replace(b"Crowbar", b"Crowbat"), empty:
        message = refusal(upload(server, raw))
        assert "my copy.db" in message and "Nothing was changed" in message
        assert "--" not in message and str(tmp_path) not in message
    assert "not here" in refusal(post(server, "restore/games", copy="../games.db", game=game.id))
    assert server.store.games() == before and not any((tmp_path / "games.db-kept").iterdir())


@pytest.mark.parametrize("scenario", [EDGE, PARANOIA], ids=["edge", "paranoia"])
def test_renaming_changes_only_the_title_and_can_be_undone(server, scenario):
    game = server.new(scenario)
    before = game.view("GM")["characters"]
    assert "Give the game a title" in refusal(post(server, "rename", game=game.id, title=" "))
    assert post(server, "rename", game=game.id, title="<Łódź> / 2").status_code == 303
    assert game.view("Ada")["title"] == server.store.games()[0].title == "<Łódź> / 2"
    assert game.view("GM")["characters"] == before
    assert "before-renaming" in get(server, "restore").text
    game.do("GM", "undo")
    assert game.view("Ada")["title"] == scenario["title"]


def test_the_demos_are_the_operators_alone(server):
    real = server.new(EDGE)
    for _ in range(2):
        assert post(server, "demo").headers["location"] == "/operator/demo"
    assert len(server.store.games()) == 3
    for system in "edge", "paranoia":
        page = get(server, f"demo?game={system}&seat={real.seat('GM').id}").text
        assert "<iframe" in page and real.seat("GM").token not in page
    assert server.http.get("/demo").status_code == 404
    assert "Join your game" in server.http.get("/").text


@pytest.mark.parametrize("system", ["edge", "paranoia"])
def test_every_page_of_a_blank_game_opens(server, system):
    for _ in range(2):  # a double tap
        started = post(server, "new/blank", system=system, title="", once="a")
    (record,) = server.store.games()
    game = Table(server, record.id)
    assert started.headers["location"] == f"/s/{game.seat('GM').id}/checklist"
    with game.client("GM") as gm:
        menu = set(re.findall(r'href="/s/\w+/([^"]*)"', gm.get("checklist").text))
        assert {"cast", "odds", "table"} <= menu
        for path in *menu, "sheets/export", "archive/file":
            assert gm.get(path).status_code == 200, path
    assert post(server, "rename", game=game.id, title="Named").status_code == 303
    assert post(server, "backup").status_code == 200
    assert post(server, "again", game=game.id).status_code == 303
