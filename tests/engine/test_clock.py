import pytest

from dustup.core.refusal import Refusal
from tests.engine.tables import HOUR, MINUTE, edge, offered, paranoia_round, pop, send, status


def test_a_timer_fires_at_its_own_time_however_late_the_engine_looks():
    game = edge()
    pop(game, "Ada", "Bo")
    assert game.engine.deadline() == 15 * MINUTE
    game.wait(HOUR)
    timers = [row for row in game.rows if row.kind == "timer"]
    assert (timers[-1].at, timers[-1].wall) == (15 * MINUTE, 15 * MINUTE)
    assert game.engine.deadline() is None


def test_timers_fire_in_the_order_they_are_due():
    game = edge()
    pop(game, "Cy", "Dee")
    game.wait(MINUTE)
    pop(game, "Ada", "Bo")
    first, *_, last = game.wait(HOUR)
    assert "Dee" in first.entry.text
    assert "Bo" in last.entry.text


def test_a_due_timer_fires_before_a_command_is_decided():
    game = edge()
    pop(game, "Ada", "Bo")
    game.wall = 15 * MINUTE
    send(game, by="Bo", do="attack", victim="Dee")
    assert status(game, "Bo") == "fighting"


def test_a_timer_that_fired_before_a_refusal_is_kept():
    game = edge()
    pop(game, "Ada", "Bo")
    game.wall = 15 * MINUTE
    with pytest.raises(Refusal):
        send(game, by="Bo", do="pass")
    game.engine.rewind(game.engine.progress.head)
    assert status(game, "Bo") == "active"


def test_a_pause_stops_the_clock_and_not_the_commands():
    game = edge()
    pop(game, "Ada", "Bo")
    game.wait(10 * MINUTE)
    send(game, do="pause")
    game.wait(HOUR)
    pop(game, "Cy", "Dee")
    assert game.engine.deadline() is None
    assert game.view().clock.paused_at == 10 * MINUTE
    send(game, do="resume")
    assert game.engine.deadline() == HOUR + 15 * MINUTE
    game.wait(5 * MINUTE - 1)
    assert status(game, "Bo") == "out"
    game.wait(1)
    assert (status(game, "Bo"), status(game, "Dee")) == ("active", "out")
    game.wait(10 * MINUTE)
    assert status(game, "Dee") == "active"


def test_pause_and_resume_take_turns():
    game = edge()
    for now, not_now in [("pause", "resume"), ("resume", "pause")]:
        assert offered(game) & {now, not_now} == {now}
        with pytest.raises(Refusal):
            send(game, do=not_now)
        send(game, do=now)


def test_game_time_stays_put_when_the_time_of_day_jumps_back():
    game = edge()
    game.wait(HOUR)
    pop(game, "Ada", "Bo")
    game.wall = 0
    pop(game, "Cy", "Dee")
    assert [row.at for row in game.rows[1:]] == [HOUR] * 8


def test_downtime_never_forfeits_a_paranoia_player():
    game = paranoia_round()
    game.wait(HOUR)
    before = game.engine.deadline()
    game.engine.sleep(HOUR, 101 * HOUR)
    game.wait(100 * HOUR)
    assert game.engine.deadline() == before + 100 * HOUR
    send(game, by="Ada", do="declare", text="Still here.")
    game.wait(23 * HOUR + 1)
    with pytest.raises(Refusal):
        send(game, by="Bo", do="declare", text="Too late.")


def test_downtime_does_not_end_a_pause():
    game = paranoia_round()
    send(game, do="pause")
    game.engine.sleep(HOUR, 2 * HOUR)
    assert game.engine.progress.clock.paused


def test_edge_players_sit_out_the_downtime():
    game = edge()
    pop(game, "Ada", "Bo")
    game.engine.sleep(0, HOUR)
    game.wait(HOUR)
    assert status(game, "Bo") == "active"


def test_folding_the_log_again_gives_the_same_clock_and_state():
    game = edge()
    pop(game, "Ada", "Bo")
    for do in ["pause", "resume", "pause"]:
        game.wait(7 * MINUTE)
        send(game, do=do)
    live = game.engine.progress, game.engine.state.contents()
    game.engine.rewind(game.engine.progress.head)
    assert (game.engine.progress, game.engine.state.contents()) == live
