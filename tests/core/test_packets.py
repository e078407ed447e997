"""Sealed packets, hidden titles, the GMs' own documents, and counters that are not money."""

import pytest

import dustup
from tests.support.handouts import Game, both_games, scenario

pytestmark = both_games

WHEN = "you see a purple headband"
KING = {"title": "The king", "to": ["Smugglers"], "open_when": WHEN, "text": "It is the king!"}


def with_handouts(system, *handouts):
    return Game(scenario(system) | {"handouts": list(handouts)})


def seen(game, name):
    return game.view(name), game.history(name), game.handouts(name)


def test_each_reader_opens_their_own_packet_and_the_gms_are_told(system):
    game = with_handouts(system, KING)
    [packet] = game.view("Ada")["sealed"]
    assert packet == {"id": game.handouts()[0]["id"], "open_when": WHEN}
    assert "king" not in str(seen(game, "Ada")).replace("thinking", "")
    assert str(game.refused("Cy", "open", handout=packet["id"])) == str(
        game.refused("Cy", "open", handout="nothing")
    )
    row = game.do("Ada", "open", handout=packet["id"])
    assert game.readers("The king") == ["Ada"] and game.view("Bo")["sealed"] == [packet]
    assert game.told(None, "Ada opened the sealed packet 'The king'") == 1
    assert game.refused("Ada", "open", handout=packet["id"]).code == "opened"
    game.gm("edit_handout", handout="The king", text="It is the old king!")
    assert [game.told(name, "has changed") for name in ("Ada", "Bo")] == [1, 0]
    game.gm("undo", row=row)
    assert game.view("Ada")["sealed"] == [packet] and game.titles("Ada") == []


def test_a_packet_stays_shut_before_its_time_and_in_a_practice(system):
    game = with_handouts(system, KING | {"after": "20m"}, KING | {"title": "The queen"})
    timed, ready = game.view("Ada")["sealed"]
    assert timed["not_before"] == "20 minutes"
    game.gm("practice")
    assert game.refused("Ada", "open", handout=ready["id"]).code == "not_now"
    game.gm("start")
    assert game.refused("Ada", "open", handout=timed["id"]).code == "not_now"
    game.wait("20m")
    assert game.titles("Ada") == []
    game.do("Ada", "open", handout=timed["id"])
    assert game.titles("Ada") == ["The king"]


def test_twins_that_differ_in_what_only_the_gm_knows_give_players_the_same_bytes(system):
    def played(word):
        sign = {"title": f"{word} clue", "shown_as": "A note", "on_scan": True, "location": word}
        memory = {"title": word, "shown_as": "You remember", "to": ["Ada"], "text": "Rain."}
        packet = KING | {"title": f"{word} returns", "text": word}
        game = with_handouts(system, sign, memory, packet, {"title": "Plot", "to": ["GMs"]})
        game.do("Ada", "read", code=game.code(f"{word} clue"))
        game.gm("edit_handout", handout=word, title=f"{word} again")
        game.gm("edit_handout", handout=f"{word} returns", text=f"{word}!")
        assert game.titles("Ada") == ["A note", "You remember"]
        return seen(game, "Ada"), seen(game, "Bo")

    assert played("Father") == played("Debtor")


def test_a_document_for_the_gms_is_never_a_players(system):
    game = with_handouts(system, {"title": "Plot", "to": ["Ada"], "text": "All of it."}, KING)
    game.gm("release", handout="Plot", to=["Bo"])
    game.gm("edit_handout", handout="Plot", to=["GMs"])
    assert "for the GMs" in str(game.refused(None, "release", handout="Plot", to=["Cy"]))
    assert "players too" in str(game.refused(None, "edit_handout", handout="Plot", to="GMs; Bo"))
    game.gm("end", reveal=True)
    assert game.readers("Plot") == [] and len(game.readers("The king")) == 4
    with pytest.raises(dustup.BadInput, match="players too"):
        with_handouts(system, {"title": "Plot", "to": ["GMs", "Ada"]})


@pytest.mark.parametrize("how", ["add", "edit"])
def test_a_handout_whose_time_has_passed_waits_to_be_released(system, how):
    game = with_handouts(system)
    game.wait("1h")
    game.gm("add_handout", title="Late", to=["Ada"], after="30m" if how == "add" else "2h")
    if how == "edit":
        game.gm("edit_handout", handout="Late", after="30m")
    game.gm("edit_handout", handout="Late", text="Mended.")
    game.wait("3h")
    assert game.readers("Late") == [] and game.told(None, "has passed already") == 1
    game.gm("release", handout="Late")
    assert game.readers("Late") == ["Ada"]


def test_a_counter_is_changed_only_in_the_way_that_its_field_says(system):
    game = Game(system)
    assert "Only a GM" in str(game.refused("Ada", "adjust", field="Money", by=1))
    game.gm("edit_field", field="Money", changed_by="player")
    game.do("Ada", "adjust", field="Money", by=-3)
    assert game.money() == [7, 10, 10, 0] and game.told(None, "Ada lowered Money by 3") == 1
    assert game.refused("Ada", "adjust", field="Money", by=-8).code == "not_enough"
    assert "own" in str(game.refused("Ada", "adjust", field="Money", by=1, character="Bo"))
    assert game.refused("Ada", "adjust", field="Suspicion", by=1).code == "unknown_name"
    for way, offered in ("player", {"adjust"}), ("gm", set()):
        game.gm("edit_field", field="Money", changed_by=way)
        assert {each["do"] for each in game.view("Ada")["actions"]} & {"adjust", "pay"} == offered
        refusal = game.refused("Ada", "pay", field="Money", amount=1, to=game.met("Bo"))
        assert refusal.code == "not_payable"
