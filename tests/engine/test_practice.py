import pytest
from msgspec.structs import replace

from dustup.core.refusal import Refusal
from dustup.engine import fresh_start
from tests.engine.tables import cards, edge, offered, paranoia_round, pop, send, status


def test_starting_takes_back_the_practice_and_its_timers_but_nothing_before_it():
    game = edge()
    send(game, by="Bo", do="give", card="Wallet", to="Dee")
    before = game.engine.state.contents()
    send(game, do="practice")
    pop(game, "Ada", "Dee")
    assert game.view(game.player("Ada")).practice
    send(game, do="start")
    assert game.engine.state.contents() == before
    assert game.engine.deadline() is None
    assert not game.view().practice


def test_a_character_added_in_practice_stays_with_the_same_printed_codes():
    game = edge()
    send(game, do="practice")
    pop(game, "Ada", "Bo")
    send(game, do="add_character", name="Eli", ov=1, dv=1, cards=["Wallet"])
    eli = game.view().characters["Eli"]
    pop(game, "Cy", "Eli")
    send(game, do="start")
    assert game.view().characters["Eli"] == eli
    assert (status(game, "Bo"), cards(game, "Cy")) == ("active", [])


def test_a_character_added_and_undone_in_practice_does_not_come_back():
    game = edge()
    send(game, do="practice")
    send(game, do="add_character", name="Eli", ov=1, dv=1)
    send(game, do="undo", reason="Not coming")
    send(game, do="start")
    assert "Eli" not in game.view().characters


def test_folding_the_log_again_gives_the_started_game():
    game = edge()
    send(game, do="practice")
    send(game, do="add_character", name="Eli", ov=1, dv=1)
    pop(game, "Ada", "Eli")
    send(game, do="start")
    live = game.engine.progress, game.engine.state.contents()
    game.engine.rewind(game.engine.progress.head)
    assert (game.engine.progress, game.engine.state.contents()) == live


def test_practice_and_start_take_turns():
    game = edge()
    for now, not_now in [("practice", "start"), ("start", "practice")]:
        assert offered(game) & {now, not_now} == {now}
        with pytest.raises(Refusal):
            send(game, do=not_now)
        send(game, do=now)


def test_the_gms_card_moves_and_uses_are_kept():
    game = edge()
    wallet = {"number": game.view().characters["Bo"].copies[0].number, "reason": "Plot."}
    send(game, do="practice")
    pop(game, "Ada", "Bo")
    send(game, do="edit_card", card="Wallet", field="uses", value=3, reason="Plot.")
    send(game, do="move_card", to="Dee", expect="Ada", **wallet)
    send(game, do="set_uses", left=2, **wallet)
    send(game, do="start")
    (copy,) = game.view().characters["Dee"].copies
    assert (copy.number, copy.uses_left, cards(game, "Bo")) == (wallet["number"], 2, [])


def test_weapons_issued_in_a_practice_are_kept():
    game = paranoia_round()
    send(game, do="practice")
    send(game, do="add_weapon", name="Drill", damage="W3K")
    send(game, do="equip", character="Ada", weapon="Drill")
    send(game, do="start")
    assert game.view().dossiers["Ada"].values["weapons"] == "Drill"


def with_an_edit_stored_as_expected():
    game = paranoia_round()
    send(game, do="practice")
    row = send(game, do="edit", character="Ada", field="secret", value="A spy.")
    stored = game.rows[row - 1]
    game.rows[row - 1] = replace(stored, command=stored.command | {"expected": "From play."})
    return game, row


def test_a_stored_edit_that_holds_expected_outlasts_a_practice():
    game, _ = with_an_edit_stored_as_expected()
    send(game, do="start")
    assert game.view().dossiers["Ada"].values["secret"] == "A spy."


def test_a_stored_edit_that_holds_expected_is_kept_in_a_second_run():
    game, row = with_an_edit_stored_as_expected()
    run = fresh_start.second_run(game.engine)
    assert (list(run.kept), run.lost) == ([row], {})
    assert run.scenario.characters[0].secret == "A spy."
