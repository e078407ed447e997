"""A page is one turn of its game's queue, and drawing it writes nothing."""

import pytest
import sqlalchemy as sa

from dustup.host.game_queue import GameQueue
from dustup.notify.mail_server import read_mail_url
from tests.support.handouts import both_games, scenario
from tests.support.web import drawings, look, offered, post, read

# After the work that is done outside the queue, these check that the seat is still the reader's.
DOWNLOADS = {"archive/file", "sheets/export", "odds/balance.html"}
NEED_AN_OBJECT = {"picture/{id}", "printouts/{id}", "printouts/{id}/file"}


@pytest.fixture(autouse=True)
def _no_heartbeat(monkeypatch):
    monkeypatch.setattr("dustup.host.host.POLL", 3600)


class Costs:
    def __init__(self, server, monkeypatch):
        self.turns, self.writes, turn = 0, [], GameQueue._turn

        def counted(*arguments, **named):
            self.turns += 1
            return turn(*arguments, **named)

        def note(_connection, _cursor, statement, *_):
            if statement.startswith(("INSERT", "UPDATE", "DELETE", "BEGIN IMMEDIATE")):
                self.writes.append(statement)

        monkeypatch.setattr(GameQueue, "_turn", counted)
        sa.event.listen(server.store.database.engine, "before_cursor_execute", note)

    def since_last(self):
        found, self.turns, self.writes = (self.turns, self.writes), 0, []
        return found


def with_things_to_read(server, system):
    # No courier runs, so nothing is sent.
    server.options.mail = read_mail_url(f"mailto://127.0.0.1:{server.port}?from=gm@example.org")
    game = server.new(scenario(system))
    if system == "paranoia":
        post(game, "Ada", "notices/mail", address="ada@example.org")
        game.do("GM", "open_scene", name="Vats")
        game.do("Bo", "post", text="Hello.")
    game.do("GM", "announce", text="Fire drill")
    return game


def pages(game, system, name):
    """Each GET route of the seat, with an address at which it has something to show."""
    site, seat, ada = game.server.server.app.state.site, game.seat(name), game.seat("Ada")
    handout = game.get("Ada", "handouts").json()["handouts"][0]["id"]
    refs = [each["ref"] for each in game.view("Ada")["history"] if each.get("kind") == "post"]
    addresses = {
        "library/{id}": f"library/{handout}",
        "seats/{id}": f"seats/{ada.id}",
        "character": f"character?name=Ada&id={ada.character}",
        "post": f"post?ref={''.join(refs)}",
        "search": "search?q=hello",
    }
    for route in *site.routes["seat"], *site.pages[system].routes:
        if route.method == "GET" and seat.role in route.roles and route.path not in NEED_AN_OBJECT:
            yield route, addresses.get(route.path, route.path)


@both_games
def test_every_page_and_stream_is_one_turn_and_no_write(server, monkeypatch, system):
    game, found, due = with_things_to_read(server, system), {}, {}
    costs = Costs(server, monkeypatch)
    for name in "Ada", "GM", *(["Klinik", "Wall display"] if system == "edge" else []):
        with game.client(name) as client:
            for route, address in pages(game, system, name):
                costs.since_last()
                status = client.get(address).status_code
                assert status < 500, address
                found[name, address] = costs.since_last()
                due[name, address] = 2 if route.path in DOWNLOADS else 1, []
                if route.live and status == 200:
                    with drawings(game, name, address) as drawn:
                        next(drawn)
                        found[name, address, "stream"] = costs.since_last()
                    due[name, address, "stream"] = 1, []
    assert len(found) > 40
    assert found == due


@both_games
def test_open_pages_are_drawn_again_in_the_turn_of_the_command(server, monkeypatch, system):
    game, costs = with_things_to_read(server, system), Costs(server, monkeypatch)

    def announce(text):
        costs.since_last()
        game.do("GM", "announce", text=text)

    announce("Nobody is looking")
    alone = costs.since_last()
    assert alone[0] == 1 and alone[1]
    with drawings(game, "Ada") as ada, drawings(game, "Bo", "library") as bo:
        next(ada), next(bo)
        announce("All clear")
        assert "All clear" in next(ada) and "All clear" in next(bo)
        assert costs.since_last() == alone


def test_a_token_marks_only_what_its_own_seat_may_read(server):
    game = server.new(scenario("edge"))
    run = next(e for e in game.get("Ada", "handouts").json()["handouts"] if e["title"] == "The run")
    [token] = offered(read(game, "Ada", f"library/{run['id']}"))
    nonsense = "entry. entry.\0 handout.x handout.x.y story.x news.x.y ."
    assert post(game, "Cy", "seen", seen=f"{token} {nonsense}").status_code == 303
    game.do("GM", "release", handout="The run", to=["Cy"])
    assert "2 unread" in read(game, "Cy", "library")
    look(game, "Cy", f"library/{run['id']}")
    assert "1 unread" in read(game, "Cy", "library")
