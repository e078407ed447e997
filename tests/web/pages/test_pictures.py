"""A picture goes only to a seat that may read what it belongs to."""

import html
import re
from base64 import b64encode
from contextlib import closing

import pytest
import sqlalchemy as sa
from playwright.sync_api import expect

from dustup.core.pictures import picture_id
from dustup.pictures import Picture, read_picture
from dustup.store import Store, StoreDown, pictures, previews, schema
from dustup.store.transaction import Transaction
from dustup.web.http.visit import csrf_token
from tests.support.browsing import assert_accessible, open_page
from tests.support.command_line import dustup
from tests.support.picture_files import opened, picture
from tests.support.serving import Table
from tests.support.web import EDGE, PARANOIA, post, read

KEY = "0" * 32
COLOURS = {"face": "red", "diary": "green", "seal": "blue", "map": "white", "plans": "black"}


def scenario(game):
    ada, bo, *_ = game["characters"]
    ada = ada | {"portrait": "face", "secret": "![My diary](diary.png)", "gm_notes": "![](plans)"}
    letter = {"title": "Letter", "picture": "seal.png", "text": "Here: ![A map](map.png)"}
    return game | {"characters": [ada, bo], "handouts": [letter]}


def start(server, game=EDGE, **colours):
    files = [read_picture(f"{name}.png", picture(c)) for name, c in (COLOURS | colours).items()]
    return server.new(scenario(game), key=KEY, pictures=files)


def fetch(game, who, name, **query):
    with game.client(who) as client:
        return client.get(f"picture/{picture_id(KEY, name)}", params=query)


def letter(game):
    return game.get("GM", "handouts").json()["handouts"][0]["id"]


def seen(game, who):
    """All that this seat gets by any form of address."""
    ways = [{}, {"handout": letter(game)}, {"entry": "none"}, {"tag": "NONE"}, {"size": "small"}]
    return {n for n in COLOURS if any(fetch(game, who, n, **way).is_success for way in ways)}


def send(game, path, files, **data):
    with game.client("GM") as gm:
        data["_csrf"] = csrf_token(game.seat("GM").token)
        return gm.post(path, data=data, files=[("files", each) for each in files.items()])


def hidden(response):
    pairs = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', response.text)
    return {name: html.unescape(value) for name, value in pairs}


def stored(store, game):
    with store.read(game) as tx:
        return {each.name: each.body for each in pictures.of_gms(tx)}


@pytest.mark.parametrize("system", [EDGE, PARANOIA], ids=["edge", "paranoia"])
def test_a_picture_follows_its_sheet_or_handout_through_release_and_undo(server, system):
    game = start(server, system)
    known = {"face"} if system is PARANOIA else set()
    assert seen(game, "GM") == set(COLOURS)
    assert (seen(game, "Ada"), seen(game, "Bo")) == ({"face", "diary"}, known)
    game.do("GM", "release", handout="Letter", to=["Bo"])
    assert (seen(game, "Ada"), seen(game, "Bo")) == ({"face", "diary"}, known | {"seal", "map"})
    got = fetch(game, "Bo", "map", handout=letter(game))
    assert got.headers["content-type"] == "image/png"
    assert opened(got.content).getpixel((0, 0)) == (255, 255, 255)
    with game.client("Bo") as bo:
        again = {"If-None-Match": got.headers["etag"]}
        assert bo.get(got.url, headers=again).status_code == 304
        game.do("GM", "undo")
        assert bo.get(got.url, headers=again).status_code == 404
    game.do("GM", "end", reveal=True)
    assert seen(game, "Bo") == set(COLOURS) - {"plans"}


def test_a_scanned_tag_shows_the_portrait_and_no_more(server):
    game = start(server)
    tag = game.tag("Ada")
    assert picture_id(KEY, "face") in read(game, "Bo", f"?tag={tag}")
    assert [name for name in COLOURS if fetch(game, "Bo", name, tag=tag).is_success] == ["face"]
    assert seen(game, "Klinik") == seen(game, "Wall display") == set()


