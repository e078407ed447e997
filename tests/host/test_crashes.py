"""The real server, killed under load. DUSTUP_KILLS=100 runs the long version."""

import json
import os
import random
import time
from contextlib import ExitStack, closing

import httpx
import pytest

from dustup.engine.history import place_of
from dustup.games.registry import GAMES
from dustup.host.clocks import wall_clock
from dustup.host.loading import read_game
from dustup.store import Store, schema
from tests.support.command_line import dustup
from tests.support.postgres import PASSWORD
from tests.support.processes import Crowd, Serving, client, views
from tests.support.stored import EDGE, Stored, eventually, tamper

KILLS = int(os.environ.get("DUSTUP_KILLS", "3"))


@pytest.fixture
def closed_later():
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))


def finish(crowd, db):
    crowd.play_on(30)
    crowd.stop()
    print(f"\n{crowd.count} commands, {crowd.retries} retries, {len(crowd.shown)} entries shown")
    assert crowd.retries and crowd.shown
    assert crowd.audit() == []
    assert dustup("verify", "--db", db).exit_code == 0
    assert [server.errors for server in crowd.servers if "Traceback" in server.errors] == []


@pytest.mark.timeout(600 + 20 * KILLS)
def test_sigkill_under_load_loses_and_doubles_nothing(tmp_path, closed_later):
    db, rng = tmp_path / "games.db", random.Random(1)
    server, store = closed_later(Serving(db)), closed_later(Store(str(db)))
    crowd = Crowd(store, [server])
    store.close()  # so that each new server has to recover the file alone
    for _ in range(KILLS):
        crowd.play_on(rng.randint(20, 120))
        time.sleep(rng.random() / 50)
        server.kill()
        server.start()
    finish(crowd, db)

    # The audit can fail: plant a vanished entry, a doubled command and a lost one.
    game, entry, text = max(crowd.shown)
    items = read_game(GAMES.systems, store, game).history.items
    places = [place_of(item) for item in items if item.id == entry]
    history = schema.history
    tamper(store, history.delete().filter_by(game=game).where(history.c.place.in_(places)))
    assert crowd.audit() == [f"shown, then gone: {text}"]
    sent = max(crowd.acknowledged.values(), key=len)
    last = sent.pop()
    assert len(crowd.audit()) == 2
    sent += [last, last]
    assert len(crowd.audit()) == 2


def test_two_servers_outlive_a_kill_and_a_database_crash(postgres, closed_later):
    db = postgres.new_database()
    one, two = closed_later(Serving(db)), closed_later(Serving(db))
    crowd = Crowd(closed_later(Store(db)), [one, two])

    def health(server):
        return httpx.get(f"{server.url}/healthz", trust_env=False, timeout=60).status_code

    crowd.play_on(100)
    one.kill()
    crowd.play_on(100)
    one.start()
    crowd.play_on(100)
    postgres.crash()
    try:
        eventually(lambda: health(one) == health(two) == 503)
    finally:
        postgres.start()
    eventually(lambda: health(one) == health(two) == 200)
    listening = f"query LIKE 'LISTEN%' AND datname = '{db.rpartition('/')[2]}'"
    eventually(lambda: len(postgres.sql(f"SELECT 1 FROM pg_stat_activity WHERE {listening}")) == 2)
    crowd.play_on(100)
    finish(crowd, db)
    assert "not answering" in two.errors
    assert PASSWORD not in one.errors + two.errors


def test_ctrl_c_ends_open_streams_and_the_server(either_db, either_store, closed_later):
    game, server = Stored(either_store, EDGE, wall_clock()), closed_later(Serving(either_db))
    streams = [views(server.url, game.seat(name)) for name in ("Ada", "Bo", "GM")]
    assert [next(stream)["system"] for stream in streams] == ["edge"] * 3
    began = time.monotonic()
    assert server.interrupt() == 0
    print(f"\nstopped in {time.monotonic() - began:.2f} s")
    # Streams that had held it up would have been cut off, with an error on both sides.
    assert [list(stream) for stream in streams] == [[]] * 3
    assert server.errors == ""


def test_other_commands_are_safe_beside_a_running_server(tmp_path, closed_later):
    db, stick, scenario = tmp_path / "games.db", tmp_path / "stick", tmp_path / "edge.json"
    stick.mkdir()
    scenario.write_text(json.dumps(EDGE))
    server = closed_later(Serving(db, "--backups", stick))
    crowd = Crowd(closed_later(Store(str(db))), [server])
    crowd.play_on(20)
    made = json.loads(dustup("new", scenario, "--db", db, "--json").stdout)
    with client(crowd.store.seat(token=made["gm"])) as http:
        assert http.get(f"{server.url}/api/games/{made['game']}/view").status_code == 200
    busy = next(iter(crowd.acknowledged)).game
    assert dustup("backup", "--db", db, "-o", tmp_path / "all").exit_code == 0
    assert dustup("backup", "--db", db, "-o", tmp_path / "one", "--game", busy).exit_code == 0
    assert dustup("verify", "--db", db).exit_code == 0
    crowd.play_on(20)
    crowd.stop()
    assert (crowd.audit(), crowd.retries) == ([], 0)
    copy = eventually(lambda: next(stick.glob("dustup-*.db"), None))
    assert dustup("verify", "--db", copy).exit_code == 0
