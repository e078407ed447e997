"""The story on a phone is small, and fetches what its forms need when one is first used."""

import pytest
from playwright.sync_api import expect

from tests.games.paranoia.pages.party import press, scenario
from tests.games.paranoia.pages.test_phone import IPHONE, phone
from tests.support.browsing import follow

WORDS = "The corridor is *perfectly* safe, and I shall prove it by letting you go first. " * 4
TEAM = "Ada", "Bo-R-OCK", "Cy-R-EEN", "Di-R-ECT", "Ed-R-ROR", "Flo-R-IDA"
COUNT_THE_STREAM = """window.streamed = 0;
EventSource = class extends EventSource {
    constructor(address) {
        super(address);
        this.addEventListener("message", ({ data }) => { streamed += new Blob([data]).size; });
    }
}"""


@pytest.fixture
def game(server):
    game = server.new(scenario() | {"characters": [{"name": name} for name in TEAM]})
    game.do("GM", "open_scene", name="Corridor")
    return game


def posts(game):
    return [told["text"] for told in game.view("GM")["history"] if told["kind"] == "post"]


@pytest.mark.parametrize("count", [6, 45], ids=["all unread", "a long scene"])
def test_a_first_load_is_at_most_60_kb(game, person, count):
    for number in range(count):
        game.do(TEAM[1 + number % 5], "post", text=WORDS)
    game.do("GM", "open_round")
    ada = person("about:blank", phone=True, user_agent=IPHONE)
    ada.add_init_script(COUNT_THE_STREAM)
    follow(ada, game.link("Ada"))
    ada.wait_for_function("() => streamed")
    ada.wait_for_timeout(600)  # it reports what it shows, which must lead to no more
    loaded = ada.evaluate(
        "performance.getEntries().filter(e => e.decodedBodySize).map(e => e.decodedBodySize + 300)"
    )
    assert len(loaded) >= 4  # the page, two style sheets and the script
    assert sum(loaded) + ada.evaluate("streamed") <= 60_000


def write_offline(person, game):
    ada = phone(person, game)
    ada.context.set_offline(True)
    ada.get_by_label("Your post").fill("Is anyone there?")
    return ada


def test_a_first_post_waits_for_the_wifi(game, person):
    ada = write_offline(person, game)
    press(ada, "Post")
    expect(ada.locator("#pending span")).to_have_text("Sending “Post”…")
    ada.context.set_offline(False)
    expect(ada.locator(".post > .prose")).to_have_text(["Is anyone there?"])
    expect(ada.get_by_label("Your post")).to_have_value("")
    expect(ada.locator("#unsent")).to_have_count(0)


def test_a_first_post_can_be_cancelled_and_asks_again_if_it_waited_long(game, person):
    ada = write_offline(person, game)
    press(ada, "Post")
    press(ada.locator("#pending"), "Cancel")
    ada.get_by_label("Your post").fill("Hello?")
    press(ada, "Post")
    ada.evaluate("() => { const now = Date.now; Date.now = () => now() + 135000; }")
    ada.context.set_offline(False)
    expect(ada.locator("#waited")).to_contain_text("“Post” waited too long")
    assert posts(game) == []
    ada.reload()
    expect(ada.get_by_label("Your post")).to_have_value("Hello?")


def test_first_words_outlast_a_page_that_never_got_its_wifi_back(game, person):
    ada = write_offline(person, game)
    address = ada.url
    ada.goto("about:blank")
    ada.context.set_offline(False)
    ada.goto(address)
    expect(ada.locator("#unsent .as-typed")).to_have_text(["Is anyone there?"])


def test_words_typed_before_a_draft_comes_back_are_added_to_it(game, person):
    ada = phone(person, game)
    box = ada.get_by_label("Your post")
    box.fill("Earlier.")
    ada.wait_for_function("() => typeof Drafts === 'object'")
    ada.route("**/static/acting*", lambda route: route.abort())
    ada.reload()
    box.fill("Later.")
    ada.unroute("**/static/acting*")
    expect(box).to_have_value("Earlier.\n\nLater.")
