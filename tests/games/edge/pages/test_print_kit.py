import re
import threading
from concurrent.futures import ThreadPoolExecutor

from tests.games.edge.printing.evening import BASE, EVENING
from tests.games.edge.printing.paper import sheets_of
from tests.support.browsing import assert_accessible
from tests.support.web import post


def ask(game, **form):
    with game.client("GM") as gm:
        csrf = re.search(r'name="_csrf" value="(\w+)"', gm.get("print").text)[1]
        return gm.post("print", data={"_csrf": csrf, "url": BASE} | form)


def test_a_gm_downloads_the_kit_and_its_slip_signs_a_player_in(server, person):
    game = server.new(EVENING)
    page = person(game.link("GM"))
    page.goto(f"{server.venue}/s/{game.seat('GM').id}/print")
    assert_accessible(page)
    with page.expect_download() as started:
        page.get_by_role("button", name="Make the PDF").click()
    assert started.value.suggested_filename == "Night Ferry - kit.pdf"
    assert game.link("Zoë") in sheets_of(started.value.path().read_bytes())[0].scan()
    assert server.store.notes(game.id)["printed_for"] == server.venue


def test_a_reprint_has_the_new_players_link_and_not_the_old(server):
    game = server.new(EVENING)
    old = game.seat("Пётр")
    post(game, "GM", f"seats/{old.id}/replace")
    heir = game.seat("Пётр")
    assert heir.token != old.token
    (sheet,) = sheets_of(ask(game, only="Пётр").content)
    assert [url for url in sheet.scan() if "/join/" in url] == [f"{BASE}/join/{heir.token}"]


def test_only_a_gm_can_print(server):
    game = server.new(EVENING)
    for name in ("Zoë", "Klinik", "Wall display"):
        with game.client(name) as client:
            assert client.get("print").status_code == client.post("print").status_code == 403


def test_problems_are_shown_on_the_page_with_a_way_on(server):
    game = server.new(EVENING | {"title": "Ferry \u0378"})
    bad = ask(game, url="<b>laptop")
    assert (bad.status_code, "needs http://" in bad.text, "<b>" in bad.text) == (400, True, False)
    missing = ask(game)
    assert missing.status_code == 400
    assert "U+0378" in missing.text and "Print anyway" in missing.text
    assert "printed_for" not in server.store.notes(game.id)
    assert ask(game, anyway="on").content.startswith(b"%PDF")
    with game.client("GM") as gm:
        assert f"The last kit was printed for {BASE}" in gm.get("print").text


def test_play_goes_on_while_a_kit_is_made(server, monkeypatch):
    game, begun, played = server.new(EVENING), threading.Event(), threading.Event()

    def slow_render(*_, **__):
        begun.set()
        return b"played" if played.wait(20) else b"held up"

    monkeypatch.setattr("dustup.games.edge.printing.kit.render", slow_render)
    with ThreadPoolExecutor() as pool:
        printing = pool.submit(ask, game)
        assert begun.wait(20)
        game.do("Zoë", "attack", victim=game.tag("Пётр"))
        played.set()
        assert printing.result().content == b"played"
