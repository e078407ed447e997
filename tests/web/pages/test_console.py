"""The parts of the console that serve both systems, and the operator's page."""

import re

import pytest
from playwright.sync_api import expect

from dustup.games.registry import GAMES
from dustup.host.loading import read_game
from tests.support.browsing import assert_accessible, open_page
from tests.support.serving import Table
from tests.support.web import EDGE, PARANOIA, post, views


def test_undo_shows_what_depends_and_leaves_other_fights_alone(server, person):
    game = server.new(EDGE)
    game.do("Ada", "attack", victim=game.tag("Bo"))
    game.do("Cy", "attack", victim=game.tag("Dee"))
    game.do("Bo", "pass")
    assert post(game, "GM", "seats", name="Night GM", role="gm").status_code == 303
    page = person(game.link("Night GM"))
    open_page(page, "Log")
    page.get_by_label("Search the log").fill("ada attacks")
    page.get_by_role("button", name="Search").click()
    assert_accessible(page)
    page.get_by_role("link", name="Undo step").click()
    expect(page.locator("ol")).to_contain_text("Bo passes")
    expect(page.locator("main")).not_to_contain_text("Dee")
    assert_accessible(page)

    game.do("Ada", "reveal", card="Crowbar")
    page.get_by_label("Why?").fill("Wrong tag")
    page.get_by_role("button", name="Undo 2 steps").click()
    expect(page.get_by_role("alert")).to_contain_text("Play has moved on")
    page.reload()
    page.get_by_label("Why?").fill("Wrong tag")
    page.get_by_role("button", name="Undo 3 steps").click()
    expect(page.get_by_role("listitem").filter(has_text="Wrong tag")).to_contain_text("by Night GM")
    statuses = [each["status"] for each in game.view("GM")["characters"].values()]
    assert statuses == ["active", "active", "fighting", "fighting"]
    history = game.view("Ada")["history"]
    assert [told["kind"] for told in history] == ["undo"] and "Wrong tag" not in str(history)


def test_handing_over_shuts_the_old_player_out(server, person):
    game = server.new(PARANOIA)
    for text in "First note", "Second note":
        game.do("Bo", "post", text=text, to=["Ada"])
    old, gm = person(game.link("Ada"), phone=True), person(game.link("GM"))
    gm.on("dialog", lambda dialog: dialog.accept())
    open_page(gm, "Players’ links")
    assert_accessible(gm)
    gm.get_by_role("link", name="Link for Ada").click()
    with views(game, "Ada") as seen:
        next(seen)
        gm.get_by_label("A new player").check()
        gm.get_by_role("button", name="Make a new link").click()
        assert list(seen) == []
    expect(old.get_by_role("heading", name="Join your game")).to_be_visible()
    assert_accessible(old)
    assert "note" not in str(game.view("Ada")["history"])
    gm.get_by_label("Second note").check()
    gm.get_by_role("button", name="Save what is shared").click()
    expect(gm.get_by_role("status").filter(has_text="Saved")).to_be_visible()
    assert_accessible(gm)
    assert [each["text"] for each in game.view("Ada")["history"] if each.get("private")] == [
        "Second note"
    ]
    old.get_by_label("code from your GM").fill(gm.locator("#code").inner_text())
    old.get_by_role("button", name="Join").click()
    open_page(old, "Notices")
    assert_accessible(old)


def test_viewing_as_a_player_shows_their_page_and_gives_no_way_to_act(server):
    game = server.new(EDGE)
    game.do("Bo", "attack", victim=game.tag("Ada"))
    page = game.client("GM").get(f"as/{game.seat('Ada').id}/").text
    sheet = game.client("GM").get(f"as/{game.seat('Ada').id}/me").text
    assert "Ada's secret" in sheet
    for each in page, sheet:
        assert '<fieldset class="bare" disabled>' in each
        assert "data-stream" not in each
    assert set(re.findall('name="_csrf" value="(.*?)"', page + sheet)) == {""}


def test_staff_seats_need_names_of_their_own_and_the_last_gm_stays(server):
    game = server.new(PARANOIA)
    assert post(game, "GM", "seats", name=" gm", role="gm").status_code == 409
    assert post(game, "GM", "seats", name="Desk", role="klinik").status_code == 400
    assert post(game, "GM", f"seats/{game.seat('GM').id}/remove").status_code == 409
    post(game, "GM", "seats", name="Second", role="gm")
    first = game.client("GM")
    assert post(game, "Second", f"seats/{game.seat('GM').id}/remove").status_code == 303
    assert first.get("").status_code == 401


def test_practice_is_reset_and_codes_stay_good(server):
    game = server.new(EDGE, practice=True)
    game.do("GM", "add_character", name="Eli", ov=9, dv=9)
    seat, tag = game.seat("Eli"), game.tag("Eli")
    game.do("Eli", "attack", victim=game.tag("Bo"))
    game.do("GM", "start")
    assert (game.seat("Eli"), game.tag("Eli")) == (seat, tag)
    assert game.view("Eli")["you"]["status"] == game.view("Bo")["you"]["status"] == "active"


@pytest.mark.parametrize("scenario", [EDGE, PARANOIA], ids=["edge", "paranoia"])
def test_the_operator_starts_a_second_run_with_fresh_codes(server, person, scenario):
    game = server.new(scenario)
    first = read_game(GAMES.systems, server.store, game.id)
    if scenario is EDGE:
        game.do("Ada", "give", card="Crowbar", to=game.tag("Cy"))
    else:
        game.do("GM", "award", character="Ada", points=9)
    server.store.note("printed_for", "http://old.invalid:8040", game.id)
    page = person(f"{server.venue}/join/{server.store.operator_token()}")
    expect(page.get_by_text("was printed for http://old.invalid:8040")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Start a second run").click()
    if scenario is PARANOIA:
        expect(page.locator("#dropped")).to_contain_text("9")
        assert_accessible(page)
        page.get_by_role("button", name="Start the second run").click()
    expect(page.get_by_text("Just started")).to_be_visible()
    assert_accessible(page)
    again = Table(server, server.store.games()[-1].id)
    second = read_game(GAMES.systems, server.store, again.id)
    assert second.system.export(second.state) == first.system.export(first.state)
    assert second.state.key != first.state.key and again.seat("Ada").code != game.seat("Ada").code
    assert second.progress.undoable == 0
