"""Which open pages a change concerns."""

from contextlib import ExitStack
from itertools import islice

import pytest

from dustup.store import Store
from tests.support.stored import MINUTE, Stored

NAMES = [f"Guest {n}" for n in range(10, 20)]


@pytest.fixture
def crowd(tmp_path):
    cast = [{"name": name, "ov": 2, "dv": 1} for name in NAMES]
    handouts = [
        {"title": "Packet", "to": [NAMES[0]], "after": "1m"},
        {"title": "Sign", "to": [NAMES[1]], "on_scan": True},
    ]
    fields = [{"name": "Money", "seen_by": "player", "counter": True}]
    store = Store(str(tmp_path / "games.db"))
    written = {"system": "edge", "characters": cast, "handouts": handouts, "fields": fields}
    game = Stored(store, written)
    game.open = {name: game.watch(name) for name in NAMES}
    yield game
    store.close()


def changed(game):
    names = sorted(watch.seat.name for watch in game.changed_watches())
    for watch in game.open.values():
        assert watch.latest == game.live.view(watch.seat.id)
    return names


def test_a_command_reaches_just_those_whom_it_concerns(crowd):
    crowd.do("GM", "announce", text="The bar is closing.")
    assert changed(crowd) == NAMES
    crowd.do("GM", "attack", by=NAMES[2], victim=NAMES[3])
    assert changed(crowd) == NAMES[2:4]
    crowd.do("GM", "adjust", character="everyone", field="Money", by=5)
    assert changed(crowd) == NAMES


def test_a_handout_makes_only_its_readers_views_again(crowd, monkeypatch):
    made, view = [], crowd.live.engine.view
    monkeypatch.setattr(crowd.live.engine, "view", lambda *to: made.append(to[0]) or view(*to))
    crowd.wait(MINUTE)
    crowd.do("GM", "release", handout="Sign")
    crowd.changed_watches()
    assert set(made) == {crowd.open[name].seat.viewer for name in NAMES[:2]}
    titles = [crowd.open[name].latest.handouts for name in NAMES[:3]]
    assert titles == [("Packet",), ("Sign",), ()]


def test_a_tap_does_not_wait_for_an_announcement_to_reach_the_room(crowd):
    crowd.do("GM", "announce", text="The bar is closing.")
    crowd.do("GM", "attack", by=NAMES[8], victim=NAMES[9])
    first = crowd.live.watches.update(crowd.live.engine, most=2)
    assert {watch.seat.name for watch in first[:2]} == set(NAMES[8:]) and len(first) <= 4
    assert len(first) + len(changed(crowd)) == len(NAMES)


def test_a_view_that_comes_out_the_same_is_not_sent_again(crowd):
    crowd.live.watches.touch_all()
    assert changed(crowd) == []


def test_a_server_brings_an_announcement_to_every_stream_unasked(server):
    cast = [{"name": name, "ov": 2, "dv": 1} for name in NAMES]
    game = server.new({"system": "edge", "characters": cast})
    with ExitStack() as stack:
        streams = []
        for each in cast:
            client = stack.enter_context(game.client(each["name"]))
            stream = client.stream("GET", "", headers={"Accept": "text/event-stream"})
            streams.append(stack.enter_context(stream).iter_lines())
        game.do("GM", "announce", text="The bar is closing.")
        for lines in streams:
            assert any("The bar is closing." in line for line in islice(lines, 12))
