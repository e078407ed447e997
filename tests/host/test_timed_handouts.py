"""A timed handout, with the real server killed before and after its time."""

from contextlib import closing

from dustup.games.registry import GAMES
from dustup.host.new_games import new_game
from dustup.store import Store
from tests.support.importing import from_data
from tests.support.processes import Serving, client
from tests.support.stored import eventually

SCENARIO = {
    "system": "edge",
    "characters": [{"name": "Ada", "ov": 1, "dv": 1}],
    "handouts": [{"title": "Packet", "text": "The flood.", "to": ["Ada"], "after": "2s"}],
}


def test_a_timed_handout_comes_once_across_kills(tmp_path):
    db = tmp_path / "games.db"
    with closing(Store(str(db))) as store:
        game = new_game(GAMES.systems, store, from_data(SCENARIO), opening=[{"do": "pause"}])
        with store.read(game) as tx:
            seats = {seat.name: seat for seat in tx.seats()}
    with closing(Serving(db)) as server, client(seats["GM"]) as gm, client(seats["Ada"]) as ada:

        def read(route):
            return ada.get(f"{server.url}/api/games/{game}/{route}").json()[route]

        assert read("handouts") == []
        gm.post(f"{server.url}/api/games/{game}/commands", json={"do": "resume"}).raise_for_status()
        for _ in range(2):
            server.kill()
            server.start()
            eventually(lambda: read("handouts"))
            assert sum("Packet" in each["text"] for each in read("history")) == 1
