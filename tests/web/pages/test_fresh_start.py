"""Ending a practice and starting a second run say first what they keep and drop."""

import re

import httpx
import pytest

from dustup.games.registry import GAMES
from dustup.host.loading import read_game
from dustup.web.http.visit import csrf_token
from tests.support.serving import Table
from tests.support.web import EDGE, PARANOIA


@pytest.fixture
def operator(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        client.post(f"/join/{server.store.operator_token()}")
        yield client


def prepare(game):
    """Rows 2 to 6, or 3 to 7 in a practice."""
    game.do("GM", "add_character", name="Eli", ov=1, dv=1)
    game.do("GM", "edit", character="Ada", field="ov", value=9, reason="A potion")
    game.do("GM", "deal", card="Crowbar", reason="Left lying")
    game.do("GM", "set_status", character="Eli", status="dead", reason="A fall")
    game.do("Ada", "give", card="Crowbar", to=game.tag("Cy"))


def test_a_second_run_keeps_what_was_prepared_and_ticked(server, operator):
    game = server.new(EDGE)
    prepare(game)
    form = {"_csrf": csrf_token(server.store.operator_token()), "game": game.id}

    def run(**more):
        assert operator.post("/operator/again", data=form | more).status_code == 303
        engine = read_game(GAMES.systems, server.store, server.store.games()[-1].id)
        return {each.name: each for each in engine.system.export(engine.state).characters}

    page = operator.post("/operator/again", data=form | {"ask": "yes"}).text
    kept, dropped = page.split('id="dropped"')
    assert "Added Eli" in kept and "A potion" in kept and len(server.store.games()) == 1
    assert "Left lying" in kept and "A fall" in dropped
    cast = run()
    assert (cast["Ada"].ov, "Crowbar" in cast["Ada"].cards, "Eli" in cast) == (9, True, True)
    cast = run(offered="2 3", keep="2")
    assert cast["Ada"].ov != 9 and "Eli" in cast


def test_a_second_run_keeps_uses_and_the_street(server, operator):
    flare = {"name": "Flare", "kind": "gear", "uses": 3, "spare": 1}
    game = server.new(EDGE | {"cards": [*EDGE["cards"], flare]})
    for to in ("Bo", "Bo", None, None):
        game.do("GM", "deal", card="Flare", to=to)

    def state():
        return read_game(GAMES.systems, server.store, server.store.games()[-1].id).state

    def copies(state):
        return [*state.characters[state.names["bo"]].hand, *state.street.values()]

    for place, left in (2, 1), (3, 5), (5, 2):
        game.do("GM", "set_uses", number=copies(state())[place].number, left=left)
    form = {"_csrf": csrf_token(server.store.operator_token()), "game": game.id}
    assert "cannot be kept" not in operator.post("/operator/again", data=form | {"ask": "1"}).text
    assert operator.post("/operator/again", data=form).status_code == 303
    assert len(server.store.games()) == 2
    assert [copy.used for copy in copies(state())] == [0, 0, 2, -2, 0, 1]


@pytest.mark.parametrize("scenario", [EDGE, PARANOIA], ids=["edge", "paranoia"])
def test_a_second_run_keeps_timed_handouts_sealed_until_its_start(server, operator, scenario):
    timed = {"title": "Dawn", "text": "It was Bo.", "to": ["Ada"], "after": "30m"}
    first = server.new(scenario | {"handouts": [timed]}, wait=True)
    first.do("GM", "start")
    form = {"_csrf": csrf_token(server.store.operator_token()), "game": first.id}
    assert operator.post("/operator/again", data=form).status_code == 303
    second = Table(server, server.store.games()[-1].id)
    server.wait(3600)
    assert first.view("Ada")["handouts"] and not second.view("Ada")["handouts"]
    second.do("GM", "start")
    server.wait(3600)
    assert second.view("Ada")["handouts"]


def test_unticking_a_change_says_which_others_need_it(server, operator):
    game = server.new(EDGE)
    game.do("GM", "add_character", name="Eli", ov=1, dv=1)
    game.do("GM", "deal", card="Crowbar", to="Eli", reason="His own")
    form = {"_csrf": csrf_token(server.store.operator_token()), "game": game.id}
    page = operator.post("/operator/again", data=form | {"offered": "2 3", "keep": "3"}).text
    kept, dropped = page.split('id="dropped"')
    assert "Nothing has started" in kept and "Added Eli" in kept and "His own" in dropped
    assert 'name="offered" value="2"' in kept and len(server.store.games()) == 1
    assert operator.post("/operator/again", data=form | {"offered": "2"}).status_code == 303


def test_the_end_of_a_practice_is_shown_first(server):
    game = server.new(EDGE)
    game.do("GM", "practice")
    prepare(game)
    with game.client("GM") as gm:
        dropped, kept = gm.get("practice").text.split('id="kept"')
        assert "A fall" in dropped and "Left lying" in kept and "Added Eli" in kept
        game.do("GM", "start")
        assert "No practice" in gm.get("practice").text


def test_the_operator_does_not_count_a_player_who_was_undone(server, operator):
    game = server.new(EDGE)

    def players():
        return int(re.search(r"(\d+) players", operator.get("/operator/").text)[1])

    before = players()
    game.do("GM", "add_character", name="Eli", ov=1, dv=1)
    assert players() == before + 1
    game.do("GM", "undo", reason="Not coming")
    assert players() == before
