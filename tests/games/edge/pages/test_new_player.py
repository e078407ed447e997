"""What an earlier player sent to the GMs is nothing to the new one."""

from tests.games.edge.pages.island import ISLAND
from tests.support.web import post


def test_an_earlier_players_message_waits_for_no_reply(server):
    game = server.new(ISLAND)
    game.do("Bo", "message", text="Can I betray Ada?")
    game.do("Cy", "message", text="Where is the bar?")
    asked = game.view("GM")["history"][-2]["row"]
    post(game, "GM", f"seats/{game.seat('Bo').id}/replace")
    bo, gm = game.view("Bo"), game.view("GM")
    assert (bo["unanswered"], bo["history"]) == (0, [])
    assert [each["by"] for each in gm["letters"]] == ["Cy"]
    assert "Bo has a new player" in str(gm["history"])
    game.do("GM", "undo", row=asked)
    game.do("Bo", "message", text="Hello")
    assert [each["by"] for each in game.view("GM")["letters"]] == ["Cy", "Bo"]
