"""What is being written is kept whole, with its round or its recipients, until it is sent."""

import pytest
from playwright.sync_api import expect

from tests.games.paranoia.pages.party import fill, press, scenario
from tests.support.browsing import assert_accessible
from tests.support.web import read


@pytest.fixture
def game(server):
    game = server.new(scenario())
    game.do("GM", "open_scene", name="Corridor", characters=["Ada", "Bo"])
    return game


def rename(game, old, new):
    game.do("GM", "edit", character=old, field="name", expect=old, value=new, reason="Typo")


def test_a_post_can_be_reached_when_its_scene_has_gone(game, person):
    ada = person(game.link("Ada"), phone=True)
    ada.get_by_label("Your post").fill("My last words.")
    game.do("GM", "open_scene", name="Vats", characters=["Cy"])
    game.do("GM", "move", character="Ada", scene="Vats")
    expect(ada.get_by_role("alert")).to_contain_text("kept under Unsent drafts")
    expect(ada.get_by_text("My last words.")).to_be_visible()
    expect(ada.get_by_label("Your post")).to_have_value("")
    assert_accessible(ada)

    ada.get_by_label("Your post").fill("Hello, vats.")
    game.do("GM", "end_scene", scene="Vats")
    expect(ada.locator("#unsent")).to_contain_text("Hello, vats.")
    ada.reload()
    ada.get_by_text("Unsent drafts (2)").click()
    ada.on("dialog", lambda dialog: dialog.accept())
    press(ada.locator("#unsent li", has_text="Hello, vats."), "Discard")
    expect(ada.locator("#unsent .as-typed")).to_have_text(["My last words."])


def test_words_added_while_a_post_is_on_its_way_are_kept(game, person):
    ada = person(game.link("Ada"))
    box = ada.get_by_label("Your post")
    box.fill("First.")
    ada.route("**/do", lambda route: route.abort())
    press(ada, "Post")
    box.fill("First. Second.")
    ada.unroute("**/do")
    expect(box).to_have_value("Second.")
    expect(ada.locator(".post > .prose")).to_have_text(["First."])
    ada.reload()
    expect(box).to_have_value("Second.")


def test_a_note_keeps_its_recipients_and_is_not_lent_to_a_reply(game, person):
    game.do("Cy", "post", text="Psst.", to=["Ada"])
    ada = person(game.link("Ada"))
    ada.goto(ada.url + "?thread=notes")
    fill(ada.locator("#compose"), {"Di": True, "Your note": "Cy is a traitor."})
    ada.get_by_role("link", name="Reply").click()
    expect(ada.get_by_role("checkbox", name="Cy")).to_be_checked()
    assert "traitor" not in ada.get_by_label("Your note").input_value()
    ada.get_by_text("Unsent drafts (1)").click()
    ada.locator("#unsent").get_by_role("link").click()
    expect(ada.get_by_label("Your note")).to_have_value("Cy is a traitor.")
    expect(ada.locator("#compose label:has(:checked)")).to_have_text(["Di"])


def test_a_declaration_comes_back_whole_and_only_in_its_round(game, person):
    game.do("GM", "open_round")
    ada = person(game.link("Ada"))
    words = {"What the others see": "I wave.", "Roll": "Attack Bo with Laser"}
    fill(ada.locator("#action"), words | {"Keep the roll secret": True})
    ada.reload()
    expect(ada.get_by_label("What the others see")).to_have_value("I wave.")
    expect(ada.locator("#action option:checked")).to_have_text("Attack Bo with Laser")
    expect(ada.get_by_label("Keep the roll secret")).to_be_checked()
    for step in "close_round", "roll", "publish", "open_round":
        game.do("GM", step)
    expect(ada.locator("#round h2")).to_have_text("Round 2")
    expect(ada.get_by_label("What the others see")).to_have_value("")
    expect(ada.get_by_label("Keep the roll secret")).not_to_be_checked()
    expect(ada.locator("#unsent")).to_contain_text("Roll: Attack Bo with Laser")


def test_a_gms_words_voice_and_choices_outlast_renames_and_a_reload(game, person):
    game.do("GM", "open_round")
    gm = person(game.link("GM"))
    fill(gm.locator("#compose"), {"Your post": "Beep.", "In the voice of": "Bot"})
    gm.locator("summary", has_text="Declare for Ada").click()
    fold = gm.locator("#company details[open]")
    fill(fold, {"Roll": "Attack Bo with Laser", "What the others see": "I fi"})
    for old, new in ("Bot", "Robot"), ("Bo", "Beau"), ("Ada", "Adah"):
        rename(game, old, new)
    expect(fold).to_contain_text("Declare for Adah")
    gm.keyboard.type("re.")
    for _ in range(2):
        expect(fold.get_by_label("What the others see")).to_have_value("I fire.")
        expect(fold.locator("option:checked")).to_have_text("Attack Beau with Laser")
        expect(gm.get_by_label("In the voice of")).to_have_value("Robot")
        gm.reload()

    expect(fold).to_be_visible()  # the draft has opened its sheet again
    gm.keyboard.press("Escape")
    gm.locator("#company").get_by_role("link", name="Adah", exact=True).click()
    gm.locator("#values > summary").click()
    gm.get_by_text("GM notes:").click()
    box = gm.locator("#values details[open] textarea")
    box.fill("Owes a favour.")
    rename(game, "Adah", "Ada")
    expect(gm.locator("h1")).to_have_text("Ada")
    expect(box).to_have_value("Owes a favour.")


def test_a_draft_that_is_sent_in_one_tab_leaves_the_other(game, person):
    ada = person(game.link("Ada"))
    ada.get_by_label("Your post").fill("Once.")
    other = ada.context.new_page()
    other.goto(ada.url)
    press(other, "Post")
    expect(ada.get_by_label("Your post")).to_have_value("")


@pytest.mark.parametrize("steps", [("withdraw", "undo"), ("undo", "withdraw")])
def test_withdrawn_narration_is_not_given_back(game, steps):
    for step in "open_round", "close_round", "roll":
        game.do("GM", step)
    game.do("GM", "publish", narration="Bo is the mole")
    row = game.view("GM")["history"][-1]["row"]
    for step in steps:
        game.do("GM", step, row=row)
    assert 'name="narration" rows="6" maxlength="20000"></textarea>' in read(game, "GM")


def test_undoing_publish_gives_the_narration_back_for_that_round_only(game):
    for step in "open_round", "close_round", "roll":
        game.do("GM", step)
    game.do("GM", "publish", narration="Only the *boots* remain.")
    game.do("GM", "undo", reason="Too soon")
    assert "Only the *boots* remain.</textarea>" in read(game, "GM")
    for step in "publish", "open_round", "close_round", "roll":
        game.do("GM", step)
    assert "remain.</textarea>" not in read(game, "GM")
