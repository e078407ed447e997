"""The preview of an undo, or of a practice's end, stays small however much goes."""

import html
import re

import pytest

from dustup.engine.parse import parse_command
from dustup.host.answers import Request
from dustup.host.loaded_game import LoadedGame
from tests.support.web import PARANOIA


def chatter(game, posts):
    """The GM and Ada post in turns."""
    loaded = LoadedGame(game.server.host.runtime, game.id)
    loaded.refresh()
    seats = game.seat("GM").id, game.seat("Ada").id
    commands = ({"do": "post", "text": f"Line {n}. " + "Words. " * 40} for n in range(posts))
    system = loaded.engine.system
    sent = [Request(seats[n % 2], parse_command(system, c), "") for n, c in enumerate(commands)]
    assert {answer.status for answer in loaded.run(sent)} <= {200}


def form_of(page):
    form = page.text[page.text.rindex("<form", 0, page.text.index("&#34;do&#34;:&#34;undo")) :]
    found = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form.split("</form>")[0])
    return {name: html.unescape(value) for name, value in found}


def test_a_long_undo_is_summarised_and_is_confirmed_only_as_it_was_shown(server):
    game = server.new(PARANOIA)
    game.do("GM", "open_scene", name="Corridor")
    chatter(game, 1_200)
    with game.client("GM") as gm:
        page = gm.get("undo?row=2")
        assert len(page.content) < 50_000
        assert "These 1,200 later steps" in page.text and "Undo 1,201 steps" in page.text
        assert "600 are by GM, 600 by Ada." in page.text
        listed = [int(n) for n in re.findall(r"Line (\d+)\.", page.text)]
        assert listed == [*range(30), *range(1_190, 1_200)]

        game.do("Ada", "post", text="One more.")
        refused = gm.post("do", data=form_of(page), follow_redirects=True)
        assert "Play has moved on" in refused.text and game.view("GM")["scenes"]
        assert gm.post("do", data=form_of(gm.get("undo?row=2"))).status_code == 303
    assert not game.view("GM").get("scenes")


@pytest.mark.parametrize("posts", [0, 31, 40, 41])
def test_up_to_forty_later_steps_are_all_listed(server, posts):
    game = server.new(PARANOIA)
    game.do("GM", "open_scene", name="Corridor")
    chatter(game, posts)
    with game.client("GM") as gm:
        page = gm.get("undo?row=2").text
    assert len(re.findall(r"Line \d+\.", page)) == min(posts, 40)
    assert ('id="summary"' in page) == (posts > 40)


def test_the_end_of_a_long_practice_has_a_small_preview(server):
    game = server.new(PARANOIA, practice=True)
    game.do("GM", "open_scene", name="Corridor")
    chatter(game, 1_200)
    with game.client("GM") as gm:
        page = gm.get("practice")
    assert page.status_code == 200 and len(page.content) < 100_000
    assert "End the practice?" in page.text
