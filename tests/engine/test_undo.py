import pytest

import dustup
from dustup.core.refusal import Forbidden, Refusal
from dustup.engine.undo import taken_back
from tests.engine.tables import (
    HOUR,
    MINUTE,
    cards,
    edge,
    offered,
    paranoia_round,
    pop,
    send,
    status,
)


def test_undo_takes_back_one_command_at_a_time_and_then_has_nothing():
    game = edge()
    start = game.engine.state.contents()
    pop(game, "Ada", "Bo")
    for left in ["popped", "fighting", "fighting", "active"]:
        send(game, do="undo", reason="A slip")
        assert status(game, "Bo") == left
    assert game.engine.state.contents() == start
    assert "undo" not in offered(game)
    with pytest.raises(Refusal) as refused:
        send(game, do="undo", reason="Once more")
    assert refused.value.code == "nothing_to_undo"


def test_undo_passes_over_a_pause_and_leaves_it_standing():
    game = edge()
    send(game, by="Bo", do="give", card="Wallet", to="Ada")
    send(game, do="pause")
    send(game, do="undo", reason="A slip")
    assert cards(game, "Bo") == ["Wallet"]
    assert game.engine.progress.clock.paused


def test_undo_takes_a_timer_along_and_never_turns_the_clock_back():
    game = edge()
    pop(game, "Ada", "Bo")
    game.wait(HOUR)
    send(game, do="undo", reason="Not at the Klinik yet")
    assert status(game, "Bo") == "popped"
    send(game, do="finalize", character="Bo")
    assert game.engine.deadline() == HOUR + 15 * MINUTE


def test_an_earlier_undo_takes_what_rests_on_it_and_leaves_other_fights_alone():
    game = edge()
    ours = [send(game, by="Ada", do="attack", victim="Bo")]
    send(game, by="Cy", do="attack", victim="Dee")
    ours.append(send(game, by="Bo", do="pass"))
    send(game, by="Dee", do="pass")
    ours += [send(game, by="Ada", do="pass"), send(game, do="finalize", character="Bo")]
    assert [row.seq for row in taken_back(game.engine.log, ours[0])] == ours
    send(game, do="undo", reason="Wrong victim", row=ours[0], expect=ours)
    assert (status(game, "Bo"), cards(game, "Bo"), cards(game, "Ada")) == ("active", ["Wallet"], [])
    send(game, by="Cy", do="pass")
    assert status(game, "Dee") == "popped"


def test_dependence_follows_a_card_from_hand_to_hand():
    game = edge()
    first = pop(game, "Ada", "Bo")[0]
    send(game, by="Ada", do="give", card="Wallet", to="Dee")
    pop(game, "Cy", "Dee")
    send(game, do="undo", reason="Wrong victim", row=first)
    assert (cards(game, "Bo"), cards(game, "Cy")) == (["Wallet"], [])
    assert status(game, "Dee") == "active"


def test_an_undo_is_refused_if_play_has_added_to_what_it_showed():
    game = edge()
    attack = send(game, by="Ada", do="attack", victim="Bo")
    send(game, by="Bo", do="pass")
    rows = list(game.rows)
    with pytest.raises(Refusal) as refused:
        send(game, do="undo", reason="Wrong victim", row=attack, expect=[attack])
    assert refused.value.code == "stale"
    assert game.rows == rows


@pytest.mark.parametrize("row", [1, 2, 3, 99])
def test_the_opening_an_undo_and_an_undone_row_cannot_be_undone(row):
    game = edge()
    send(game, by="Ada", do="attack", victim="Bo")
    send(game, do="undo", reason="A slip")
    with pytest.raises(Refusal, match=f"no command in row {row}"):
        send(game, do="undo", reason="Again", row=row)


def test_history_keeps_what_was_undone_and_the_reason_stays_with_the_gms():
    game = edge()
    send(game, by="Ada", do="attack", victim="Bo")
    outsider = game.view(game.player("Cy"))
    send(game, do="undo", reason="Bo is the mole", keep_words=True)
    *before, notice = game.history(game.player("Ada"))
    assert before[-1].undone
    assert notice.kind == "undo"
    assert "mole" not in repr(game.view(game.player("Ada")))
    assert "mole" in game.history()[-1].text
    assert game.view(game.player("Cy")) == outsider


def test_a_player_cannot_undo():
    game = edge()
    send(game, by="Ada", do="attack", victim="Bo")
    with pytest.raises(Forbidden):
        game.apply({"do": "undo", "reason": "I am losing"}, game.player("Bo"))


def test_the_notice_of_an_undo_does_not_tell_who_else_got_it():
    def seen(immune):
        cards = [{"name": "Dart", "kind": "whammy", "text": "Ouch."}]
        cast = [{"name": "Ada", "cards": ["Dart"]}, {"name": "Bo", "immune": immune}]
        characters = [each | {"ov": 1, "dv": 1} for each in cast]
        game = dustup.Game(
            dustup.load({"system": "edge", "cards": cards, "characters": characters}), seed=0
        )
        game.apply({"as": "Ada", "do": "play", "card": "Dart", "target": "Bo"})
        game.apply({"do": "undo", "reason": "A slip"})
        return game.view("Ada")

    assert seen([]) == seen(["Dart"])


def test_a_count_and_a_last_step_stand_for_the_list_of_what_an_undo_showed():
    game = edge()
    attack = send(game, by="Ada", do="attack", victim="Bo")
    passed = send(game, by="Bo", do="pass")
    seen = {"row": attack, "expect_count": 2, "expect_last": passed}
    send(game, do="undo")
    again = send(game, by="Bo", do="pass")  # as many steps as were shown, but not the same
    for stale in (seen, seen | {"expect_count": 3, "expect_last": again}):
        with pytest.raises(Refusal) as refused:
            send(game, do="undo", **stale)
        assert refused.value.code == "stale"
    send(game, do="undo", **seen | {"expect_last": again})
    assert game.rows[-1].voids == (attack, again)


@pytest.mark.parametrize("with_aside", [0, 1])
def test_an_aside_changes_no_id_of_a_bystanders_undo_lines_in_one_millisecond(with_aside):
    def seen_by_bo(asides):
        game = paranoia_round()
        posts = [
            send(game, do="post", text=f"Post {n}.", ooc=True, asides=asides * (n == with_aside))
            for n in range(2)
        ]
        for row in posts:
            send(game, do="undo", row=row)
        return game.history(game.player("Bo"))

    plain = seen_by_bo([])
    assert seen_by_bo([{"to": "Ada", "text": "Psst."}]) == plain
    assert len({told.id for told in plain}) == len(plain)


def test_the_latest_step_is_never_one_from_before_the_start():
    game = edge()
    send(game, do="hold")
    send(game, do="deal", card="Wallet", to="Ada")
    dealt = game.engine.progress.head
    send(game, do="start")
    with pytest.raises(Refusal, match="since the start"):
        send(game, do="undo")
    send(game, do="undo", row=dealt)
    assert dealt in game.engine.log.undone


def test_undoing_an_edit_of_the_gms_notes_keeps_that_players_message():
    game = edge()
    send(game, do="edit", character="Ada", field="gm_notes", value="Shifty.", reason="A note")
    edited = game.engine.progress.head
    game.apply({"do": "message", "text": "Where is the bar?"}, game.player("Ada"))
    send(game, do="undo", row=edited)
    assert game.engine.log.undone == {edited}
