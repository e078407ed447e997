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


def test_the_balance_page_follows_the_cards_as_they_change_hands(server):
    game = server.new(EDGE)
    with game.client("GM") as gm:
        assert ADA_POPS_BO in gm.get("odds").text
        saved = gm.get("odds/balance.html")
        assert ADA_POPS_BO in saved.text
        assert saved.headers["content-disposition"].startswith("attachment")
        game.do("Ada", "give", card="Crowbar", to=game.tag("Cy"))
        assert "Ada attacks Bo &lt;i&gt;: the beater is popped" in gm.get("odds").text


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
        assert ADA_POPS_BO in gm.get("odds?waiting=1").text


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


def test_the_dead_have_no_rank(server):
    game = server.new(EDGE)
    with game.client("GM") as gm:
        game.do("GM", "set_status", character="Bo <i>", status="dead")
        page = gm.get("odds/balance.html").text
        assert "Ada attacks Cy" in page and "Bo &lt;" not in page
        for name in "Ada", "Cy":
            game.do("GM", "set_status", character=name, status="dead")
        assert gm.get("odds").status_code == 200