@pytest.mark.parametrize(("system", "path"), [(EDGE, "me"), (PARANOIA, "sheet")])
def test_sheets_and_archives_show_what_their_reader_may_see(server, system, path):
    game = start(server, system)
    game.do("GM", "release", handout="Letter", to=["Ada"])
    assert picture_id(KEY, "face") in read(game, "Ada", path)
    assert picture_id(KEY, "face") in read(
        game, "GM", f"character?name=Ada&id={game.seat('Ada').character}"
    )
    bodies = {k[:-4]: b64encode(v).decode() for k, v in stored(server.store, game.id).items()}

    def embedded(who, edition):
        archive = read(game, who, f"archive/file?edition={edition}")
        return {name for name, body in bodies.items() if body in archive}

    assert embedded("Ada", game.seat("Ada").id) >= {"face", "seal", "map"}
    assert "plans" not in embedded("Ada", game.seat("Ada").id)
    assert embedded("Bo", game.seat("Bo").id) | embedded("Bo", "public") == {"face"}


@pytest.mark.parametrize("system", [EDGE, PARANOIA], ids=["edge", "paranoia"])
def test_twins_that_differ_in_pictures_give_others_the_same_bytes(server, system):
    def as_bo(game):
        seat = game.seat("Bo")
        paths = "", "library", f"archive/file?edition={seat.id}"
        texts = [game.get("Bo", "view").text, *(read(game, "Bo", path) for path in paths)]
        texts += [fetch(game, "Bo", name).text for name in ("diary", "map", "extra")]
        own = f'{seat.id}|{csrf_token(seat.token)}|(name="_nonce" value|data-drawn)="\\w+"'
        return [re.sub(own, "", text) for text in texts]

    now = server.host.runtime.clock()
    server.host.runtime.clock = lambda: now
    one, two = start(server, system), start(server, system, diary="pink", map="gold", extra="tan")
    assert as_bo(one) == as_bo(two)


def test_the_gm_uploads_replaces_and_removes_and_a_bad_file_changes_nothing(server):
    game = start(server)
    before = stored(server.store, game.id)
    refused = send(game, "pictures", {"good.png": picture(), "bad.png": b"Dear GM"})
    assert refused.status_code == 400 and "bad.png: this is not a PNG" in refused.text
    clash = send(game, "pictures", {"Map.jpg": picture("pink", kind="JPEG")})
    assert clash.status_code == 400 and "has a picture of this name" in clash.text
    assert stored(server.store, game.id) == before
    assert send(game, "pictures", {"IMG_1.png": picture("lime")}, name="face.png").is_redirect
    assert opened(fetch(game, "Ada", "face").content).getpixel((0, 0)) == (0, 255, 0)
    assert post(game, "GM", "pictures/remove", id=picture_id(KEY, "face")).is_redirect
    assert fetch(game, "Ada", "face").status_code == 404
    assert "portrait" not in read(game, "Ada")
    assert re.search(r"Missing.*face.*for Ada", read(game, "GM", "pictures"), re.DOTALL)
    assert "removes the picture" in read(game, "GM", "log")


def test_a_game_has_room_for_only_so_many(server, monkeypatch):
    game = start(server)
    monkeypatch.setattr(pictures, "GMS_ALLOWANCE", (5, 10**6))
    assert "at most 5 pictures" in send(game, "pictures", {"more.png": picture()}).text
    assert "at most 5 pictures" in send(game, "sheets", {"more.png": picture()}).text
    assert send(game, "pictures", {"map.png": picture()}, replace="on").is_redirect


