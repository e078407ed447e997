import threading

import pytest

from dustup.games.edge.pages import odds
from tests.browsing import assert_accessible
from tests.games.edge.odds.casts import card, edge, who

EDGE = edge(
    [who("Ada", 3, 1, "Crowbar"), who("Bo <i>", 1, 4), who("Cy", 2, 1)],
    [card("Crowbar", "weapon", ov=2)],
)
PARANOIA = {
    "system": "paranoia",
    "house_rules": {"armour_order": "after_cap"},
    "characters": [{"name": "Ada"}],
    "weapons": [
        {"name": "Laser", "damage": "W3K", "type": "energy"},
        {"name": "Club", "damage": "S5K", "type": "impact"},
    ],
    "armour": [{"name": "Reflec", "rating": 1, "type": "energy"}],
}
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
        assert '<progress max="100" value="40">' in gm.get("odds?waiting=1").text
        monkeypatch.setattr(odds, "PATIENCE", 30)
        go_on.set()
        assert ADA_POPS_BO in gm.get("odds?waiting=1").text


@pytest.mark.parametrize(
    ("scenario", "seats", "paths"),
    [
        (EDGE, ["Ada", "Klinik", "Wall display"], ["odds", "odds/balance.html"]),
        (PARANOIA, ["Ada"], ["odds"]),
    ],
)
def test_only_a_gm_sees_odds(server, scenario, seats, paths):
    game = server.new(scenario)
    for seat in seats:
        with game.client(seat) as client:
            assert {client.get(path).status_code for path in paths} == {403}


@pytest.mark.parametrize(
    ("query", "status", "text"),
    [
        ("", 200, "W3K at rating 10, against armour 0"),
        ("weapon=Laser&armour=Reflec", 200, "W3K at rating 10, against armour 1"),
        ("weapon=Club&armour=Reflec", 200, "S5K at rating 10, against armour 0"),
        ("weapon=&damage=m2v&points=3", 200, "M2V at rating 10, against armour 3"),
        ("rating=15&tension=5", 200, "hits 75% of the time (P31), and may be witnessed 25%"),
        ("rating=99&armour=Reflec", 200, "<dt>Down</dt><dd>100%</dd>"),  # the house rule
        ("weapon=&damage=<b>", 400, "&#39;&lt;b&gt;&#39; is not a damage code"),
        ("weapon=Spoon", 400, "pick from the lists"),
        ("rating=high", 400, "give a whole number"),
        ("tension=21", 400, "from 0 to 20"),
    ],
)
def test_the_odds_of_a_shot(server, query, status, text):
    with server.new(PARANOIA).client("GM") as gm:
        answer = gm.get(f"odds?{query}")
    assert answer.status_code == status
    assert text in answer.text


@pytest.mark.parametrize(("scenario", "drawing"), [(EDGE, ".map"), (PARANOIA, ".odds-chart")])
def test_the_pages_are_accessible_on_a_phone(server, person, scenario, drawing):
    game = server.new(scenario)
    page = person(game.link("GM"), phone=True)
    page.goto(f"{server.venue}/s/{game.seat('GM').id}/odds")
    page.wait_for_selector(drawing)
    assert_accessible(page)
