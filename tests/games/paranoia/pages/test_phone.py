"""A player's phone: what each act costs in taps, and what it tells them."""

import io
import re
from urllib.parse import unquote

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.games.paranoia.pages.party import PLAYERS, press, scenario, tab
from tests.support.browsing import assert_accessible
from tests.support.web import post, read

IPHONE = "Mozilla/5.0 (iPhone) Mobile"
STORYS_SHARE = """() => {
    const edge = (selector) => document.querySelector(selector).getBoundingClientRect();
    const top = Math.max(edge(".tabs").bottom, edge(".thread").top);
    return (Math.min(edge("#tab-bar").top, edge(".thread").bottom) - top) / innerHeight;
}"""


@pytest.fixture
def game(server):
    game = server.new(scenario(Ada={"secret": "You are a mutant."}))
    game.do("GM", "open_scene", name="Corridor")
    game.do("GM", "open_round")
    for name in PLAYERS[:3]:
        game.do(name, "declare", text=f"{name} creeps.", skill="Stealth")
    return game


def phone(person, game, **options):
    size = {"width": 390, "height": 844}
    return person(game.link("Ada"), phone=True, viewport=size, user_agent=IPHONE, **options)


def tap(target):
    """It must be in sight, since Playwright would scroll to it."""
    expect(target).to_be_in_viewport(ratio=1)
    target.click()


def test_the_story_has_the_screen_and_a_post_or_the_sheet_is_one_tap_away(game, person):
    for number in range(45):
        game.do("Bo", "post", text=f"Report {number}.")
    ada = phone(person, game)
    assert ada.evaluate(STORYS_SHARE) >= 2 / 3
    assert_accessible(ada)
    tap(ada.get_by_role("link", name="Write"))
    expect(ada.locator("#write")).to_be_focused()
    ada.keyboard.type("All is well.")
    tap(ada.get_by_role("button", name="Post", exact=True))
    expect(ada.locator("#receipt")).to_have_text("You posted in the scene.")
    last = ada.locator("[aria-live] > article").last
    expect(last).to_contain_text(re.compile(r"AAda clone 1\s+All is well"))
    game.do("Bo", "post", text="Psst.", to=["Ada"])
    expect(ada.locator("#elsewhere[aria-live]")).to_contain_text("1 new in Private notes")
    tap(ada.get_by_role("link", name="Me", exact=True))
    expect(ada.get_by_text("You are a mutant.")).to_be_in_viewport(ratio=1)
    assert_accessible(ada)
    tap(ada.get_by_role("link", name="Write"))
    expect(ada.locator("#write")).to_be_in_viewport(ratio=1)


def test_one_tap_shows_what_is_new_in_four_threads(game, person):
    ada = phone(person, game, color_scheme="dark")
    tab(ada, "sheet")
    expect(ada.locator("#secret")).to_be_visible()
    game.do("Bo", "post", text="Word one.")
    game.do("Bo", "post", text="Word two.", ooc=True)
    game.do("Bo", "post", text="Word three.", to=["Ada"])
    game.do("Bo", "post", text="Word for Cy.", to=["Cy"])
    game.do("GM", "announce", text="Word four.")
    tap(ada.get_by_role("link", name=re.compile(r"^New \d+ new")))
    for word in "one", "two", "three", "four":
        expect(ada.locator(".feed").get_by_text(f"Word {word}.")).to_be_visible()
    assert "Word for Cy" not in ada.content()
    assert_accessible(ada)
    press(ada, "I have read it all")
    tab(ada, "new")
    expect(ada.get_by_text("Nothing is new")).to_be_visible()


def test_every_thread_that_can_be_written_in_has_a_tab_on_one_line(server, person):
    game = server.new(scenario())
    for name in "Vats", "The long corridor behind Briefing Room 7-G":
        game.do("GM", "open_scene", name=name)
        for _ in range(11):
            game.do("Bo", "post", text="Here.")
            game.do("Bo", "post", text="Psst.", to=["Ada"])
            game.do("Bo", "post", text="Sorry.", ooc=True)
        if name == "Vats":
            game.do("GM", "end_scene")
    game.do("Bo", "post", text="Why?", to=[])
    gm = person(game.link("GM"), viewport={"width": 1366, "height": 768})
    for page in phone(person, game), gm:
        expect(page.locator("#tab-notes")).to_be_in_viewport(ratio=0.99)
        assert page.locator(".tabs").bounding_box()["height"] < 50


