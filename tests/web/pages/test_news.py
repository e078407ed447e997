"""News stays until it is dismissed, and a browser knows whose seat it is using."""

import re

import httpx
import pytest

from dustup.host.news import MOST
from dustup.web.http.visit import csrf_token
from tests.support.serving import Running
from tests.support.web import EDGE, PARANOIA, STREAM, drawings, news, post

BOTH = pytest.mark.parametrize("scenario", [EDGE, PARANOIA], ids=["edge", "paranoia"])


def last(html):
    return re.search(r'name="seen" value="(news\.\w+)"', html)[1]


@BOTH
def test_news_is_on_every_page_until_its_own_reader_dismisses_it(server, scenario):
    game = server.new(scenario)
    game.do("GM", "announce", text="Fire drill")
    seen = news(game, "Ada")
    assert "Fire drill" in seen
    assert "Fire drill" in news(game, "Ada", "archive")
    game.do("GM", "announce", text="All clear")
    assert post(game, "Ada", "seen", seen=last(seen)).status_code == 303
    assert re.findall("Fire drill|All clear", news(game, "Ada")) == ["All clear"]
    assert re.findall("Fire drill|All clear", news(game, "Bo")) == ["All clear", "Fire drill"]
    post(game, "Ada", "seen", seen=last(news(game, "Ada")))
    for stale in (last(seen), "", "news.", "news.\0", "news.nothing", "nothing"):
        assert post(game, "Ada", "seen", seen=stale).status_code == 303
    assert news(game, "Ada") == news(game, "GM") == ""


def test_a_dismissal_reaches_an_open_page_on_another_device(server):
    game = server.new(EDGE)
    with drawings(game, "Ada") as draws:
        next(draws)
        game.do("GM", "announce", text="Fire drill")
        assert "Dismiss" in next(draws)
        post(game, "Ada", "seen", seen=last(news(game, "Ada")))
        assert "Dismiss" not in next(draws)


def test_news_and_its_dismissal_outlast_a_restart_and_a_new_link(tmp_path):
    running = Running(tmp_path / "games.db")
    game = running.new(EDGE)
    game.do("GM", "announce", text="Fire drill")
    post(game, "Ada", "seen", seen=last(news(game, "Ada")))
    post(game, "GM", f"seats/{game.seat('Ada').id}/replace")
    running.stop()
    game.server = running = Running(tmp_path / "games.db")
    try:
        assert ["Fire drill" in news(game, who) for who in ("Ada", "Bo")] == [False, True]
    finally:
        running.stop()


def test_undone_news_gives_way_to_word_of_the_undo(server):
    game = server.new(EDGE)
    game.do("GM", "announce", text="Fire drill")
    game.do("GM", "undo", reason="Too soon")
    assert re.findall("Fire drill|Too soon|taken something back", news(game, "Ada")) == [
        "taken something back"
    ]


def test_a_backlog_is_shown_in_turn_and_none_of_it_is_skipped(server):
    game, seen = server.new(EDGE), []
    for count in range(MOST + 2):
        game.do("GM", "announce", text=f"Notice {count}.")
    while html := news(game, "Ada"):
        seen += reversed(re.findall(r"Notice (\d+)", html))
        post(game, "Ada", "seen", seen=last(html))
    assert seen == [str(count) for count in range(MOST + 2)]


@pytest.mark.parametrize("headers", [{}, STREAM], ids=["page", "tab brought to the front"])
def test_a_scan_acts_as_the_seat_whose_page_was_last_open(server, headers):
    game = server.new(EDGE)
    ada, bo = game.seat("Ada"), game.seat("Bo")
    with httpx.Client(base_url=server.url, follow_redirects=True) as phone:
        phone.post(f"/join/{ada.token}")
        page = phone.post(f"/join/{bo.token}").text
        assert "Scans on this device act as Bo (1 more signed in)" in page
        assert "Switch to Ada" in page
        with phone.stream("GET", f"/s/{ada.id}/", headers=headers):
            pass
        scanned = phone.get(f"/t/{game.tag('Cy')}")
        assert scanned.url.path == f"/s/{ada.id}/"
        assert "Scans on this device act as Ada" in scanned.text


@BOTH
def test_signing_out_hands_the_browser_back_and_leaves_other_devices_alone(server, scenario):
    game = server.new(scenario)
    ada, gm = game.seat("Ada"), game.seat("GM")
    with httpx.Client(base_url=server.url, follow_redirects=True) as phone:

        def sign_out(seat):
            return phone.post(f"/s/{seat.id}/sign-out", data={"_csrf": csrf_token(seat.token)})

        phone.post(f"/join/{ada.token}")
        phone.post(f"/join/{gm.token}")
        assert sign_out(gm).url.path == f"/s/{ada.id}/"
        assert phone.get(f"/s/{gm.id}/").status_code == 401
        assert phone.get("/t/ABCD").url.path == f"/s/{ada.id}/"
        assert sign_out(ada).url.path == "/join"
        assert not phone.cookies
    assert game.client("Ada").get("").status_code == 200
