import re
import threading

from dustup.games.edge.pages import odds
from tests.games.edge.odds.casts import card, edge, who
from tests.support.browsing import assert_accessible
from tests.support.stored import eventually

EDGE = edge(
    [who("Ada", 3, 1, "Crowbar"), who("Bo <i>", 1, 4), who("Cy", 2, 1)],
    [card("Crowbar", "weapon", ov=2)],
)
ADA_POPS_BO = "Ada attacks Bo &lt;i&gt;: the victim is popped"


def ada_against_bo(page):
    """The mark in that cell of the page's map."""
    victims = re.findall(r'<th scope="col"><span>(.*?)</span>', page)[2:]
    row = re.search(r'<th scope="row"><span>Ada</span>.*', page)[0]
    return re.findall(r"<td[^>]*>(.*?)</td>", row)[2:][victims.index("Bo &lt;i&gt;")]


def test_the_page_grows_in_proportion_to_the_cast(server):
    def page(size, path="odds"):
        game = server.new(edge([who(f"P{n}", n % 5, n % 7) for n in range(size)], []))
        game.client("GM").get("odds/balance.html")  # waits for the report
        return game.client("GM").get(path).text

    few, usual = len(page(4)), len(page(40))
    assert usual <= 10 * few
    assert page(120).count('<td class="pop-') == 50 * 119
    assert page(120, "odds?part=3").count('<td class="pop-') == 20 * 119


def test_the_balance_page_follows_the_cards_as_they_change_hands(server):
    game = server.new(EDGE)
    with game.client("GM") as gm:
        assert ada_against_bo(gm.get("odds").text) == "V"
        saved = gm.get("odds/balance.html")
        assert ADA_POPS_BO in saved.text
        assert saved.headers["content-disposition"].startswith("attachment")
        game.do("Ada", "give", card="Crowbar", to=game.tag("Cy"))
        assert ada_against_bo(gm.get("odds").text) == "b"


def test_a_long_report_shows_progress_and_the_game_goes_on(server, monkeypatch):
    go_on, real = threading.Event(), odds.balance

    def slow(scenario, progress):
        progress(2, 5)
        go_on.wait(30)
        return real(scenario, progress)

    monkeypatch.setattr(odds, "balance", slow)
    monkeypatch.setattr(odds, "PATIENCE", 0.05)
    game = server.new(EDGE)
    with game.client("GM") as gm:
        assert "odds?waiting=1" in gm.get("odds").text
        game.do("Ada", "give", card="Crowbar", to=game.tag("Cy"))
        eventually(lambda: '<progress max="100" value="40">' in gm.get("odds?waiting=1").text, 20)
        monkeypatch.setattr(odds, "PATIENCE", 30)
        go_on.set()
        assert ada_against_bo(gm.get("odds?waiting=1").text) == "V"


def test_only_a_gm_sees_odds(server):
    game = server.new(EDGE)
    for seat in "Ada", "Klinik", "Wall display":
        with game.client(seat) as client:
            assert {client.get(path).status_code for path in ("odds", "odds/balance.html")} == {403}


def test_the_page_is_accessible_on_a_phone(server, person):
    game = server.new(EDGE)
    page = person(game.link("GM"), phone=True)
    page.goto(f"{server.venue}/s/{game.seat('GM').id}/odds")
    page.wait_for_selector(".map")
    assert_accessible(page)
    page.locator(".map td.pop-victim").first.hover()
    assert page.get_by_title(re.compile(r"^Ada attacks .+: the victim is popped$")).count() == 1


def test_the_dead_have_no_rank(server):
    game = server.new(EDGE)
    with game.client("GM") as gm:
        game.do("GM", "set_status", character="Bo <i>", status="dead")
        page = gm.get("odds/balance.html").text
        assert "Ada attacks Cy" in page and "Bo &lt;" not in page
        for name in "Ada", "Cy":
            game.do("GM", "set_status", character=name, status="dead")
        assert gm.get("odds").status_code == 200
