"""A tap that waited acts once, as whoever made it, and only if it is still meant."""

import html
import json
import re

import pytest
from playwright.sync_api import expect

from tests.games.edge.pages.island import ISLAND, pop, scan, sees, tap
from tests.support.web import post, read


@pytest.fixture
def game(server):
    return server.new(ISLAND)


def fights(game):
    return len(game.view("GM")["fights"])


def attack(game, **fields):
    given = json.dumps({"do": "attack", "victim": game.tag("Cy")})
    return post(game, "Bo", "do", _given=given, **fields)


def test_a_temporary_characters_tap_never_acts_as_the_players_own(server, game):
    def meant_as():
        return re.search('name="_as" value="([^"]+)"', read(game, "Bo", tag=game.tag("Cy")))[1]

    pop(game, "Ada", "Bo")
    game.do("GM", "finalize", character="Bo")
    game.do("GM", "lend", character="Gull", to="Bo")
    gull = meant_as()
    server.wait(3600)
    refused = attack(game, _as=gull)
    assert refused.status_code == 409 and "not playing now" in html.unescape(refused.text)
    assert fights(game) == 0
    assert attack(game, _as=meant_as()).status_code == 303


def test_a_command_that_arrives_after_its_cancellation_does_nothing(game):
    assert post(game, "Bo", "cancel", _key="late").json()["refused"] == "cancelled"
    assert (attack(game, _key="late").status_code, fights(game)) == (409, 0)
    attack(game, _key="early")
    assert post(game, "Bo", "cancel", _key="early").json() == {"ok": True}
    assert fights(game) == 1


@pytest.fixture
def ada(game, person):
    page = person(game.link("Ada"), phone=True)
    scan(page, game, "Bo")
    return page


def tap_offline(ada):
    ada.context.set_offline(True)
    tap(ada, "Attack")
    sees(ada, "Sending “Attack”…")


def come_back_later(ada):
    ada.evaluate("() => { const now = Date.now; Date.now = () => now() + 135000; }")
    ada.context.set_offline(False)


def test_a_tap_that_waited_long_asks_again(game, ada):
    tap_offline(ada)
    come_back_later(ada)
    sees(ada, "“Attack” waited too long")
    assert fights(game) == 0
    with ada.expect_navigation():
        tap(ada, "Send it now")
    sees(ada, "Waiting for Bo")
    assert fights(game) == 1


def test_an_old_tap_whose_answer_was_lost_is_not_offered_again(game, ada):
    def lose_the_answer(route):
        request = route.request
        headers = {"Content-Type": request.headers["content-type"]}
        with game.client("Ada") as client:
            client.post("do", content=request.post_data, headers=headers)
        route.abort()

    ada.route("**/do", lose_the_answer)
    tap(ada, "Attack")
    sees(ada, "Sending “Attack”…")
    with ada.expect_navigation():  # as after any attack
        come_back_later(ada)
    expect(ada.locator("#waited")).to_be_hidden()
    assert fights(game) == 1


def test_cancel_frees_the_buttons_while_still_offline(game, ada):
    tap_offline(ada)
    tap(ada, "Cancel")
    expect(ada.get_by_role("button", name="Attack", exact=True)).to_be_enabled()
    with ada.expect_response("**/cancel") as told:
        ada.context.set_offline(False)
    assert (told.value.status, fights(game)) == (409, 0)
