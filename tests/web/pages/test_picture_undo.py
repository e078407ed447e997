"""A picture that is replaced or removed comes back on undo."""

import sqlalchemy as sa

from dustup.core.pictures import picture_id
from dustup.store import pictures, schema
from tests.support.command_line import dustup
from tests.support.picture_files import opened, picture
from tests.support.web import post, read
from tests.web.pages.test_pictures import KEY, fetch, hidden, send, start

RED, LIME = (255, 0, 0), (0, 255, 0)


def face(game):
    got = fetch(game, "Ada", "face")
    return opened(got.content).convert("RGB").getpixel((0, 0)) if got.is_success else None


def stored_ids(store):
    with store.database.read() as connection:
        return list(connection.scalars(sa.select(schema.pictures.c.id)))


def test_undo_brings_back_a_removed_and_a_replaced_picture(server):
    game = start(server)
    send(game, "pictures", {"new.png": picture("lime")}, name="face.png")
    post(game, "GM", "pictures/remove", id=picture_id(KEY, "face"))
    assert face(game) is None
    aside = [id_ for id_ in stored_ids(server.store) if id_.startswith(picture_id(KEY, "face"))]
    assert len(aside) == 2
    with game.client("Ada") as ada, game.client("GM") as gm:
        assert {c.get(f"picture/{id_}").status_code for id_ in aside for c in (ada, gm)} == {404}
    assert "removes the picture" in read(game, "GM", "undo")
    for colour in LIME, RED:
        game.do("GM", "undo")
        assert face(game) == colour
    send(game, "pictures", {"more.png": picture()})
    game.do("GM", "undo")
    assert len(stored_ids(server.store)) == 5


def test_an_upload_and_its_pictures_are_undone_together_and_outlast_a_practice(server):
    game = start(server)
    with game.client("GM") as gm:
        text = gm.get("sheets/export?as=yaml").text.replace("My diary", "My log")

    def upload():
        page = send(game, "sheets", {"game.yaml": text.encode(), "face.png": picture("lime")})
        with game.client("GM") as gm:
            assert gm.post("sheets/apply", data=hidden(page)).is_redirect

    def now():
        return face(game), "My log" in game.view("Ada")["you"]["secret"]

    upload()
    assert now() == (LIME, True)
    game.do("GM", "undo")
    assert now() == (RED, False)
    game.do("GM", "practice")
    upload()
    game.do("GM", "start")
    assert now() == (LIME, True)


def test_a_removed_picture_gives_way_to_a_new_one_and_its_undo_says_so(server, monkeypatch):
    game = start(server)
    monkeypatch.setattr(pictures, "GMS_ALLOWANCE", (5, 10**6))
    post(game, "GM", "pictures/remove", id=picture_id(KEY, "face"))
    assert send(game, "pictures", {"more.png": picture()}).is_redirect
    game.do("GM", "undo", row=2)
    assert (face(game), len(stored_ids(server.store))) == (None, 5)
    assert "no room to keep the earlier" in read(game, "GM", "log")


def test_a_backup_holds_a_removed_picture(server, tmp_path):
    game, backup = start(server), tmp_path / "copy.db"
    post(game, "GM", "pictures/remove", id=picture_id(KEY, "face"))
    database = "--db", server.store.database.name
    assert dustup("backup", "-o", backup, *database).exit_code == 0
    game.do("GM", "undo")
    assert dustup("restore", backup, "--replace", *database).exit_code == 0
    assert len([id_ for id_ in stored_ids(server.store) if "~" in id_]) == 1
    game.do("GM", "undo")
    assert face(game) == RED
