"""The rules in brief are those of this game."""

from tests.games.edge.pages.island import ISLAND


def test_how_to_play_follows_the_house_rules(server):
    game = server.new(ISLAND | {"house_rules": {"tie": "nobody", "minutes_out": 5}})
    ada = game.client("Ada")
    assert "how-to-play" in ada.get("").text
    page = ada.get("how-to-play").text
    assert "A tie pops nobody." in page
    assert "out for 5 minutes" in page
