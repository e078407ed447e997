"""Scanners and mail apps open links in a browser that has none of the player's cookies."""

from dustup.games.registry import GAMES
from dustup.scenario import demo


def start(server, system):
    game = server.new(demo.scenario(GAMES.importers[system]))
    server.wait(0)
    with server.store.read(game.id) as tx:
        return next(seat for seat in tx.seats() if seat.character)


def test_a_notices_link_asks_a_paranoia_player_for_what_they_have(server):
    seat = start(server, "paranoia")
    asked = server.http.get(f"/s/{seat.id}/")
    wrong = server.http.post("/join", data={"code": "nonsense"})
    for page in asked, wrong:
        assert page.status_code == 401 and "Open in browser" in page.text
        assert "slip" not in page.text and "Control Centre" not in page.text
    pasted = server.http.post("/join", data={"code": f" <{server.url}/join/{seat.token}> "})
    assert pasted.headers["location"] == f"/s/{seat.id}/"
    assert server.http.get(f"/s/{seat.id}/").status_code == 200


def test_a_scan_gets_edges_words_and_the_front_page_gets_both_games(server):
    start(server, "paranoia")
    seat = start(server, "edge")
    scanned, front = (server.http.get(path).text for path in ("/t/ABCD", "/"))
    assert "The code on your slip" in scanned and "Control Centre" in scanned
    assert "Open in browser" not in scanned
    assert "Your code or link" in front and "Control Centre" in front and "Open in browser" in front
    assert server.http.post("/join", data={"code": "x/join/nothing"}).status_code == 401
    pasted = server.http.post("/join?tag=ABCD", data={"code": f"/join/{seat.token}"})
    assert pasted.headers["location"] == f"/s/{seat.id}/?tag=ABCD"
