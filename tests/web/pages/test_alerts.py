"""The tab's title, the buzz and the chime."""

from playwright.sync_api import expect

from tests.support.browsing import assert_accessible
from tests.support.web import EDGE, PARANOIA

COUNT_ALERTS = """() => {
  window.buzzes = window.chimes = 0;
  navigator.vibrate = () => { window.buzzes += 1; };
  OscillatorNode.prototype.start = () => { window.chimes += 1; };
  OscillatorNode.prototype.stop = () => {};
}"""


def test_a_turn_and_news_each_ring_once_and_move_nothing(server, person):
    game = server.new(EDGE)
    bo = person(game.link("Bo"), phone=True)
    bo.evaluate(COUNT_ALERTS)
    bo.locator("#device > summary").click()
    game.do("Ada", "attack", victim=game.tag("Bo"))
    expect(bo).to_have_title("Your turn · Small Night")
    assert bo.evaluate("[buzzes, chimes]") == [1, 0]

    bo.get_by_label("Chime on my turn").check()  # which sounds a sample
    bo.get_by_label("Buzz on my turn").uncheck()
    bo.keyboard.press("Escape")
    button = bo.get_by_role("button", name="Pass")
    place = button.bounding_box()
    game.do("GM", "announce", text="Fire drill")
    expect(bo).to_have_title("Your turn · News · Small Night")
    assert button.bounding_box() == place
    assert_accessible(bo)
    bo.locator("#news > summary").click()
    bo.get_by_role("button", name="Dismiss").click()
    button.click()
    expect(bo).to_have_title("Small Night")
    assert bo.evaluate("[buzzes, chimes]") == [2, 2]

    bo.goto(bo.url + "history")  # a page with no stream
    game.do("GM", "message", to=["Bo"], text="Look behind you")
    bo.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(bo.locator("#news")).to_contain_text("Look behind you")
    bo.locator("#news > summary").click()
    bo.get_by_role("button", name="Dismiss").click()
    expect(bo).to_have_title("Small Night")
    assert bo.url.endswith("/history")


def test_a_player_by_post_is_told_that_they_are_waited_for(server):
    game = server.new(PARANOIA)
    ada = game.client("Ada")
    assert "Your turn" not in ada.get("news").text
    game.do("GM", "open_scene", name="Briefing", characters=["Ada", "Bo"])
    game.do("GM", "open_round")
    answer = ada.get("news")
    assert 'data-label="Your turn"' in answer.text
    assert "set-cookie" not in answer.headers
