"""A failing timer or a full disk stops neither reading, nor a GM's pause and undo."""

from contextlib import suppress

import sqlalchemy as sa

from dustup.host import answers, reserve
from dustup.store import StoreDown
from dustup.store.transaction import Transaction
from tests.support.stored import EDGE, MINUTE, PARANOIA, Stored, eventually, full_disk


def test_a_failing_timer_is_passed_over_and_reported(either_store, monkeypatch):
    cast = [*EDGE["characters"], {"name": "Cy", "ov": 1, "dv": 1}]
    game = Stored(either_store, EDGE | {"characters": cast})
    game.pop_bo()
    [broken], fire = game.live.engine.state.timers.rows, game.system.fire
    monkeypatch.setattr(
        game.system, "fire", lambda s, t, now: 1 / (t != broken) and fire(s, t, now)
    )
    game.wait(15 * MINUTE)
    assert (game.status("Bo"), game.live.next_due()) == ("out", None)
    assert "dustup failed" in game.live.runtime.warnings.current()[0]
    game.do("GM", "pause")
    game.do("GM", "resume")
    game.do("GM", "attack", by="Ada", victim="Cy")
    game.do("Cy", "pass")
    game.do("Ada", "pass")
    game.do("GM", "finalize", character="Cy")
    game.wait(15 * MINUTE)
    assert game.status("Cy") == "active"
    assert [len(game.texts(seat, search="dustup failed")) for seat in ("GM", "Bo")] == [1, 0]
    game.do("GM", "undo", reason="It is stuck", row=2)
    assert (game.status("Bo"), game.live.runtime.warnings.current()) == ("active", [])


def test_the_gms_hear_of_a_failed_timer_though_its_first_commit_failed(either_store, monkeypatch):
    game = Stored(either_store, EDGE)
    game.pop_bo()
    monkeypatch.setattr(game.system, "fire", lambda *_: 1 / 0)
    with full_disk(either_store, "INSERT INTO log"):
        game.wait(15 * MINUTE)
    game.wait(MINUTE)
    assert len(game.texts("GM", search="dustup failed")) == 1


def test_a_database_error_while_catching_up_can_be_retried(either_store, monkeypatch):
    def items(*_):
        raise sa.exc.OperationalError("SELECT", None, OSError("the line went dead"))

    game = Stored(either_store, EDGE)
    game.again().pop_bo()
    with monkeypatch.context() as patch:
        patch.setattr(Transaction, "items", items)
        assert game.send("GM", "undo", "key", reason="No") == answers.UNSAVED
    game.do("GM", "undo", "key", reason="No")
    assert game.status("Bo") == "popped"


def fill_the_disk(server):
    """From now on, the database can grow only by what the reserve gives up."""
    spare, database = server.host.runtime.reserve, server.store.database
    spare.fill()
    with database.read() as connection:
        pages = connection.exec_driver_sql("PRAGMA page_count").scalar()

    @sa.event.listens_for(database.engine, "begin")
    def limit(connection):
        freed = (reserve.SIZE - spare.path.stat().st_size) // 2048
        connection.connection.execute(f"PRAGMA max_page_count={pages + freed}")

    def top_up(size):
        with suppress(StoreDown):
            for n in range(10_000):
                server.store.note(f"filler {size} {spare.path.stat().st_size} {n}", "x" * size)

    return lambda: [top_up(size) for size in (50_000, 2_000)]


def test_on_a_full_disk_the_gm_can_pause_and_undo(server):
    game = server.new(PARANOIA)
    game.do("GM", "announce", text="Dinner")
    top_up = fill_the_disk(server)
    for _ in range(3):
        top_up()
        assert game.send("Ada", {"do": "post", "ooc": True, "text": "x" * 5000}).status_code == 503
        assert server.host.runtime.reserve.path.stat().st_size > reserve.SIZE / 2
    assert "disk is full" in server.host.runtime.warnings.current()[0]
    game.do("GM", "undo", reason="x" * 900)
    top_up()
    game.do("GM", "pause")
    assert server.host.runtime.reserve.path.stat().st_size < reserve.SIZE
    assert game.view("Ada")["clock"]["paused_at"] is not None


def test_on_a_full_disk_people_can_read_even_with_a_timer_due(server):
    game = server.new(PARANOIA)
    game.do("GM", "open_scene", name="Briefing")
    game.do("GM", "open_round")
    game.do("Bo", "post", text="The Computer is my friend")
    head = server.store.games()[0].head
    with full_disk(server.store):
        server.wait(25 * 3600)
        with game.client("Ada") as ada:
            assert "The Computer is my friend" in ada.get("", follow_redirects=True).text
        assert server.http.get("/healthz").status_code == 200
        assert "disk is full" in server.host.runtime.warnings.current()[0]
    server.wait(5)
    eventually(lambda: server.store.games()[0].head > head)
    eventually(lambda: not server.host.runtime.warnings.current())
