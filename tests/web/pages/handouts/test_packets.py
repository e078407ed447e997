"""Writing and opening a packet, keeping a counter and linking mentions, through the pages."""

from tests.support.handouts import both_games, scenario
from tests.web.pages.handouts.test_pages import handouts, page, send


@both_games
def test_a_packet_is_written_in_the_editor_and_opened_in_the_library(site, system):
    game = site.new(scenario(system))
    boxes = {"open_when": "you see a crown", "shown_as": "You remember", "location": "Cellar"}
    boxes |= {"title": "Regicide", "face": "A throne."}
    send(game, "GM", {"do": "add_handout"}, to="Ada", text="[[Bo]] kneels.", **boxes)
    id_ = handouts(game)["Regicide"]["id"]
    assert all(words in page(game, "GM", f"handouts/edit?id={id_}") for words in boxes.values())
    for path in "library", f"library/{id_}":
        shut = page(game, "Ada", path)
        assert "you see a crown" in shut and "Open it" in shut
        assert not any(word in shut for word in ("kneels", "You remember", "Regicide", "Cellar"))
    page(game, "Bo", f"library/{id_}", 404)
    send(game, "Ada", {"do": "open", "handout": id_})
    read = page(game, "Ada", f"library/{id_}")
    assert "Bo kneels." in read and "You remember" in read and "Regicide" not in read


@both_games
def test_a_player_keeps_a_counter_and_a_dossier_flags_a_one_sided_mention(site, system):
    data = scenario(system)
    data["characters"][0]["secret"] = "You fear [[Bo]]."
    game = site.new(data)
    send(game, "GM", {"do": "edit_field", "field": "Money"}, changed_by="player")
    assert "Change Money" in page(game, "Ada", "me" if system == "edge" else "sheet")
    send(game, "Ada", {"do": "adjust", "field": "Money"}, by="-2")
    assert game.view("Ada")["you"]["fields"]["Money"] == 8
    dossier = page(game, "GM", f"character?name=Ada&id={game.seat('Ada').character}")
    assert "Bo’s own sheet never mentions Ada." in dossier
