"""The JSON API, and its limits."""

import json
import socket
from contextlib import ExitStack

import pytest

from dustup.web.http import limits
from dustup.web.http.limits import MAX_GM_BODY
from dustup.web.http.site import Options
from tests.support.serving import Running
from tests.support.web import EDGE, PARANOIA, post, views


@pytest.fixture
def game(server):
    return server.new(EDGE)


def test_a_fight_goes_through_the_klinik_and_the_clock_ends_it(server, game):
    with views(game, "Bo") as seen:
        assert next(seen)["you"]["status"] == "active"
        game.do("Ada", "attack", victim=game.tag("Bo"))
        assert next(seen)["you"]["status"] == "fighting"
        game.do("Bo", "pass")
        game.do("GM", "pass", **{"as": "Ada"})
        game.do("Klinik", "finalize", character="Bo")
        assert game.view("GM")["characters"]["Ada"]["cards"] == ["Crowbar", "Crowbar"]
        assert any(view["you"]["status"] == "out" for view in seen)
        server.wait(15 * 60)
        assert any(view["you"]["status"] == "active" for view in seen)


def test_other_peoples_fights_send_a_bystander_nothing(game):
    with views(game, "Cy") as seen:
        first = next(seen)
        game.do("Ada", "attack", victim=game.tag("Bo"))
        game.do("Bo", "pass")
        game.do("GM", "undo", reason="A slip.")
        game.do("GM", "announce", text="Pizza is here.")
        second = next(seen)
    assert second["history"].pop()["text"] == "Pizza is here."
    assert second == first


def test_a_refusal_names_its_clause(game):
    game.do("Ada", "attack", victim=game.tag("Bo"))
    answer = game.send("Ada", {"do": "pass"})
    assert (answer.status_code, answer.json()["rule"]) == (409, "E7")
    assert set(answer.json()) == {"refused", "rule", "message"}


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        ({"do": "pause"}, 403, "GM"),
        ({"do": "finalize", "character": "Bo"}, 403, "Klinik"),
        ({"do": "pass", "as": "Bo"}, 403, "leave out 'as'"),
        ({"do": "attack", "victim": "Bo"}, 409, "tag"),
        ({"do": "atack"}, 400, "did you mean 'attack'"),
        ({"do": "attack"}, 400, "needs 'victim'"),
        ({"do": "attack", "victim": 3}, 400, "'victim' is wrong"),
        ({"do": "attack", "victim": "x" * 201}, 400, "200"),
        ({"do": "pass", "x": json.loads("[" * 30 + "]" * 30)}, 400, "nests"),
        ([], 400, "object"),
        ({"do": "attack", "victim": "x" * limits.MAX_BODY}, 413, "256 kB"),
    ],
)
def test_a_bad_command_is_explained_and_changes_nothing(game, command, status, words):
    before = game.view("GM")
    answer = game.send("Ada", command)
    assert (answer.status_code, words in answer.json()["message"]) == (status, True), answer.text
    assert game.view("GM") == before


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"\xff", 400),
        (b'{"do": "announce", "text": "\xff"}', 400),
        (b'{"do": "announce", "text": "\\ud800"}', 400),
        (b'{"do": "undo", "reason": "x", "row": 1e999}', 400),
        (b"[" * 100_000, 400),
        ([b" " * 65_536] * (MAX_GM_BODY // 65_536 + 1), 413),  # in chunks, with no stated length
    ],
    ids=range(7),
)
def test_a_body_that_cannot_be_read(server, game, body, status):
    path, content = (
        f"/api/games/{game.id}/commands",
        body if isinstance(body, bytes) else iter(body),
    )
    answer = server.http.post(path, content=content, headers=game.headers("GM"))
    assert (answer.status_code, list(answer.json())) == (status, ["message"])


def test_a_player_may_send_less_than_a_gm(server, game):
    path, chunks = f"/api/games/{game.id}/commands", iter([b" " * 65_536] * 5)
    assert server.http.post(path, content=chunks, headers=game.headers("Ada")).status_code == 413


def test_a_key_makes_a_command_act_once(server):
    game, award = server.new(PARANOIA), {"do": "award", "character": "Ada", "points": 5}
    assert [game.send("GM", award, "one").status_code for _ in range(3)] == [200] * 3
    assert game.send("GM", award | {"points": 6}, "one").status_code == 422
    assert game.send("GM", award, "k" * 256).status_code == 400
    assert game.view("Ada")["you"]["perversity"] == 30


def test_history_is_paged_and_has_no_log_numbers_for_players(game):
    for n in range(30):
        game.do("GM", "announce", text=f"News {n} at 100%")
    recent = game.view("Ada")["history"]
    assert [each["text"] for each in recent] == [f"News {n} at 100%" for n in range(18, 30)]
    older = game.get("Ada", "history", before=recent[0]["id"], limit=2).json()["history"]
    assert [each["text"] for each in older] == ["News 16 at 100%", "News 17 at 100%"]
    assert not any({"row", "by"} & each.keys() for each in recent + older)
    assert len(game.get("Ada", "history", search="NEWS 29 0%").json()["history"]) == 1
    assert game.get("Ada", "history", search="N%s").json()["history"] == []
    assert game.get("Ada", "history", limit="0").status_code == 400


def test_a_seat_has_only_so_many_streams(server, game):
    with ExitStack() as streams:
        for _ in range(limits.MAX_STREAMS):
            streams.enter_context(views(game, "Ada"))
        assert game.get("Ada", "stream").status_code == 429
        with views(game, "Bo") as seen:
            assert next(seen)["you"]["name"] == "Bo"


