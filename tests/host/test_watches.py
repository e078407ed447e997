"""Which open pages a change concerns, and in what order their views are made."""

from contextlib import ExitStack
from itertools import islice

import msgspec
import pytest

from dustup.host import watches
from dustup.host.game_queue import SLICE
from dustup.store import Store
from tests.support.stored import MINUTE, Stored, as_json

NAMES = [f"Guest {n}" for n in range(watches.MOST_AT_ONCE + 6)]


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
    game.open = {s.name: game.live.watch(s.id) for s in game.live.seats.values() if s.character}
    game.live.publish()
    yield game
    store.close()


def one_slice(game):
    return [watch.seat.name for watch in game.live.publish(SLICE)]


def the_rest(game):
    slices = []
    while game.live.is_behind():
        slices.append(one_slice(game))
    assert all(len(each) <= SLICE for each in slices)
    for watch in game.open.values():
        assert as_json(watch.latest[0]) == as_json(game.live.view(watch.seat.id))
    return [name for each in slices for name in each]


def test_a_fight_goes_ahead_of_an_announcement_that_is_on_its_way(crowd):
    crowd.do("GM", "announce", text="The bar is closing.")
    early = one_slice(crowd)
    assert len(early) == SLICE
    fighters = [name for name in NAMES if name not in early][-2:]
    crowd.do("GM", "attack", by=fighters[0], victim=fighters[1])
    with_the_fight = one_slice(crowd)
    assert sorted(with_the_fight[:2]) == sorted(fighters)
    assert len(with_the_fight) == 2 + SLICE
    assert sorted([*early, *with_the_fight, *the_rest(crowd)]) == sorted(NAMES)
    assert {watch.news[0].text for watch in crowd.open.values()} == {"The bar is closing."}


def test_a_command_that_concerns_each_of_a_crowd_goes_in_slices_too(crowd):
    crowd.do("GM", "adjust", character="everyone", field="Money", by=5)
    assert sorted(the_rest(crowd)) == sorted(NAMES)


def test_a_page_that_opens_meanwhile_does_not_wait_its_turn(crowd):
    crowd.do("GM", "announce", text="The bar is closing.")
    watch = crowd.live.watch(crowd.seat(NAMES[-1]).id)
    assert watch.latest[0].history[-1].text == "The bar is closing."


def test_a_handout_makes_only_its_readers_views_again(crowd, monkeypatch):
    made, view = [], crowd.live.engine.view
    monkeypatch.setattr(crowd.live.engine, "view", lambda who: made.append(who) or view(who))
    crowd.wait(MINUTE)
    crowd.do("GM", "release", handout="Sign")
    crowd.live.publish()
    assert set(made) == {crowd.open[name].seat.viewer for name in NAMES[:2]}
    titles = [crowd.open[name].latest[0].handouts for name in NAMES[:3]]
    assert titles == [("Packet",), ("Sign",), ()]


def test_a_view_that_only_pages_follow_is_not_encoded(crowd):
    gm = crowd.seat("GM").id
    watch = crowd.live.watch(gm, as_json=False)
    crowd.live.publish()
    for change, shown in (
        (crowd.live.watches.touch_all, False),
        (lambda: crowd.do("GM", "attack", by=NAMES[0], victim=NAMES[1]), True),
    ):
        change()
        watch.not_before = 0
        assert (watch in crowd.live.publish()) == shown
    assert watch.latest == (crowd.live.view(gm), b"")
    assert crowd.live.watch(gm).latest[1] == msgspec.json.encode(crowd.live.view(gm))


def test_a_server_brings_an_announcement_to_every_stream_unasked(server):
    cast = [{"name": name, "ov": 2, "dv": 1} for name in NAMES[: watches.FEW + SLICE + 2]]
    game = server.new({"system": "edge", "characters": cast})
    with ExitStack() as stack:
        streams = []
        for each in cast:
            client = stack.enter_context(game.client(each["name"]))
            streams.append(stack.enter_context(client.stream("GET", "?live=parts")).iter_lines())
        game.do("GM", "announce", text="The bar is closing.")
        for lines in streams:
            assert any("The bar is closing." in line for line in islice(lines, 12))
