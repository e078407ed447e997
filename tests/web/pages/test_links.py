"""Following a link changes nothing until its button is pressed."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from dustup.web.http.visit import YEAR, csrf_token
from tests.support.browsing import assert_accessible
from tests.support.command_line import dustup
from tests.support.stored import EDGE


@pytest.fixture
def game(server):
    return server.new(EDGE)


def test_a_scanner_that_follows_a_link_gets_only_a_name(server, game):
    game.do("GM", "message", to=["Ada"], text="A private aside")
    for token in game.seat("Ada").token, server.store.operator_token():
        page = server.http.get(f"/join/{token}", follow_redirects=True)
        assert (
            len(re.findall("Sign in as Ada<|Open your games<", page.text)) == 1
            and "private aside" not in page.text
        )
        assert page.headers["referrer-policy"] == "strict-origin"
    assert not server.http.cookies


def test_a_browser_that_has_signed_in_goes_straight_in(server, game):
    ada = game.seat("Ada")
    for token, home in (ada.token, f"/s/{ada.id}/"), (server.store.operator_token(), "/operator/"):
        assert server.http.post(f"/join/{token}").headers["location"] == home
        assert server.http.get(f"/join/{token}").headers["location"] == home
    assert server.http.get(f"/join/{game.seat('Bo').token}").status_code == 200


def test_another_site_cannot_press_the_button(server, game):
    link, origin = f"/join/{game.seat('Ada').token}", {"Origin": "http://other.invalid"}
    assert server.http.post(link, headers=origin).status_code == 403


def test_a_removed_characters_link_opens_nothing(server, game):
    link = f"/join/{game.seat('Ada').token}"
    game.do("GM", "remove", table="characters", name="Ada")
    assert [server.http.request(how, link).status_code for how in ("GET", "POST")] == [401, 401]


def test_a_cookie_is_renewed_on_each_day_of_use(server, game):
    def renewed():
        cookies = server.http.get(f"/s/{ada.id}/").headers.get_list("set-cookie")
        return {each.partition("=")[0] for each in cookies if f"Max-Age={YEAR}" in each}

    ada = game.seat("Ada")
    server.http.post(f"/join/{ada.token}")
    assert renewed() == {"seat", "latest"}
    assert renewed() == set()
    server.http.cookies.delete("renewed")  # as the browser does after a day
    assert renewed() == {"seat", "latest"}


@pytest.mark.parametrize("on_the_page", [True, False])
def test_the_operators_link_can_be_replaced_while_the_server_runs(server, on_the_page):
    old, name = server.store.operator_token(), server.store.lasting_name()
    server.http.post(f"/join/{old}")
    if on_the_page:
        form = {"_csrf": csrf_token(old), "sure": "yes"}
        told = server.http.post("/operator/link", data=form, follow_redirects=True).text
    else:
        told = dustup("links", "--new-operator", "--db", server.store.database.name).output
    new = server.store.operator_token()
    assert f"/join/{new}" in told and server.store.lasting_name() == name
    server.http.cookies = httpx.Cookies({"operator": old})
    assert server.http.get("/operator/").status_code == 401
    assert [server.http.post(f"/join/{each}").status_code for each in (old, new)] == [401, 303]


def test_a_player_signs_in_with_one_tap_and_keeps_their_history_on_a_new_link(game, person):
    game.do("GM", "message", to=["Ada"], text="A private aside")
    gm, ada = person(game.link("GM")), person("about:blank", phone=True)
    gm.on("dialog", lambda dialog: dialog.accept())
    gm.goto(f"{gm.url}seats/{game.seat('Ada').id}")
    old = game.link("Ada")
    gm.get_by_role("button", name="Make a new link").click()
    assert gm.locator("input:invalid").count() == 2 and game.link("Ada") == old
    gm.get_by_label("The same person").check()
    with gm.expect_navigation():
        gm.get_by_role("button", name="Make a new link").click()
    ada.goto(game.link("Ada"))
    assert_accessible(ada)
    ada.get_by_role("button", name="Sign in as Ada").tap()
    expect(ada.locator("main")).to_contain_text("A private aside")
