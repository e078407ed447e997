"""A declaration's words can be withdrawn, and its form outlasts a rename."""

import pytest
from playwright.sync_api import expect

from tests.games.paranoia.pages.party import EVERYONE, fill, open_thread, press, scenario
from tests.support.web import read

SLIP = "I am the Communist."


@pytest.fixture
def game(site):
    game = site.new(scenario())
    game.do("GM", "open_scene", name="Vats", characters=EVERYONE)
    game.do("GM", "open_round")
    return game


def ref_of_slip(game):
    return next(each["ref"] for each in game.view("GM")["history"] if each["text"] == SLIP)


def all_that_is_shown(game, name):
    pages = read(game, name), read(game, name, "search", q="the"), read(game, name, "archive/file")
    return str((game.view(name), pages))


@pytest.mark.parametrize("who", ["Ada", "GM"])
def test_withdrawn_words_leave_every_player_and_the_roll_stands(game, who):
    game.do("Ada", "declare", text=SLIP, attack="Bo", weapon="Laser")
    ref = ref_of_slip(game)
    assert f"post?ref={ref}" in read(game, who)
    assert "Withdraw it" in read(game, who, "post", ref=ref)
    assert f"post?ref={ref}" not in read(game, "Bo")
    assert "You wrote no such post" in game.send("Bo", {"do": "withdraw_post", "post": ref}).text
    edit = {"do": "edit_post", "post": ref, "text": "No."}
    assert "cannot be edited" in game.send(who, edit).text

    game.do("GM", "set_roll", character="Ada", attack="Cy", weapon="Laser")
    game.do(who, "withdraw_post", post=ref)
    for name in "Ada", "Bo":
        assert SLIP not in all_that_is_shown(game, name)
    assert "withdrew the words of a declaration" in read(game, "Bo")
    assert game.view("Bo")["scene"]["round"]["declarations"][0]["attack"] == "Cy"
    assert SLIP in read(game, "GM")

    game.do("GM", "undo", reason="Bo was the target after all.")
    assert game.view("Bo")["scene"]["round"]["declarations"][0]["attack"] == "Bo"
    assert SLIP not in all_that_is_shown(game, "Bo")


def test_an_undone_declaration_can_be_withdrawn_and_then_said_again(game):
    game.do("Ada", "declare", text=SLIP)
    ref = ref_of_slip(game)
    game.do("GM", "undo", reason="A slip.", keep_words=True)
    game.do("GM", "withdraw_post", post=ref)
    assert SLIP not in all_that_is_shown(game, "Bo")
    game.do("Ada", "declare", text=SLIP)
    assert read(game, "Bo").count(f"<p>{SLIP}</p>") == 2  # in the story, and beside it


def test_withdrawing_an_npcs_words_does_not_make_a_stranger_of_them(game):
    game.do("GM", "declare", text=SLIP, **{"as": "Bot"})
    game.do("GM", "withdraw_post", post=ref_of_slip(game))
    assert "Bot" in [face["name"] for face in game.view("Ada")["cast"]]


def test_a_players_chosen_target_weapon_and_recipient_outlast_renames(game, person):
    ada = person(game.link("Ada"))
    open_thread(ada, "Private notes")
    ada.get_by_role("checkbox", name="Bo", exact=True).check()
    fill(ada.locator("#action"), {"What the others see": "Zap.", "Roll": "Attack Bo with Laser"})
    game.do("GM", "edit", character="Bo", field="name", expect="Bo", value="Bob")
    game.do("GM", "edit", weapon="Laser", field="name", expect="Laser", value="Zapper")
    expect(ada.locator("#action option:checked")).to_have_text("Attack Bob with Zapper")
    expect(ada.locator("#compose").get_by_label("Bob")).to_be_checked()
    assert "Laser" not in ada.locator("#ids").get_attribute("data-ids")
    press(ada.locator("#action"), "Declare")
    expect(ada.locator("#action .badge")).to_have_text("attacks Bob with Zapper")
