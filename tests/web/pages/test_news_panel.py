"""The news and receipts show in the top bar, where they cover nothing."""

from playwright.sync_api import expect

from tests.support.browsing import assert_accessible
from tests.support.web import EDGE

UNCOVERED = """(target) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    return target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def test_news_covers_nothing_until_it_is_opened(server, person):
    game = server.new(EDGE)
    bo = person(game.link("Bo"), phone=True)
    news, latest = bo.locator("#news .items"), bo.locator("#news > summary")
    game.do("GM", "announce", text="Gate (E13) is shut. " * 20)
    expect(latest).to_contain_text("Gate (E13)")  # typed words are no clause
    expect(news).to_be_hidden()
    place, bar = latest.bounding_box(), bo.locator(".top").bounding_box()
    assert place["y"] + place["height"] <= bar["height"]
    assert bo.locator("#device > summary").evaluate(UNCOVERED)
    latest.tap()
    game.do("GM", "add_handout", title="Letter", text="Dear Bo", to=["Bo"])
    expect(news.get_by_role("link", name="Read it")).to_be_visible()
    assert_accessible(bo)
    bo.keyboard.press("Escape")
    expect(news).to_be_hidden()
    latest.tap()
    bo.get_by_role("button", name="Dismiss").tap()
    expect(bo.locator("#news")).to_have_count(0)


def test_a_command_gets_a_receipt_with_or_without_the_script(server, person):
    game = server.new(EDGE)
    gm = person(game.link("GM"))
    gm.get_by_role("button", name="Pause").click()
    expect(gm.locator("#receipt")).to_have_text("You paused the game.")
    plain = person(game.link("GM"), java_script_enabled=False)
    plain.get_by_role("button", name="Resume").click()
    expect(plain.locator("#receipt")).to_have_text("You resumed the game.")
    plain.reload()
    expect(plain.locator("#receipt")).to_be_empty()


def test_a_long_receipt_stays_within_the_top_bar(server, person):
    bo = person(server.new(EDGE).link("Bo"), phone=True)
    text = "You help Snitch-R-UPP by 1 and hinder Mopp-R-BKT by 1. You have 23 left."
    bo.evaluate("text => Banners.receipt(text)", text)
    expect(bo.locator("#receipt")).to_have_text(text)
    place, bar = (bo.locator(each).bounding_box() for each in ("#receipt", ".top"))
    assert place["y"] + place["height"] <= bar["height"]


def test_the_rules_news_has_no_clause_numbers(server):
    game = server.new(EDGE)
    game.do("Ada", "give", card="Crowbar", to=game.tag("Bo"))
    with game.client("Bo") as bo:
        news = bo.get("news").text
    assert "Ada gives you Crowbar" in news and "(E35)" not in news


def test_cards_dealt_before_the_start_are_not_news(server):
    game = server.new(EDGE)
    with game.client("Bo") as bo:
        game.do("GM", "hold")
        game.do("GM", "deal", card="Crowbar", to="Bo")
        assert game.view("Bo")["you"]["cards"] == ["Crowbar"] * 2
        assert "Crowbar" not in bo.get("news").text
        game.do("GM", "start")
        game.do("GM", "deal", card="Crowbar", to="Bo")
        assert "Crowbar" in bo.get("news").text
