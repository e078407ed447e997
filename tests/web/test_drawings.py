"""A page's stream leaves out what the browser has already, and the page still ends up whole."""

import html
import json
import re
from contextlib import contextmanager
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from dustup.games.paranoia.pages.threads import PAGE
from dustup.web.drawings import Abridger
from tests.support.web import EDGE, PARANOIA, STREAM, read


@contextmanager
def events(game, name, page):
    """As the script of that page would get them."""
    drawn, query = re.search(r'data-drawn="(\w+)" data-stream="(.*?)"', page).groups()
    asked = {"drawn": drawn, **dict(parse_qsl(html.unescape(query)))}
    with (
        game.client(name) as client,
        client.stream("GET", "", params=asked, headers=STREAM) as stream,
    ):
        yield (json.loads(x[6:]) for x in stream.iter_lines() if re.match('data: ["n]', x))


@pytest.mark.parametrize("name", ["Ada", "Bo", "GM"])
@pytest.mark.parametrize("system", [EDGE, PARANOIA], ids=["edge", "paranoia"])
def test_a_page_is_sent_again_only_if_it_changed_before_its_stream_opened(server, system, name):
    game = server.new(system)
    if system is EDGE:
        game.do("Ada", "attack", victim=game.tag("Bo"))
    else:
        game.do("GM", "open_scene", name="Corridor")
        game.do("Bo", "post", text="Unread.")
        game.do("GM", "open_round")
    page = read(game, name)
    with events(game, name, page) as sent:
        assert next(sent) is None
    game.do("GM", "pause")
    with events(game, name, page) as sent:
        first = next(sent)
    assert "Paused" in first and "data-same" not in first


def test_a_new_post_comes_without_the_earlier_ones(server):
    game = server.new(PARANOIA)
    game.do("Bo", "post", text="Earlier.")
    with events(game, "Ada", read(game, "Ada")) as sent:
        next(sent)
        game.do("Bo", "post", text="Later.")
        drawing = next(sent)
    assert "Later." in drawing and "Earlier." not in drawing and "drawn=" not in drawing


def test_only_the_outermost_unchanged_element_with_an_id_of_its_own_is_left_out():
    inner = '<article class="x" id="a">A</article>'
    twins = '<nav id="n">1</nav><nav id="n">1</nav><details>D</details>'
    stream = Abridger("")
    whole = f'<section id="s">{inner}</section>{twins}'
    assert stream.abridge(whole) == whole
    assert stream.abridge(whole) == f'<section id="s" data-same></section>{twins}'
    assert stream.abridge(f"<aside>{inner}</aside>") == (
        '<aside><article id="a" data-same></article></aside>'
    )
    assert stream.abridge(whole).endswith(f"</article></section>{twins}")


def test_a_post_that_pushes_the_oldest_off_the_page_moves_no_other(server, person):
    game = server.new(PARANOIA)
    for number in range(PAGE + 1):
        game.do("GM", "post", text=f"Post {number}.", ooc=True)
    gm = person(game.link("GM"))
    gm.evaluate("""() => new MutationObserver((changes) => {
        window.added = changes.flatMap((each) => [...each.addedNodes]).filter((x) => x.id).length;
    }).observe(document.querySelector(".thread"), { childList: true })""")
    game.do("GM", "post", text="The last.", ooc=True)
    expect(gm.locator(".post").last).to_contain_text("The last.")
    assert gm.evaluate("added") == 1


def test_an_element_that_was_left_out_is_found_or_asked_for_again(server, person):
    game = server.new(PARANOIA)
    game.do("Bo", "post", text="One.")
    ada = person(game.link("Ada"))
    posts = ada.locator(".post > .prose")
    game.do("Bo", "post", text="Two.")
    expect(posts).to_have_text(["One.", "Two."])
    ada.evaluate("document.querySelector('.thread').id = 'another'")  # so its posts must move
    game.do("Bo", "post", text="Three.")
    expect(posts).to_have_text(["One.", "Two.", "Three."])
    ada.evaluate("document.querySelector('.post').remove()")
    game.do("Bo", "post", text="Four.")
    expect(posts).to_have_text(["One.", "Two.", "Three.", "Four."])
