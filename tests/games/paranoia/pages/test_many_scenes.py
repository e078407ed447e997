"""A long campaign: every scene stays in reach, with a true count of what is unread."""

import html
import re
import threading
from itertools import pairwise

import pytest

from dustup.games.paranoia.pages import scene_lists
from dustup.prose import html as prose_html
from dustup.prose.parsing import parse
from tests.games.paranoia.pages.party import last_entry, scenario, thread_id, unread_counts
from tests.support.web import look, read

SCENES = scene_lists.PAGE + 3


def play(server, scenes):
    game = server.new(scenario())
    for n in range(scenes):
        game.do("GM", "open_scene", name=f"Vat {n}", characters=["Ada", "Bo"])
        game.do("Bo", "post", text=f"Post {n}.")
        game.do("GM", "end_scene")
    game.do("GM", "open_scene", name="Canteen")
    return game


def listed(page):
    return re.findall(r'<li[^>]*>(?:<span>)?<a href="[^"]*thread=\w+">([^<]*)</a>', page)


def follow(game, name, page, label):
    link = re.search(rf'href="/s/\w+/([^"#]*)[^"]*">{label}</a>', page)
    return link and read(game, name, html.unescape(link[1]))


def catch_up(game, name):
    token = re.search(r'name="_csrf" value="(\w+)"', read(game, name, "earlier"))[1]
    with game.client(name) as client:
        assert client.post("caught-up", data={"_csrf": token}).status_code == 303


def test_every_scene_is_in_reach_and_few_have_a_tab(server):
    game = play(server, SCENES)
    every = ["Canteen", *(f"Vat {n}" for n in reversed(range(SCENES)))]
    for name, path in ("Ada", "earlier"), ("GM", "earlier"), ("GM", "scenes"):
        first = read(game, name, path)
        last = follow(game, name, first, "Older")
        assert listed(first) + listed(last) == every
        assert not follow(game, name, last, "Older")
        assert listed(follow(game, name, last, "Newer")) == listed(first)
        assert listed(read(game, name, path, q="VAT 2")) == [n for n in every if "2" in n]
    assert listed(read(game, "Cy", "earlier")) == ["Canteen"]
    assert not listed(read(game, "Cy", "earlier", q="vat", **{"from": thread_id(game, "Vat 1")}))

    tabs, folded = look(game, "Ada").split('<details id="earlier">')
    each = int(unread_counts(folded)["Vat 22"])
    assert "Vat" not in tabs
    assert folded.startswith(f'<summary>More <span class="count">{SCENES * each}<')
    assert list(unread_counts(folded)) == [f"Vat {n}" for n in range(22, 16, -1)]

    game.do("Bo", "post", text="Not over.")
    catch_up(game, "Ada")
    assert unread_counts(read(game, "Ada", thread="ooc")) == {"Canteen": "1"}
    assert not listed(read(game, "Ada", "earlier", unread=1))
    assert listed(read(game, "Bo", "earlier", unread=1))


@pytest.mark.parametrize("name", ["Ada", "GM"])
def test_counts_follow_whatever_happens_to_an_old_scene(server, name):
    game, seen = server.new(scenario()), []

    def check():
        seen.append(unread_counts(read(game, name, thread="ooc")).get("Vats"))

    game.do("GM", "open_scene", name="Vats")
    game.do("Bo", "post", text="One.")
    ref = last_entry(game)["ref"]
    for do in "open_round", "close_round", "roll":
        game.do("GM", do)
    game.do("GM", "publish", narration="Nothing stirs.")
    row = next(each["row"] for each in game.view("GM")["history"] if each["kind"] == "narration")
    game.do("Bo", "post", text="Two.", asides=[{"to": ["Cy"], "text": "Psst."}])
    game.do("GM", "end_scene")
    check()
    for who, do, fields in [
        ("Bo", "edit_post", {"post": ref, "text": "Uno."}),
        ("GM", "undo", {"reason": "No."}),
        ("Bo", "withdraw_post", {"post": ref}),
        ("GM", "withdraw", {"row": row}),
        ("GM", "end", {"reveal": True}),
    ]:
        game.do(who, do, **fields)
        check()
    if name == "Ada":
        assert all(before != after for before, after in pairwise(seen))
    assert all(seen)
    look(game, name, thread=thread_id(game, "Vats"))
    check()
    assert seen[-1] is None


def test_a_story_page_parses_each_post_once_and_never_on_the_event_loop(server, monkeypatch):
    game, parsers = play(server, 0), []
    monkeypatch.setattr(
        prose_html,
        "parse",
        lambda *a, **k: parsers.append(threading.current_thread()) or parse(*a, **k),
    )
    game.do("Bo", "post", text=f"{game.id} " + "[" * 19_000)
    for name in "Ada", "Bo", "GM":
        assert "[" * 19_000 in read(game, name)
    assert len(parsers) == 1
    assert parsers != [server._thread]


def test_a_story_page_has_a_posts_last_few_wordings_and_its_own_page_has_all(server):
    game = play(server, 0)
    game.do("Bo", "post", text="Wording 0.")
    ref = last_entry(game)["ref"]
    for n in range(1, 6):
        game.do("Bo", "edit_post", post=ref, text=f"Wording {n}.")
    page = read(game, "Ada")
    assert re.findall(r"<p>Wording (\d)", page) == list("5234")
    every = follow(game, "Ada", page, "All 5 earlier wordings")
    assert re.findall(r"<p>Wording (\d)", every) == list("501234")