def test_files_go_through_a_preview_a_correction_an_export_and_a_second_run(server):
    token = server.store.operator_token()
    server.http.cookies.set("operator", token)
    files = {
        "cast.csv": b"name,ov,dv,portrait\nAda,1,1,ada\n",
        "ada.jpg": picture(kind="JPEG"),
        "Rules.md": b"x" * 40_000,
    }
    form = {"_csrf": csrf_token(token)}
    preview = server.http.post(
        "/operator/new", data=form, files=[("files", f) for f in files.items()]
    )
    assert "ada.jpg" in preview.text and server.store.games() == []
    lost = server.http.post("/operator/new/start", data=hidden(preview) | {"pictures": "0"})
    assert "upload them again" in lost.text and server.store.games() == []
    assert server.http.post("/operator/new/start", data=hidden(preview)).is_redirect
    game = Table(server, server.store.games()[0].id)
    assert list(stored(server.store, game.id)) == ["ada.jpg"]

    extra = {"rules.md": b"Walk. ![](map)", "Sign.md": b"y" * 40_000, "map.png": picture("blue")}
    changes = send(game, "sheets", extra)
    assert "The picture &#39;map.png&#39; is added" in changes.text
    assert list(stored(server.store, game.id)) == ["ada.jpg"]
    with game.client("GM") as gm:
        assert gm.post("sheets/apply", data=hidden(changes)).is_redirect
        exports = [gm.get(f"sheets/export?as={ending}").content for ending in ("zip", "xlsx")]
    texts = {h["title"]: h["text"] for h in game.get("GM", "handouts").json()["handouts"]}
    assert texts == {"Rules": "Walk. ![](map)", "Sign": "y" * 40_000}
    for raw in exports:
        again = send(game, "sheets", {"game.zip": raw}).text
        assert "would change nothing" in again and "ada.jpg" in again

    only_a_picture = send(game, "sheets", {"map.png": picture("gold")})
    with game.client("GM") as gm:
        assert gm.post("sheets/apply", data=hidden(only_a_picture)).is_redirect
    kept = stored(server.store, game.id)
    assert opened(kept["map.png"]).getpixel((0, 0)) == (255, 215, 0)
    second = server.http.post("/operator/again", data=form | {"game": game.id})
    assert stored(server.store, second.headers["location"].rpartition("=")[2]) == kept


@pytest.mark.parametrize(
    "failing", [(pictures, "keep"), (Transaction, "append")], ids=["pictures", "command"]
)
def test_a_correction_is_kept_with_all_its_pictures_or_not_at_all(server, monkeypatch, failing):
    def fail(*_arguments):
        raise StoreDown("the disk is full")

    def handouts():
        return len(game.get("GM", "handouts").json()["handouts"])

    game = start(server)
    before = stored(server.store, game.id)
    files = {"Sign.md": b"![](sign)", "sign.png": picture(), "map.png": picture("gold")}
    form = hidden(send(game, "sheets", files))
    with game.client("GM") as gm:
        with monkeypatch.context() as patch:
            patch.setattr(*failing, fail)
            assert gm.post("sheets/apply", data=form).status_code == 503
        assert (handouts(), stored(server.store, game.id)) == (1, before)
        assert gm.post("sheets/apply", data=form).status_code == 303
    after = stored(server.store, game.id)
    assert handouts() == 2 and "sign.png" in after and after["map.png"] != before["map.png"]


def test_a_preview_holds_its_pictures_until_it_is_old(either_store):
    held = [read_picture(f"{name}.png", picture(colour)) for name, colour in COLOURS.items()]
    previews.hold(either_store, "old", held, 0)
    assert previews.held(either_store, "old", Picture) == held
    previews.hold(either_store, "new", held, previews.PREVIEW_LASTS)
    assert [previews.held(either_store, name, Picture) for name in ("old", "new")] == [[], held]


