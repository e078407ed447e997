"""What the pages offer before a campaign's start, and once its secrets are open."""

from tests.games.paranoia.pages.party import scenario, thread_id
from tests.support.web import read


def test_a_waiting_game_says_how_to_come_by_a_first_scene(site):
    game = site.new(scenario())
    game.do("GM", "hold")
    panel = read(game, "GM", "scenes").partition('id="open-scene"')[2].partition("</section>")[0]
    assert "once you have started the game" in panel
    assert "Start the game</button>" in panel


def test_the_secrets_open_the_scenes_that_a_player_was_not_in(site):
    game = site.new(scenario())
    game.do("GM", "open_scene", name="Infirmary", characters=["Bo"])
    game.do("GM", "open_scene", name="Unused", characters=[])
    game.do("Bo", "post", text="Alone at last.")
    scene = thread_id(game, "Infirmary")
    game.do("GM", "end")
    assert "Infirmary" not in read(game, "Ada", thread=scene) + read(game, "Ada", "earlier")

    game.do("GM", "end", reveal=True)
    assert "Alone at last." in read(game, "Ada", thread=scene)
    assert "In Infirmary" in read(game, "Ada", "search", q="alone")
    assert "Unused" not in read(game, "Ada", "earlier")
    assert "taken back" not in read(game, "Ada", "archive/file", edition=game.seat("Ada").id)
    assert "every player can read any note" in read(game, "Ada", thread="notes")

    game.do("GM", "undo", reason="Too soon.")
    assert "Infirmary" not in read(game, "Ada", thread=scene) + read(game, "Ada", "earlier")
