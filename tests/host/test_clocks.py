"""A wrong clock does no lasting harm."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import closing

import httpx
import pytest

from dustup.backup.verification import verify
from dustup.games.paranoia.rules.model.events import RoundClosed
from dustup.games.registry import GAMES
from dustup.host import clocks
from dustup.host.clocks import wall_clock
from dustup.store import Store
from tests.support.processes import Serving, client
from tests.support.stored import EDGE, HOUR, MINUTE, PARANOIA, Stored, eventually

DAY = 24 * HOUR
YEAR = 366 * DAY
WRONG = pytest.mark.parametrize("by", [DAY, -DAY, YEAR, -53 * YEAR])


@pytest.fixture
def store(tmp_path, empty_db):
    with closing(Store(str(shutil.copy(empty_db, tmp_path / "games.db")))) as store:
        yield store
        assert not [fault for each in verify(GAMES.systems, store) for fault in each.faults]


def left(game):
    """Until the next timer, as a page would work it out."""
    offset = game.view().clock.offset
    return min(game.live.engine.state.timers.rows.values()) + offset - game.live.runtime.clock()


def round_left(game):
    view = game.view("Ada")
    return view.scene.round.deadline + view.clock.offset - game.live.runtime.clock()


def forfeits(game):
    return sum(timer.startswith("deadline") for timer in game.timers_rung())


@WRONG
def test_a_command_under_a_wrong_date_puts_nobody_out_for_longer(store, by):
    game = Stored(store, EDGE)
    game.set_calendar(by)
    game.do("GM", "announce", text="Dinner")
    game.set_calendar(0)
    game.pop_bo()
    assert left(game) == 15 * MINUTE
    game = game.again(MINUTE)
    game.do("GM", "announce", text="Dessert")
    assert (left(game), game.told("Bo")[-1].time) == (14 * MINUTE, game.now)


@WRONG
def test_a_jump_changes_no_countdown_and_the_operator_is_told(store, by):
    game = Stored(store, EDGE)
    game.pop_bo()
    game.wait(5 * MINUTE)
    game.wrong_by = by
    game.do("GM", "announce", text="Before any heartbeat has seen it")
    game.wait(MINUTE)
    assert (left(game), game.live.runtime.clock()) == (9 * MINUTE, game.now + by)
    [warning] = game.live.runtime.warnings.current()
    assert f"jumped {'forward' if by > 0 else 'back'} by" in warning
    game.do("GM", "pause")
    game.set_calendar(0)
    game.wait(HOUR)
    game.do("GM", "resume")
    assert left(game) == 9 * MINUTE


def test_a_year_ahead_for_a_moment_spoils_no_round_and_no_later_outage(either_store):
    game, unopened = Stored(either_store, PARANOIA), Stored(either_store, PARANOIA)
    game.open_round()
    unopened.open_round()
    game.wait(HOUR)
    before = round_left(game)
    game.set_calendar(YEAR)
    game.wait(2000)
    game.set_calendar(0)
    assert round_left(game) == before - 2000
    unopened.now = game.now
    for restarted in (game.again(30 * HOUR), unopened.again(30 * HOUR)):
        assert (round_left(restarted), forfeits(restarted)) == (before - 2000, 0)


@pytest.mark.parametrize("same_machine", [True, False])
def test_two_servers_follow_a_jump_once(either_store, same_machine):
    one = Stored(either_store, EDGE)
    one.pop_bo()
    two = one.again()
    two.wrong_by = DAY if same_machine else 0
    one.set_calendar(DAY)
    two.do("GM", "announce", text="Before its own heartbeat")
    for server in (two, one, two, one):
        server.wait(0)
        assert left(server) == 15 * MINUTE
    assert sum(row.kind == "fixed" for row in one.rows()[1:]) == 1


@WRONG
@pytest.mark.parametrize("restart", [False, True])
def test_after_a_start_with_a_wrong_date_correcting_it_is_enough(store, by, restart):
    game = Stored(store, PARANOIA)
    game.open_round()
    game.wait(HOUR)
    before = round_left(game)
    game = game.again(HOUR, wrong_by=by)
    game.do("Ada", "post", text="What day is it?")
    assert round_left(game) == before
    game = game.again() if restart else game
    game.set_calendar(0)
    game.do("Ada", "post", text="Today")
    assert (round_left(game), game.told("Ada")[-1].time) == (before, game.now)


@pytest.mark.parametrize("by", [4 * MINUTE, HOUR, YEAR])
@pytest.mark.parametrize("restart", [False, True])
def test_correcting_a_start_that_was_too_late_gives_the_countdowns_back(store, by, restart):
    timed = {"title": "Dawn", "text": "It is light.", "to": ["Ada"], "after": "30m"}
    game = Stored(store, EDGE | {"handouts": [timed]})
    game.pop_bo()
    game.wait(2 * MINUTE)
    game = game.again(3 * MINUTE, wrong_by=by)
    assert game.status("Bo") == ("out" if by < HOUR else "active")
    game.do("GM", "set_status", character="Ada", status="out", minutes=20, reason="Late")
    game.wait(MINUTE)
    game = game.again() if restart else game
    game.set_calendar(0)
    for server in (game, game.again()):
        view = server.view()
        now = server.now - view.clock.offset
        assert view.characters["Bo"].back_at - now == 9 * MINUTE
        timers = server.live.engine.state.timers.rows.values()
        assert sorted((due - now) / MINUTE for due in timers) == [9, 19, 24]
    game.wait(9 * MINUTE)
    assert game.status("Bo") == "active"


def test_a_condition_gets_its_time_back_and_undo_still_takes_it_away(store):
    cards = [
        {"name": "Dart", "kind": "gear", "inflicts": "Drowsy"},
        {"name": "Drowsy", "kind": "condition", "ov": -1, "lasts": "10m"},
    ]
    cast = [{"name": "Ada", "ov": 1, "dv": 1, "cards": ["Dart"]}, {"name": "Bo", "ov": 1, "dv": 1}]
    game = Stored(store, EDGE | {"cards": cards, "characters": cast})
    game.do("GM", "play", by="Ada", card="Dart", target="Bo")
    assert left(game) == 10 * MINUTE
    game = game.again(MINUTE, wrong_by=DAY)
    assert not game.view().characters["Bo"].copies
    game.set_calendar(0)
    state = game.live.engine.state
    [copy] = state.characters[state.names["bo"]].hand
    assert left(game) == 9 * MINUTE and [copy.until] == list(state.timers.rows.values())
    game.do("GM", "undo")
    assert not game.view().characters["Bo"].copies and not game.live.engine.state.timers.rows


def test_whoever_has_played_on_since_a_late_start_stays_in(store):
    game = Stored(store, EDGE)
    game.pop_bo()
    game = game.again(MINUTE, wrong_by=DAY)
    game.do("GM", "attack", by="Bo", victim="Ada")
    game.set_calendar(0)
    assert game.view("Bo").fight and not game.live.engine.state.timers.rows


def test_a_jump_there_and_back_gives_no_real_downtime_back(store):
    game = Stored(store, EDGE)
    game.pop_bo()
    game = game.again(10 * MINUTE)
    game.set_calendar(8 * MINUTE)
    game.set_calendar(0)
    assert left(game) == 5 * MINUTE


def test_a_game_that_comes_dated_in_the_future_runs_on(store):
    game = Stored(store, EDGE)
    with store.lock(game.id) as tx:
        game.live.engine.record([], game.now + DAY, kind="fixed")
        tx.append(game.live.engine)
    game = game.again()
    game.pop_bo()
    assert (left(game), game.told("Bo")[-1].time) == (15 * MINUTE, game.now)


def test_sleep_is_downtime_and_no_jump(store):
    game = Stored(store, EDGE)
    game.pop_bo()
    game.now += 10 * MINUTE
    game.live.runtime.heartbeat()
    assert (left(game), game.live.runtime.warnings.current()) == (5 * MINUTE, [])


@pytest.mark.parametrize(
    ("platform", "clock"), [("linux", "CLOCK_BOOTTIME"), ("darwin", "CLOCK_MONOTONIC_RAW")]
)
def test_the_steady_clock_is_one_that_counts_sleep(platform, clock, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        patch.setattr(time, clock, 99, raising=False)
        patch.setattr(time, "clock_gettime_ns", lambda which: which * 10**6, raising=False)
        assert clocks.steady_clock() == 99


def dates(game):
    view = game.view("Ada")
    away = view.sheet.away
    return away and (away.start + view.clock.offset, away.until + view.clock.offset)


def waits_for_ada(game):
    game.do("GM", "open_round")
    return "Ada" in game.view("Bo").scene.round.waiting


@pytest.mark.parametrize("stop", ["pause", "downtime", "a year ahead", "a year behind"])
@pytest.mark.parametrize(("days", "away"), [(9, False), (11, True), (15, False)])
def test_away_dates_are_calendar_dates(store, stop, days, away):
    game = Stored(store, PARANOIA)
    game.do("GM", "open_scene", name="Briefing")
    game.do("Ada", "away", starts_in=10, days=4)
    booked = game.now + 10 * DAY, game.now + 14 * DAY
    if stop == "pause":
        game.do("GM", "pause")
        game.wait(days * DAY)
        game.do("GM", "resume")
    elif stop == "downtime":
        game = game.again(days * DAY)
    else:
        game.set_calendar(YEAR if "ahead" in stop else -YEAR)
        game.set_calendar(0)
        game.wait(days * DAY)
    assert dates(game) == (booked if days < 14 else None)
    assert waits_for_ada(game) != away


@pytest.mark.parametrize(("pause", "excused"), [(3, True), (8, False)])
def test_a_departure_in_a_pause_excuses_only_someone_who_is_still_away(store, pause, excused):
    game = Stored(store, PARANOIA)
    game.open_round()
    game.do("GM", "pause")
    game.wait(DAY)
    game.do("Ada", "away", starts_in=2, days=4)
    game.wait(pause * DAY)
    game.do("GM", "resume")
    assert ("Ada" not in game.view("Bo").scene.round.waiting) == excused


@pytest.mark.parametrize("opened", ["before", "meanwhile"])
@pytest.mark.parametrize("others", [(), ("Bo",), ("Bo", "Cy")])
@pytest.mark.parametrize("standing", [False, True])
def test_a_wrong_date_inside_an_absence_excuses_nobody(store, opened, others, standing):
    game = Stored(store, PARANOIA)
    game.do("GM", "open_scene", name="Briefing")
    game.do("Ada", "away", starts_in=10, days=4)
    if standing:
        game.do("Ada", "standing", text="I hide.")
    if opened == "before":
        game.do("GM", "open_round")
    game.set_calendar(11 * DAY)
    if opened == "meanwhile":
        game.do("GM", "open_round")
    before = round_left(game)
    for name in others:
        game.do(name, "declare", text="I wait.")
    game.set_calendar(0)
    assert "Ada" in game.view("Bo").scene.round.waiting and round_left(game) == before
    game.do("Ada", "declare", text="I am here.")
    assert "Ada" not in game.view("Bo").scene.round.waiting


def test_a_round_opened_under_a_wrong_date_forfeits_nobody_who_is_away(store):
    game = Stored(store, PARANOIA)
    game.do("Ada", "away", days=9)
    game.do("GM", "open_scene", name="Briefing")
    game.wait(HOUR)
    game.set_calendar(YEAR)
    assert waits_for_ada(game)
    game.set_calendar(0)
    game.wait(25 * HOUR)
    [closed] = [e for row in game.rows() for e in row.events if isinstance(e, RoundClosed)]
    assert set(closed.forfeited) == {game.seat(name).character for name in ("Bo", "Cy")}


@pytest.mark.parametrize(("ago", "served"), [(2, 2), (10, 3), (25, 5), (26, 6)])
@pytest.mark.parametrize("paused_now", [False, True])
def test_a_paper_result_counts_no_pause_as_time_served(store, ago, served, paused_now):
    game = Stored(store, EDGE)
    game.wait(HOUR)
    game.do("GM", "pause")
    game.wait(20 * MINUTE)
    game.do("GM", "resume")
    game.set_calendar(DAY)
    game.wait(3 * MINUTE)
    if paused_now:
        game.do("GM", "pause")
        game.wait(7 * MINUTE)
    slip = {"beater": "Ada", "victim": "Bo", "popped": ["Bo"]}
    game.do("GM", "paper_result", minutes_ago=ago + 7 * paused_now, **slip)
    if paused_now:
        game.do("GM", "resume")
    assert left(game) == (15 - served) * MINUTE


def test_the_real_server_under_faketime(tmp_path, monkeypatch):
    if not shutil.which("faketime"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("faketime is not installed")
    asked = ["faketime", "-m", "-f", "+0", "printenv", "LD_PRELOAD"]
    library, date = subprocess.check_output(asked, text=True).strip(), tmp_path / "date"
    with closing(Store(str(tmp_path / "games.db"))) as store:
        game = Stored(store, EDGE, wall_clock())
        game.pop_bo()
        began, gm, operator = time.monotonic(), game.seat("GM"), store.operator_token()
    date.write_text("+0")
    with monkeypatch.context() as patch:
        patch.setenv("LD_PRELOAD", library)
        patch.setenv("FAKETIME_TIMESTAMP_FILE", str(date))
        patch.setenv("FAKETIME_NO_CACHE", "1")
        patch.setenv("FAKETIME_DONT_FAKE_MONOTONIC", "1")
        server = Serving(tmp_path / "games.db")
    with closing(server), client(gm) as http:
        api = f"{server.url}/api/games/{game.id}"
        first = http.get(f"{api}/view").json()["clock"]["offset"]
        for days in (366, -1, 0):
            (tmp_path / "next").write_text(f"{days:+}d")
            (tmp_path / "next").replace(date)

            def has_followed(days=days):
                offset = http.get(f"{api}/view").json()["clock"]["offset"]
                return abs(offset - first - days * DAY) < 500

            eventually(has_followed)
            http.post(f"{api}/commands", json={"do": "announce", "text": "Now"}).raise_for_status()
            view = http.get(f"{api}/view").json()
            assert view["characters"]["Bo"]["status"] == "out"
            played = view["history"][-1]["time"] - view["clock"]["offset"]
            assert played == pytest.approx(1000 * (time.monotonic() - began), abs=30_000)
        page = httpx.get(f"{server.url}/operator/", cookies={"operator": operator}, trust_env=False)
        assert "clock jumped forward by 24 hours" in page.text
        assert "clock jumped back by 367 days" in server.errors