@pytest.mark.parametrize("into", ["sqlite", pytest.param("postgresql", marks=pytest.mark.postgres)])
def test_a_backup_holds_pictures_and_verify_finds_damage(server, tmp_path, into, request):
    game, copy, new = start(server), tmp_path / "copy.db", str(tmp_path / "new.db")
    if into == "postgresql":
        new = request.getfixturevalue("postgres").new_schema()
    assert dustup("backup", "--db", tmp_path / "games.db", "-o", copy).exit_code == 0
    assert dustup("restore", copy, "--db", new).exit_code == 0
    assert dustup("verify", "--db", new).exit_code == 0
    with closing(Store(new)) as store:
        assert stored(store, game.id) == stored(server.store, game.id) != {}
        with store.lock(game.id) as tx:
            pictures.keep(tx, [read_picture("map.png", picture("gold"))])
        assert dustup("verify", "--db", new).exit_code == 0
        with store.database.write() as connection:
            connection.execute(
                sa.update(schema.pictures).filter_by(name="map.png").values(body=b"x")
            )
    damaged = dustup("verify", "--db", new)
    assert damaged.exit_code and "1 row of the table 'pictures'" in damaged.output


def test_a_posts_picture_follows_the_post_and_a_typed_name_reaches_nothing(server):
    game = start(server, PARANOIA)
    with server.store.lock(game.id) as tx:
        pictures.keep(tx, [read_picture("own.png", picture())], game.seat("Ada").character)

    def says(who, text, **fields):
        game.do(who, "post", text=text, **fields)
        return game.get("GM", "history").json()["history"][-1]

    def gets(who, told, name, owner=""):
        with game.client(who) as client:
            address = f"picture/{picture_id(KEY, name, owner)}?entry={told['id']}"
            return client.get(address).is_success

    guess = says("Bo", "![](plans.png) ![](own.png)", ooc=True)
    quoted = says("GM", "> ![](plans.png)\nNo.", ooc=True)
    ada = game.seat("Ada").character
    assert not any(gets("Bo", told, "plans") for told in (guess, quoted))
    assert not gets("Bo", guess, "own", ada)

    shown = says("GM", "![](plans.png)", ooc=True)
    assert gets("Bo", shown, "plans") and not gets("Bo", shown, "map")
    game.do("GM", "withdraw_post", post=shown["ref"])
    assert not gets("Bo", shown, "plans")

    note = says("Ada", "![](own.png)", to=[])
    assert gets("Ada", note, "own", ada) and not gets("Bo", note, "own", ada)
    assert post(game, "GM", f"seats/{game.seat('Ada').id}/replace").is_redirect
    assert not gets("Ada", note, "own", ada)

    mistake = says("GM", "![](map.png)", to=["Bo"])
    assert gets("Bo", mistake, "map") and not gets("Ada", mistake, "map")
    game.do("GM", "undo")
    assert not gets("Bo", mistake, "map")


def test_the_gm_supplies_a_missing_picture_and_a_player_sees_it(server, person):
    game = server.new(scenario(EDGE))
    game.do("GM", "release", handout="Letter", to=["Ada"])
    gm = person(game.link("GM"))
    open_page(gm, "Pictures")
    files = [
        {"name": f"{name}.png", "mimeType": "image/png", "buffer": picture(colour, (900, 600))}
        for name, colour in COLOURS.items()
    ]
    gm.get_by_label("Your files").set_input_files(files[1:-1])
    gm.get_by_role("button", name="Upload", exact=True).click()
    gm.locator("#missing summary", has_text="face").click()
    gm.get_by_label("A file for face").set_input_files(files[0] | {"name": "IMG_7.png"})
    gm.get_by_role("button", name="Upload it").click()
    expect(gm.locator(".gallery li")).to_have_count(4)
    assert_accessible(gm)
    ada = person(game.link("Ada"), phone=True)
    ada.get_by_role("link", name="Me", exact=True).click()
    ada.locator("img.portrait").scroll_into_view_if_needed()
    expect(ada.locator("img.portrait")).to_have_js_property("naturalWidth", 400)
    ada.goto(f"{server.venue}/s/{game.seat('Ada').id}/library/{letter(game)}")
    expect(ada.get_by_alt_text("A map")).to_have_js_property("naturalWidth", 900)
    assert_accessible(ada)
