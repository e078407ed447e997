"""A thing is read once a browser has had it on the screen, and no sooner."""

import pytest
from playwright.sync_api import expect

from dustup.games.paranoia.pages.threads import RECAP
from tests.games.paranoia.pages.party import open_thread, scenario, unread_counts
from tests.support.browsing import follow, open_page
from tests.support.stored import eventually
from tests.support.web import look, read

SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# The number of the last post whose end is on the screen.
LAST_IN_SIGHT = """() => [...document.querySelectorAll("article.post > footer")]
    .filter((end) => end.getBoundingClientRect().top <= innerHeight).length"""


@pytest.fixture
def game(server):
    handouts = [{"title": title, "to": ["Ada"], "text": "Obey."} for title in ("Memo", "Orders")]
    game = server.new(scenario() | {"handouts": handouts})
    game.do("GM", "open_scene", name="Vats")
    look(game, "Ada")
    return game


def chat(game, posts):
    for number in range(1, posts + 1):
        game.do("Bo", "post", text=f"Post {number}.")


def unread(game):
    return int(unread_counts(read(game, "Ada", thread="ooc")).get("Vats", 0))


def let_it_report(page):
    """Longer than the script waits before it sends, by the page's own clock."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 800)))")


def test_a_backlog_is_read_only_as_far_as_it_was_on_the_screen(game, person):
    chat(game, 60)
    ada = person(game.link("Ada"), phone=True)
    expect(ada.locator("article.post").first).to_contain_text(f"Post {61 - RECAP}.")
    let_it_report(ada)
    assert unread(game) == 60

    ada.get_by_role("link", name="First unread").click()
    expect(ada.locator("article.post").first).to_contain_text("Post 1.")
    ada.wait_for_load_state()
    shown = ada.evaluate(LAST_IN_SIGHT)
    eventually(lambda: unread(game) < 60)
    ada.locator("article.post").last.scroll_into_view_if_needed()  # a jump over those between
    let_it_report(ada)
    assert 50 < 60 - shown <= unread(game)

    on_page = ada.locator("article.post").count()
    for number in range(0, on_page, 2):
        ada.locator("article.post").nth(number).evaluate(
            """(post) => new Promise((done) => {
                post.scrollIntoView({ block: "center" });
                requestAnimationFrame(() => setTimeout(done));
            })"""
        )
    eventually(lambda: unread(game) == 60 - on_page)
    expect(ada.locator(".marker + article")).to_contain_text("Post 1.")


def test_a_hidden_tab_marks_nothing_until_it_is_in_front(game, person):
    chat(game, 1)
    ada = person("about:blank", phone=True)
    ada.add_init_script(f"({SET_HIDDEN})(true)")
    follow(ada, game.link("Ada"))
    expect(ada.locator("article.post")).to_be_in_viewport()
    let_it_report(ada)
    assert unread(game) == 1
    ada.evaluate(SET_HIDDEN, False)
    eventually(lambda: unread(game) == 0)


def test_with_scripts_off_following_a_link_marks_the_page_that_is_left(game, person):
    chat(game, 3)
    ada = person(game.link("Ada"), java_script_enabled=False)
    assert unread(game) == 3
    open_thread(ada, "Announcements")
    assert unread(game) == 0 and "seen" not in ada.url
    open_page(ada, "Library")
    ada.get_by_role("link", name="Memo").click()
    assert "2 unread" in read(game, "Ada", "library")
    ada.get_by_role("link", name="← Library").click()
    expect(ada.locator("a.unread")).to_have_text("Orders Unread")


def test_a_handout_that_is_opened_from_its_news_is_read_and_its_news_goes(game, person):
    ada = person(game.link("Ada"), phone=True)
    game.do("GM", "add_handout", title="Warrant", text="Report at once.", to=["Ada"])
    expect(ada.locator("#news")).to_contain_text("Warrant")
    ada.locator("#news > summary").click()
    ada.get_by_role("link", name="Read it").click()
    ada.get_by_role("link", name="← Library").click()
    expect(ada.locator("a.unread")).to_have_text(["Memo Unread", "Orders Unread"])
    expect(ada.locator("#news")).to_have_count(0)
