import pytest

from tests.support.browsing import assert_accessible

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


@pytest.mark.parametrize(
    ("query", "status", "text"),
    [
        ("", 200, "W3K at rating 10, against armour 0"),
        ("weapon=Laser&armour=Reflec", 200, "W3K at rating 10, against armour 1"),
        ("weapon=Club&armour=Reflec", 200, "S5K at rating 10, against armour 0"),
        ("weapon=&damage=m2v&points=3", 200, "M2V at rating 10, against armour 3"),
        ("rating=15&tension=5", 200, "hits 75% of the time, and may be witnessed 25%"),
        ("rating=99&armour=Reflec", 200, "<dt>Down</dt><dd>100%</dd>"),  # the house rule
        ("weapon=&damage=<b>", 400, "&#39;&lt;b&gt;&#39; is not a damage code"),
        ("weapon=Spoon", 400, "pick from the lists"),
        ("rating=high", 400, "give a whole number"),
        ("tension=21", 400, "from 0 to 20"),
    ],
)
def test_the_odds_of_a_shot(site, query, status, text):
    with site.new(PARANOIA).client("GM") as gm:
        answer = gm.get(f"odds?{query}")
    assert answer.status_code == status
    assert text in answer.text


def test_only_a_gm_sees_odds(site):
    with site.new(PARANOIA).client("Ada") as client:
        assert client.get("odds").status_code == 403


def test_the_page_is_accessible_on_a_phone(site, person):
    game = site.new(PARANOIA)
    page = person(game.link("GM"), phone=True)
    page.goto(f"{site.venue}/s/{game.seat('GM').id}/odds")
    page.wait_for_selector(".odds-chart")
    assert_accessible(page)
