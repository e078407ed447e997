"""Paging, unread counts and search."""

import html
import re

import pytest

from dustup.games.paranoia.pages.threads import PAGE, RECAP
from tests.games.paranoia.pages.party import last_entry, scenario, unread_counts
from tests.support.web import drawings, look, read, report_shown

POSTS = 2 * PAGE + 25


@pytest.fixture
def game(site):
    game = site.new(scenario())
    game.do("GM", "open_scene", name="Vats")
    return game


@pytest.fixture
def long_game(game):
    for n in range(POSTS):
        game.do("Bo", "post", text=f"Post {n}.")
    return game


def numbers(page):
    return [int(n) for n in re.findall(r"<p>Post (\d+)\.</p>", page)]


def follow(game, page, label):
    link = re.search(rf'href="/s/\w+/([^"#]*)[^"]*">{label}</a>', page)
    return link and read(game, "Ada", html.unescape(link[1]))


def after_marker(page):
    return page.partition('class="marker"')[2]


def test_pages_hold_every_post_once_in_either_direction(long_game):
    newest = page = read(long_game, "Ada")
    backwards = []
    while page:
        backwards = numbers(page) + backwards
        page = follow(long_game, page, "Older")
    page, forwards = follow(long_game, newest, "Beginning"), []
    while page:
        forwards += numbers(page)
        page = follow(long_game, page, "Newer")
    assert forwards == backwards == list(range(POSTS))
    for nonsense in "before", "after", "at", "quote":
        assert numbers(read(long_game, "Ada", **{nonsense: "\0nonsense"}))


def test_a_backlog_leads_to_its_first_unread_post(game):
    look(game, "Ada")
    for n in range(POSTS):
        game.do("Bo", "post", text=f"Post {n}.")
    assert unread_counts(read(game, "Ada", thread="ooc")) == {"Vats": "99+"}
    page = follow(game, read(game, "Ada"), "First unread")
    assert numbers(after_marker(page))[0] == 0


def stream_query(page):
    return re.search(
        r'data-stream="since=(?P<since>\w+)&amp;first=(?P<first>\w+)"', page
    ).groupdict()


def test_an_open_page_keeps_its_unread_entries_when_they_overflow_it(game):
    for n in range(PAGE - 2):
        game.do("Bo", "post", text=f"Post {n}.")
    with drawings(game, "Ada", **stream_query(read(game, "Ada"))) as pages:
        for n in range(PAGE - 2, PAGE + 1):
            game.do("Bo", "post", text=f"Post {n}.")
        page = next(page for page in pages if PAGE in numbers(page))
    assert numbers(page) == list(range(1, PAGE + 1))


def test_a_players_first_page_has_all_that_is_new_and_little_that_was_read(game):
    for n in range(30):
        game.do("Bo", "post", text=f"Post {n}.")
    assert numbers(read(game, "Ada")) == list(range(30))
    look(game, "Ada")
    game.do("Bo", "post", text="Post 30.")
    with drawings(game, "Ada", **stream_query(read(game, "Ada"))) as pages:
        assert numbers(report_shown(game, "Ada", next(pages))) == list(range(30 - RECAP, 31))
        game.do("Bo", "post", text="Post 31.")
        page = next(page for page in pages if 31 in numbers(page))
    assert numbers(page) == list(range(30 - RECAP, 32))
    assert numbers(follow(game, page, "Older")) == list(range(30 - RECAP))


def test_the_marker_stays_for_a_visit_and_then_moves_on(game):
    game.do("Bo", "post", text="Post 1.")
    look(game, "Ada")
    game.do("Ada", "post", text="Post 2.")
    game.do("Bo", "post", text="Post 3.")
    assert numbers(after_marker(read(game, "Ada"))) == [3]
    with drawings(game, "Ada") as pages:
        assert numbers(after_marker(next(pages))) == [3]
        game.do("Bo", "post", text="Post 4.")
        assert numbers(after_marker(report_shown(game, "Ada", next(pages)))) == [3, 4]
    assert unread_counts(read(game, "Ada", thread="ooc")) == {}
    assert not after_marker(read(game, "Ada"))


def test_a_gm_who_looks_through_a_seat_reads_nothing_for_it(game):
    game.do("Bo", "post", text="Post 1.")
    assert numbers(read(game, "GM", f"as/{game.seat('Ada').id}/")) == [1]
    assert unread_counts(read(game, "Ada", thread="ooc")) == {"Vats": "2"}


def test_search_is_paged_and_leads_to_the_post_in_its_thread(long_game):
    page, found = read(long_game, "Ada", "search", q="bo POST"), []
    while page:
        found += numbers(page)
        page = follow(long_game, page, "Older matches")
    assert found == list(reversed(range(POSTS)))
    hit = read(long_game, "Ada", "search", q="post 17.")
    assert numbers(follow(long_game, hit, "In Vats"))[:5] == [14, 15, 16, 17, 18]


def test_an_undone_edit_leaves_the_earlier_wording(game):
    game.do("Bo", "post", text="Post 1.")
    game.do("Bo", "edit_post", post=last_entry(game)["ref"], text="Post 2.")
    assert numbers(read(game, "Ada")) == [2, 1]
    game.do("GM", "undo", reason="No.")
    assert numbers(read(game, "Ada")) == [1]
