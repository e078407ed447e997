"""Retries, failed commits and time, on both stores."""

from contextlib import contextmanager

import pytest
import sqlalchemy as sa

from dustup.host import answers, seats
from tests.support.stored import EDGE, HOUR, MINUTE, PARANOIA, Stored, everything, heartbeat


@pytest.fixture
def edge(either_store):
    return Stored(either_store, EDGE)


@pytest.fixture
def paranoia(either_store):
    game = Stored(either_store, PARANOIA)
    game.open_round()
    return game


def test_a_retry_acts_once_even_after_a_restart(edge):
    request = edge.request("GM", "announce", "key", text="Dinner")
    assert edge.live.run([request, request]) == [answers.DONE] * 2
    assert edge.again().live.run([request]) == [answers.DONE]
    assert edge.announced() == ["Dinner"]


def test_a_refused_command_stays_refused_when_it_would_now_be_accepted(edge):
    first = edge.send("Bo", "pass", "key")
    assert first.status == 409
    edge.do("GM", "attack", by="Ada", victim="Bo")
    assert edge.again().send("Bo", "pass", "key") == first
    edge.do("Bo", "pass", "another key")


def test_a_key_belongs_to_one_seat_and_one_command(edge):
    edge.do("GM", "attack", "key", by="Ada", victim="Bo")
    assert edge.send("GM", "announce", "key", text="Dinner") == answers.KEY_REUSED
    edge.do("Bo", "pass", "key")
    assert len(edge.rows()) == 3


def test_a_retry_does_not_bring_back_what_was_undone(edge):
    edge.do("GM", "attack", "key", by="Ada", victim="Bo")
    edge.do("GM", "undo", reason="Not yet")
    edge.do("GM", "attack", "key", by="Ada", victim="Bo")
    assert edge.status("Bo") == "active"


def test_a_revoked_seat_gets_nothing_from_a_retry(edge, either_store):
    edge.do("GM", "announce", "key", text="Dinner")
    with either_store.lock(edge.id) as tx:
        seats.revoke(tx, edge.seat("GM"))
    assert edge.send("GM", "announce", "key", text="Dinner") == answers.NO_SEAT


@contextmanager
def failing_commit(store, *, lands):
    """The commit reports an error, having reached the disk or not."""

    def commit(connection):
        if lands:
            connection.connection.driver_connection.commit()
        else:
            connection.connection.driver_connection.rollback()
        raise sa.exc.OperationalError("COMMIT", None, OSError("the line went dead"))

    sa.event.listen(store.database.engine, "commit", commit)
    yield
    sa.event.remove(store.database.engine, "commit", commit)


@pytest.mark.parametrize("lands", [False, True], ids=["failed", "doubtful"])
def test_after_a_bad_commit_memory_follows_the_disk(edge, either_store, lands):
    watch = edge.watch("Bo")
    shown = watch.latest
    with failing_commit(either_store, lands=lands):
        assert edge.send("GM", "attack", "key", by="Ada", victim="Bo").status == 503
    assert (edge.changed_watches(), watch.latest) == ([], shown)
    assert edge.live.view(edge.seat("Bo").id) == shown
    assert edge.status("Bo") == ("fighting" if lands else "active")
    edge.do("GM", "attack", "key", by="Ada", victim="Bo")
    assert len(edge.rows()) == 2
    assert edge.changed_watches() == [watch]
    assert watch.latest == edge.again().view("Bo")


def test_a_full_disk_refuses_commands_until_there_is_room(server):
    game = server.new(EDGE)
    engine, most = server.store.database.engine, 1

    @sa.event.listens_for(engine, "begin")
    def limit(connection):  # never below the present size
        connection.connection.execute(f"PRAGMA max_page_count={most}")

    def announce(n):
        return game.send("GM", {"do": "announce", "text": f"{n} " + "x" * 900}, f"key {n}")

    n = next(n for n in range(50) if announce(n).status_code != 200)
    assert announce(n).status_code == 503
    assert sum(entry.get("kind") == "announcement" for entry in game.view("Bo")["history"]) == n
    most = 10**6
    assert announce(n).status_code == 200
    assert len(Stored(server.store, game.id).announced()) == n + 1


def test_a_crash_in_the_rules_spoils_only_its_own_command(edge, monkeypatch):
    def tell(*_):
        raise ZeroDivisionError

    batch = [
        edge.request("GM", "announce", text="Before"),
        edge.request("GM", "attack", by="Ada", victim="Bo"),
        edge.request("GM", "announce", text="After"),
    ]
    with monkeypatch.context() as patch:
        patch.setattr(edge.system, "history", tell)
        assert [answer.status for answer in edge.live.run(batch)] == [200, 500, 200]
    assert (edge.announced(), edge.status("Bo")) == (["Before", "After"], "active")


def test_edge_players_sit_downtime_out(edge):
    edge.pop_bo()
    assert edge.again(down_for=15 * MINUTE - 1).status("Bo") == "out"
    assert edge.again(down_for=15 * MINUTE).status("Bo") == "active"


def deadlines_rung(game):
    return sum(timer.startswith("deadline") for timer in game.timers_rung())


@pytest.mark.parametrize("down_for", [HOUR, 100 * HOUR])
def test_downtime_pauses_paranoia(paranoia, down_for):
    paranoia.wait(10 * HOUR)
    offset = paranoia.view("Ada").clock.offset
    paranoia = paranoia.again(down_for)
    assert paranoia.view("Ada").clock.offset == offset + down_for  # the countdown is right at once
    paranoia.wait(14 * HOUR)
    assert deadlines_rung(paranoia) == 0
    paranoia.wait(1)
    assert deadlines_rung(paranoia) == 1


def test_a_closed_laptop_is_downtime_too(paranoia):
    paranoia.now += 100 * HOUR
    paranoia.do("Ada", "declare", text="I am back.")
    assert deadlines_rung(paranoia) == 0


def test_downtime_counts_for_a_game_that_nobody_opened_in_between(paranoia, either_store):
    for days in (2, 4):
        heartbeat(either_store, paranoia.now + days * 24 * HOUR, grace=5_000)
    paranoia = paranoia.again(6 * 24 * HOUR)
    paranoia.wait(24 * HOUR)
    assert deadlines_rung(paranoia) == 0
    paranoia.wait(1)
    assert deadlines_rung(paranoia) == 1


def test_a_deadline_fires_once_among_several_processes(edge, either_store):
    edge.pop_bo()
    other = edge.again()
    edge.wait(15 * MINUTE)
    before = everything(either_store, "uptime")
    other.wait(15 * MINUTE)
    assert everything(either_store, "uptime") == before
    assert (other.status("Bo"), len(other.timers_rung())) == ("active", 1)
