"""A round through to a death and a new clone, in real browsers."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.games.paranoia.pages.party import (
    declare,
    fill,
    open_scene,
    press,
    roll,
    scenario,
    tab,
    unfold,
    visit,
)
from tests.support.browsing import assert_accessible
from tests.support.picture_files import picture


def test_a_round_to_a_vaporization_and_a_new_clone(server, person):
    game = server.new(scenario(Ada={"weapons": ["Laser", "Cannon"]}))
    gm, bo = person(game.link("GM")), person(game.link("Bo"))
    ada = person(game.link("Ada"), phone=True)
    open_scene(gm, "Corridor", "Ada", "Bo", "Bot")
    visit(gm, "Story")
    press(gm, "Open a round")

    # Bo is in mid-sentence when Ada's declaration arrives.
    bo.get_by_label("What the others see").fill("I duck")
    declare(ada, "I test the cannon.", "Attack Bo with Cannon")
    expect(bo.locator("#company")).to_contain_text("attacks Bo with Cannon")
    expect(bo.get_by_label("What the others see")).to_have_value("I duck")
    assert_accessible(bo)
    declare(bo, "I duck.", "Roll Stealth")
    fill(gm, {"What Bot does": "Beep.", "Bot's roll": "Attack Ada with Laser (50%)"})
    press(gm, "Declare for Bot")
    expect(gm.locator("#warning")).to_contain_text("Ada and Bo")

    ada.get_by_label("Points on Ada").fill("4")
    press(ada, "Done spending")  # refused by the page, since the points are not sent yet
    press(ada, "Save my spends")
    expect(ada.locator("#spends")).to_contain_text("21 left")
    assert not game.view("Ada")["done"]
    for player in ada, bo:
        press(player, "Done spending")
    expect(gm.locator("#warning")).to_have_count(0)
    expect(gm.locator(".odds").first).to_contain_text("miss 30%, vaporized 70%")
    assert_accessible(gm)

    gm.get_by_text("Real dice, modifiers and order").click()
    fill(
        gm.locator("#roll"),
        {"Ada's die": 15, "Ada's modifier": 1, "Bot's die": 20, "First": "Bot"},
    )
    press(gm, "Roll the dice")
    expect(gm.locator("#draft .readout").first).to_contain_text(
        "Bot attacks Ada with Laser and misses"
    )
    expect(gm.locator("#draft .readout").first).to_be_in_viewport()
    expect(gm.locator("#draft .readout").nth(1)).to_contain_text("Bo is Vaporized")
    draft = gm.locator("#draft").inner_text()
    gm.reload()
    assert gm.locator("#draft").inner_text() == draft
    expect(bo.locator("main")).not_to_contain_text("Vaporized")
    assert_accessible(gm)
    gm.get_by_label("Narration").fill("Only the *boots* remain.")
    press(gm, "Publish")

    expect(bo.locator("#state")).to_contain_text("Vaporized")
    expect(bo.locator("#state")).to_contain_text("5 Perversity")
    tab(ada, "")
    expect(ada.locator(".narration em")).to_have_text("boots")
    tab(ada, "round")
    press(ada, "Applaud Bo's vaporization")
    expect(bo.locator(".thread")).to_contain_text("Ada applauds")
    assert_accessible(ada)
    press(gm, "Send in Bo's next clone")
    expect(bo.locator("#state")).to_contain_text("clone 2")
    expect(bo.locator("#state")).to_contain_text("Okay")


@pytest.fixture
def corridor(server):
    game = server.new(scenario())
    game.do("GM", "open_scene", name="Corridor", characters=["Ada", "Bo"])
    return game


def test_a_round_with_scripts_off(corridor, person):
    gm, ada = (person(corridor.link(name), java_script_enabled=False) for name in ("GM", "Ada"))
    press(gm, "Open a round")
    ada.get_by_role("link", name="Refresh").click()
    ada.get_by_label("What the others see").fill("Zap.")
    ada.get_by_role("combobox", name="Roll").select_option(label="Attack Bo with Laser")
    press(ada, "Declare")
    ada.get_by_role("link", name="Quote").click()
    expect(ada.get_by_label("Your post")).to_have_value("> **Ada:** Zap.\n\n")
    press(ada, "Post")
    expect(ada.get_by_label("Your post")).to_have_value("")
    press(gm, "Close the round now")
    gm.get_by_text("Real dice").click()
    gm.get_by_label("Ada's die").fill("10")
    gm.locator("#roll button").click()
    press(gm, "Publish")
    expect(gm.locator(".thread")).to_contain_text("Bo is Wounded")


def test_drafts_quotes_and_edits(corridor, person):
    corridor.do("Bo", "post", text="I am loyal.")
    ada = person(corridor.link("Ada"), timezone_id="Asia/Kolkata", locale="en-GB")
    box = ada.get_by_label("Your post")
    box.fill("Well.")
    ada.reload()
    expect(box).to_have_value("Well.")
    ada.get_by_role("link", name="Quote").click()
    box.press_sequentially("Lair!")
    press(ada, "Post")
    expect(ada.locator(".post blockquote")).to_have_text("Bo: I am loyal.")
    expect(box).to_have_value("")
    ada.get_by_role("link", name="Edit").click()
    ada.get_by_label("New wording").fill("Liar!")
    press(ada, "Save")
    edited = ada.locator(".post:target")
    expect(edited.locator("> .prose")).to_have_text("Liar!")
    edited.get_by_text("Earlier wordings").click()
    expect(edited.get_by_text("Lair!")).to_be_visible()
    minutes = (corridor.view("Ada")["history"][-2]["time"] // 60_000 + 330) % (24 * 60)
    expect(edited.locator("footer time")).to_contain_text(f"{minutes // 60:02}:{minutes % 60:02}")
    expect(box).to_have_value("")


def test_a_quotation_that_comes_late_goes_before_what_was_typed_meanwhile(corridor, person):
    corridor.do("Bo", "post", text="I am loyal.")
    ada, held = person(corridor.link("Ada")), []
    box = ada.get_by_label("Your post")
    box.fill("Well.")
    ada.route("**/*quote=*", lambda route: held.append(route))
    with ada.expect_request("**/*quote=*"):
        ada.get_by_role("link", name="Quote").click()
    box.fill("Well.Li")
    held.pop().continue_()
    expect(box).to_have_value("Well.\n\n> **Bo:** I am loyal.\n\nLi")
    box.press_sequentially("ar!")
    expect(box).to_have_value("Well.\n\n> **Bo:** I am loyal.\n\nLiar!")


def test_a_slow_picture_goes_where_it_was_added_and_splits_no_word(corridor, person):
    ada, held = person(corridor.link("Ada")), []
    box = ada.get_by_label("Your post")
    box.fill("Look.")
    ada.route("**/attach", lambda route: held.append(route))
    with ada.expect_request("**/attach"):
        file = {"name": "Vat.png", "mimeType": "image/png", "buffer": picture()}
        ada.get_by_label("Add a picture").first.set_input_files(file)
    box.press_sequentially("Trea")
    held.pop().continue_()
    expect(box).to_have_value(re.compile("Vat"))
    box.press_sequentially("son!")
    expect(box).to_have_value(re.compile(r"^Look\.\n\n!\[Vat\]\(.*\)\n\nTreason!$"))


def test_the_gm_names_a_limb_in_the_draft(corridor, person):
    corridor.do("GM", "open_round")
    corridor.do("Ada", "declare", text="Zap.", attack="Bo", weapon="Laser")
    corridor.do("GM", "close_round")
    gm = person(corridor.link("GM"))
    press(gm, "Admit Bo")
    unfold(gm, "Extend the deadline", {"More hours": 48})
    expect(gm.locator("#side .round-head").first).to_contain_text("2 d 23 h")
    corridor.do("Bo", "declare", text="Hello?")
    roll(gm, Ada=7)
    unfold(gm, "Name a lost limb", {"Limb": "saluting arm"})
    expect(gm.locator("#draft")).to_contain_text("Bo is Maimed: saluting arm")


def test_the_gm_declares_and_books_an_absence_for_players_who_wrote_in(server, person):
    game = server.new(scenario())
    gm = person(game.link("GM"))
    open_scene(gm, "Corridor", "Ada", "Bo", "Cy")
    visit(gm, "Story")
    press(gm, "Open a round")
    expect(gm.locator("summary", has_text="Declare for Cy")).to_be_visible()
    game.do("Cy", "declare", text="My own words.")
    expect(gm.locator("summary", has_text="Declare for Cy")).to_have_count(0)

    sent_in = {"What the others see": "I fire.", "Roll": "Attack Bo with Laser"}
    unfold(gm, "Declare for Ada", sent_in, "Declare")
    assert game.view("Ada")["scene"]["round"]["waiting"] == ["Bo"]

    gm.locator("#company").get_by_role("link", name="Bo", exact=True).click()
    today = datetime.now(UTC).date()
    gm.locator("#orders > summary").click()
    gm.get_by_text("Plan an absence").click()
    fill(gm, {"First day away": today - timedelta(1), "Last day away": today + timedelta(2)})
    press(gm, "Book the absence")
    expect(gm.locator("#file")).to_contain_text("Away")
    assert game.view("Ada")["scene"]["round"]["phase"] == "closed"
    expect(gm.locator("#file")).to_contain_text("Away")
    gm.locator("#orders > summary").click()
    press(gm, "Bo is back")
    expect(gm.locator("#file")).not_to_contain_text("Away")