def test_a_flood_is_turned_away_and_others_are_not(tmp_path):
    server = Running(tmp_path / "games.db", Options(rate=1))
    game = server.new(EDGE)
    answers = [game.send("Ada", {"do": "pass"}) for _ in range(40)]
    assert {answer.status_code for answer in answers[:10]} == {409}
    assert any("Retry-After" in each.headers for each in answers if each.status_code == 429)
    assert game.view("Bo")
    server.stop()


def test_guessing_tags_is_throttled_for_that_seat_alone(game):
    guesses = [game.send("Ada", {"do": "attack", "victim": "0000"}).status_code for _ in range(30)]
    assert (set(guesses[:20]), 429 in guesses) == ({409}, True)
    for _ in range(30):  # a real tag costs nothing, even when the rules refuse
        assert (
            game.send("Bo", {"do": "give", "card": "Hat", "to": game.tag("Cy")}).status_code == 409
        )
    game.do("Bo", "attack", victim=game.tag("Cy"))


def test_guessing_codes_is_throttled_and_links_still_work(server, game):
    code = game.seat("Ada").code
    assert server.http.post("/join", data={"code": f"{code[:5]} - {code[5:]}".lower()}).is_redirect
    assert server.http.post("/join", data={"code": game.tag("Ada")}).status_code == 401
    assert 429 in {
        server.http.post("/join", data={"code": "A" * 10}).status_code for _ in range(90)
    }
    assert server.http.post(f"/join/{game.seat('Bo').token}", follow_redirects=True).is_success
    assert server.http.get(f"/join/{code}").status_code == 401  # or it could be guessed there


def test_another_site_cannot_sign_someone_in(server, game):
    form, origin = {"code": game.seat("Ada").code}, {"Origin": "http://other.invalid"}
    assert server.http.post("/join", data=form, headers=origin).status_code == 403


def test_tokens_stay_out_of_addresses_and_pages(server, game):
    seat = game.seat("Ada")
    joined = server.http.post(f"/join/{seat.token}")
    assert joined.headers["location"] == f"/s/{seat.id}/"
    cookie = joined.headers.get_list("set-cookie")[0]
    assert all(part in cookie for part in ("HttpOnly", f"Path=/s/{seat.id}/", "SameSite=lax"))
    assert "Secure" not in cookie
    proxied = server.http.post(f"/join/{seat.token}", headers={"X-Forwarded-Proto": "https"})
    assert all("Secure" in each for each in proxied.headers.get_list("set-cookie"))
    page = game.client("Ada").get("")
    assert seat.token not in page.text and seat.code not in page.text
    assert page.headers["referrer-policy"] == "same-origin"
    assert page.headers["content-security-policy"].startswith("default-src 'none'")
    assert "unsafe" not in page.headers["content-security-policy"]


def test_a_scan_signs_in_and_then_goes_on(server, game):
    tag, seat = game.tag("Bo"), game.seat("Ada")
    assert f'action="/join?tag={tag}"' in server.http.get(f"/t/{tag}").text
    joined = server.http.post(f"/join?tag={tag}", data={"code": seat.code})
    assert joined.headers["location"] == f"/s/{seat.id}/?tag={tag}"
    assert server.http.get("/c/123").headers["location"] == f"/s/{seat.id}/?card=123"


def test_a_form_without_the_script_acts_once_and_keeps_refused_words(server):
    game = server.new(PARANOIA)
    form = {"_given": '{"do": "award"}', "_nonce": "n", "character": "Ada", "points": "−5"}
    for _ in range(2):
        sent = post(game, "GM", "do", _back="https://other.invalid/", **form)
        assert sent.headers["location"] == f"/s/{game.seat('GM').id}/"
    assert game.view("Ada")["you"]["perversity"] == 20
    words = "A long <b>declaration</b> that took some writing."
    refused = post(game, "Ada", "do", do="declare", text=words)
    assert refused.status_code == 409 and "long &lt;b&gt;declaration" in refused.text
    malformed = post(game, "Ada", "do", do="post", text=words * 500)
    assert malformed.status_code == 400 and "long &lt;b&gt;declaration" in malformed.text


def connect(server, head):
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    line.settimeout(20)
    line.connect(("127.0.0.1", server.port))
    line.sendall(head.replace("\n", "\r\n").encode())
    return line


def test_a_reader_that_stalls_holds_up_nobody_and_gets_no_backlog(server):
    game = server.new(PARANOIA)
    bearer = game.headers("Ada")["Authorization"]
    request = f"GET /api/games/{game.id}/stream HTTP/1.1\nHost: x\nAuthorization: {bearer}\n\n"
    with connect(server, request) as stalled, views(game, "Bo") as seen:
        next(seen)
        for n in range(100):  # about 20 MB of views
            game.do("GM", "post", ooc=True, text=f"<{n}> " + "x" * 19_000)
            assert next(seen)["history"][-1]["text"].startswith(f"<{n}>")
        held = [
            each.transport.get_write_buffer_size()
            for each in server.server.server_state.connections
        ]
        assert 0 < max(held) < 600_000
        got = bytearray()
        while b"<99>" not in got[-70_000:]:
            got += stalled.recv(65_536)
        assert got.count(b"data: ") < 60


@pytest.mark.parametrize("sent", ["", "GET / HT", "POST /join HTTP/1.1\nContent-Length: 9\n\n"])
def test_a_request_that_never_comes_is_given_up(server, monkeypatch, sent):
    monkeypatch.setattr(limits, "SILENCE", 0.2)
    with connect(server, sent) as line:
        assert line.recv(12) == b"HTTP/1.1 408"


def test_headers_have_a_limit_too(server):
    with connect(server, f"GET /healthz HTTP/1.1\nHost: x\nX-Big: {'x' * 40_000}") as line:
        assert line.recv(12) == b"HTTP/1.1 400"
    assert server.http.get("/healthz", headers={"X-Big": "x" * 20_000}).status_code == 200