def test_helping_one_and_hindering_another_takes_four_taps(game, person):
    ada = phone(person, game)
    tap(ada.get_by_role("link", name="Round", exact=True))
    for name in "Help Bo", "Hinder Cy", "Save my spends":
        tap(ada.get_by_role("button", name=name))
    said = "You help Bo by 1 and hinder Cy by 1. You have 23 left."
    expect(ada.locator("#receipt")).to_have_text(said)
    assert game.view("Ada")["spends"] == {"Bo": 1, "Cy": -1}
    assert_accessible(ada)


def test_the_count_of_perversity_follows_spends_that_are_not_yet_saved(game, person):
    ada = phone(person, game)
    tap(ada.get_by_role("link", name="Round", exact=True))
    count = ada.locator("#unspent")
    for name in "Help Bo", "Help Bo", "Hinder Cy":
        tap(ada.get_by_role("button", name=name))
    expect(count).to_have_text("22 left once saved.")
    game.do("GM", "award", character="Ada", points=5)
    expect(count).to_have_text("27 left once saved.")
    tap(ada.get_by_role("button", name="Save my spends"))
    expect(count).to_have_text("27 left to spend.")
    ada.get_by_label("Points on Bo").fill("31")
    expect(count).to_have_text("2 too many to spend.")
    tap(ada.get_by_role("button", name="Save my spends"))
    expect(ada.locator(".refusal")).to_be_visible()
    expect(ada.locator(".refusal")).not_to_contain_text("P28")


@pytest.mark.parametrize("scripts", [True, False])
def test_the_gm_is_a_tap_and_a_confirmation_away_on_any_page(game, person, scripts):
    ada = phone(person, game, java_script_enabled=scripts)
    ada.goto(f"{game.server.venue}/s/{game.seat('Ada').id}/library")
    ada.locator("#call-gm > summary").click()
    press(ada, "Call the GM")
    expect(ada.locator("#receipt")).to_have_text("You sent a private note to the GM.")
    [call] = game.view("GM")["questions"]
    assert call["text"] == "Out of character: I need a word with the GM."


def test_a_chosen_portrait_is_shown_to_others_until_the_gm_changes_it(game):
    ada, bo, drawn = game.client("Ada"), game.client("Bo"), io.BytesIO()
    Image.new("RGB", (60, 60), "red").save(drawn, "PNG")
    csrf = {"_csrf": re.search(r'name="_csrf" value="(\w+)"', ada.get("sheet").text)[1]}
    assert ada.post("portrait", data=csrf, files={"picture": ("me.png", b"no")}).status_code == 400
    ada.post("portrait", data=csrf, files={"picture": ("me.png", drawn.getvalue())})
    assert "You chose a portrait." in ada.get("sheet").text
    face = re.search(r'class="portrait" src="[^"]*/(picture/[^"]+)"', bo.get("").text)[1]
    assert bo.get(face.replace("&amp;", "&")).status_code == 200
    game.do("GM", "edit", character="Ada", field="portrait", value="other.png")
    assert bo.get(face.replace("&amp;", "&")).status_code == 404


def test_an_opened_packet_is_confirmed_and_read_under_the_library_tab(game):
    game.do("GM", "add_handout", title="Orders", text="Run.", to=["Ada"], open_when="accused")
    [packet] = game.view("Ada")["sealed"]
    opened = post(game, "Ada", "do", do="open", handout=packet["id"])
    assert unquote(opened.cookies["receipt"]) == "You opened the packet."
    page = read(game, "Ada", f"library/{packet['id']}")
    assert re.findall(r'/(\w*)[^/"]*" aria-current="page"', page) == ["library"]


def test_a_post_keeps_the_number_of_the_clone_who_wrote_it(server):
    game = server.new(scenario())
    game.do("Bo", "post", text="First words.")
    game.do("GM", "hurt", character="Bo", step="killed")
    game.do("GM", "arrive", character="Bo")
    game.do("Bo", "post", text="Second words.")
    game.do("GM", "post", text="Forged words.", voice="Bo")
    game.do("GM", "post", text="Beep.", voice="Bot")
    posts = [told for told in game.view("Ada")["history"] if told["kind"] == "post"]
    assert [told.get("data", {}).get("clone") for told in posts] == [1, 2, 2, None]


def test_how_to_play_follows_the_house_rules(server):
    game = server.new(scenario() | {"house_rules": {"round_hours": 48, "spend_cap": 3}})
    page = game.client("Ada").get("how-to-play").text
    assert "You have 48 hours" in page
    assert "at most 3 on one roll" in page
