"""The menu takes one row on a phone, and reaches every page without scripts."""

import pytest

from dustup.web.http.menu import menu_of
from dustup.web.http.routes import get
from tests.support.browsing import assert_accessible, open_page
from tests.support.web import EDGE, PARANOIA

SMALL_PHONE = {"viewport": {"width": 320, "height": 600}}


def routes(**places):
    return [get(label.lower(), None, nav=(place, label)) for label, place in places.items()]


def test_a_gms_pages_are_grouped_by_their_places():
    menu = menu_of(routes(Archive=95, Seats=50, Log=49, Home=0, Odds=89), for_gm=True)
    assert menu.links == [("home", "Home")]
    assert [(group.label, [label for _, label in group.links]) for group in menu.groups] == [
        ("Playing", ["Log"]),
        ("Preparing", ["Seats", "Odds"]),
        ("Save and archive", ["Archive"]),
    ]


def test_other_menus_fold_away_only_what_does_not_fit():
    assert menu_of(routes(Story=0, Sheet=1, Search=2), for_gm=False).groups == []
    menu = menu_of(routes(Story=0, Sheet=1, Search=2, Notices=3, Archive=4), for_gm=False)
    assert [path for path, _ in menu.links] == ["story", "sheet", "search"]
    assert [path for path, _ in menu.groups[0].links] == ["notices", "archive"]


@pytest.mark.parametrize("scenario", [EDGE, PARANOIA], ids=["edge", "paranoia"])
def test_one_row_reaches_every_page_without_scripts(server, person, scenario):
    game = server.new(scenario)
    operator = f"{server.venue}/join/{server.store.operator_token()}"
    for link in game.link("GM"), operator:
        page = person(link, phone=True, java_script_enabled=False, **SMALL_PHONE)
        menu = page.get_by_role("navigation", name="Pages")
        boxes = [each.bounding_box() for each in menu.locator("a:visible, summary").all()]
        assert len({box["y"] for box in boxes}) == 1
        assert all(box["height"] >= 44 and box["x"] + box["width"] <= 320 for box in boxes)
        last = menu.locator("a").last
        label, address = last.text_content(), last.get_attribute("href")
        open_page(page, label)
        page.wait_for_url(server.venue + address)
    gm = person(game.link("GM"), phone=True)
    gm.locator("summary", has_text="Preparing").click()
    assert_accessible(gm)


def test_a_players_tabs_fit_a_small_phone_and_the_menu_has_the_rest(server, person):
    link = server.new(PARANOIA).link("Ada")
    page = person(link, phone=True, java_script_enabled=False, **SMALL_PHONE)
    boxes = [each.bounding_box() for each in page.locator("#tab-bar a").all()]
    assert len({box["y"] for box in boxes}) == 1
    assert all(box["width"] >= 44 and box["x"] + box["width"] <= 321 for box in boxes)
    open_page(page, "How to play")
    page.wait_for_url("**/how-to-play")
