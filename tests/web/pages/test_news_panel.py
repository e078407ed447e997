"""The news lies over the page, but never keeps its reader from the rest of it."""

from playwright.sync_api import expect

from tests.support.browsing import assert_accessible, follow
from tests.support.web import EDGE

UNCOVERED = """(target) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    return target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def test_it_folds_when_the_reader_goes_on_and_opens_for_more(server, person):
    game = server.new(EDGE)
    bo = person("about:blank", phone=True)
    bo.clock.set_fixed_time(1000)
    follow(bo, game.link("Bo"))
    news, heading = bo.locator("#news .items"), bo.get_by_role("heading", level=1)
    game.do("GM", "announce", text="Gate (E13) is shut. " * 20)
    expect(news).to_contain_text("Gate (E13)")  # typed words are no clause
    heading.tap()  # too soon for the news to have been read
    expect(news).to_be_visible()
    bo.evaluate("scrollTo(0, document.body.scrollHeight)")
    assert bo.locator("#signed-in > summary").evaluate(UNCOVERED)

    bo.clock.set_fixed_time(1003)
    fold = bo.locator("#alert-choices > summary")
    place = fold.bounding_box()
    fold.tap()
    expect(news).to_be_hidden()
    assert fold.bounding_box() == place
    assert bo.locator("#news").bounding_box()["width"] < 375 / 2
    bo.reload()
    expect(bo.locator("#news")).to_be_visible()
    expect(news).to_be_hidden()
    assert_accessible(bo)

    game.do("GM", "add_handout", title="Letter", text="Dear Bo", to=["Bo"])
    news.get_by_role("link", name="Read it").tap()
    expect(bo.get_by_text("Dear Bo")).to_be_visible()
    bo.wait_for_load_state()
    expect(news).to_be_hidden()
    bo.get_by_text("News (2)").tap()
    bo.get_by_role("button", name="Dismiss").tap()
    expect(bo.locator("#news")).to_have_count(0)


def test_the_rules_news_has_no_clause_numbers(server):
    game = server.new(EDGE)
    game.do("Ada", "give", card="Crowbar", to=game.tag("Bo"))
    with game.client("Bo") as bo:
        news = bo.get("news").text
    assert "Ada gives Crowbar" in news and "(E35)" not in news


def test_cards_dealt_before_the_start_are_not_news(server):
    game = server.new(EDGE)
    with game.client("Bo") as bo:
        game.do("GM", "hold")
        game.do("GM", "deal", card="Crowbar", to="Bo")
        assert "Crowbar" in game.view("Bo")["history"][-1]["text"]
        assert "Crowbar" not in bo.get("news").text
        game.do("GM", "start")
        game.do("GM", "deal", card="Crowbar", to="Bo")
        assert "Crowbar" in bo.get("news").text
