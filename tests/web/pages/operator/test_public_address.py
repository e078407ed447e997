"""The address for games by post, and what coming from loopback is worth: nothing."""

import socket

import pytest

from dustup.notify.courier import link_base
from dustup.web.http import limits
from dustup.web.http.site import Options
from dustup.web.operator_settings import public_address
from tests.support.postgres import free_port
from tests.support.serving import Running
from tests.support.web import EDGE, PARANOIA
from tests.web.pages.operator.support import post, refusal

HOST = "games.example.org"


@pytest.fixture
def on_loopback(monkeypatch):
    """Every name leads to this test's own servers."""
    real = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *a, **k: real("127.0.0.1", *a, **k))


@pytest.fixture
def tunnel(on_loopback, monkeypatch):
    monkeypatch.setattr(public_address, "is_this_machine", lambda _: False)


def test_an_address_that_leads_here_is_kept_and_used_for_games_by_post(tunnel, server):
    url, by_post, venue = f"http://{HOST}:{server.port}", server.new(PARANOIA), server.new(EDGE)
    assert "Players cannot open" in by_post.client("GM").get("seats/links").text
    assert link_base(server.store) == ""
    assert post(server, "settings/public", public=f"{url}/").status_code == 303
    links = by_post.client("GM").get("seats/links").text
    assert f"{url}/join/{by_post.seat('Ada').token}" in links and "Players cannot open" not in links
    assert HOST not in venue.client("GM").get("seats/links").text
    assert link_base(server.store) == url
    again = Running(server.store.database.name)
    again.stop()
    assert again.options.public == url
    post(server, "settings/public", off="")
    assert link_base(server.store) == server.options.public == ""


def test_an_address_that_leads_anywhere_else_is_refused(tunnel, server, tmp_path):
    other = Running(tmp_path / "other.db")
    causes = {
        f"http://{HOST}:{other.port}": "does not lead to this dustup",
        f"http://{HOST}:{free_port()}": "does not answer",
        f"{HOST}:{server.port}": "no certificate",
        server.url: "only on this computer",
        f"http://localhost:{server.port}": "only on this computer",
        f"http://{HOST}/games": "only a host and a port",
        "": "Type the address",
    }
    try:
        for typed, cause in causes.items():
            assert cause in refusal(post(server, "settings/public", public=typed))
    finally:
        other.stop()
    assert link_base(server.store) == server.options.public == ""


def test_a_name_for_loopback_is_no_public_address(on_loopback, server):
    answer = post(server, "settings/public", public=f"http://{HOST}:{server.port}")
    assert "only on this computer" in refusal(answer)


def test_cookies_are_secure_through_the_tunnel_and_still_work_on_the_laptop(server):
    server.options.public, path = (
        f"https://{HOST}",
        f"/join/{server.new(PARANOIA).seat('GM').token}",
    )
    assert "Secure" not in server.http.post(path).headers["set-cookie"]
    for headers in {"Host": HOST}, {"Origin": f"https://{HOST}"}:
        assert "Secure" in server.http.post(path, headers=headers).headers["set-cookie"]


@pytest.mark.parametrize("claimed", ["127.0.0.1", "::1"])
def test_loopback_opens_no_page_without_its_link(server, claimed):
    game = server.new(PARANOIA)
    headers = {"Host": "localhost", "X-Forwarded-For": claimed, "X-Real-IP": claimed}
    for path in "/operator/", f"/s/{game.seat('GM').id}/", f"/api/games/{game.id}/view":
        assert server.http.get(path, headers=headers).status_code == 401
    assert server.store.operator_token() not in server.http.get("/", headers=headers).text


@pytest.mark.parametrize(("url", "last"), [("", 429), (f"https://{HOST}", 401)])
def test_only_a_declared_proxy_can_say_whose_wrong_code_it_is(tmp_path, monkeypatch, url, last):
    monkeypatch.setattr(limits, "WRONG_CODES", (0.001, 2))
    server = Running(tmp_path / "games.db", Options(url=url))
    try:
        senders = ({"X-Forwarded-For": f"192.0.2.{n}"} for n in range(3))
        answers = [server.http.post("/join", data={"code": "x"}, headers=h) for h in senders]
    finally:
        server.stop()
    assert [each.status_code for each in answers] == [401, 401, last]
