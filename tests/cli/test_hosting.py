"""`new`, `links` and `serve`, up to where the server would begin to answer."""

import json
import socket
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from dustup.cli import main, serving
from dustup.cli.links import offer_operators_link
from dustup.store import Store
from dustup.web.http import addresses
from tests.support.web import EDGE


@pytest.fixture
def dustup(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "night.json").write_text(json.dumps(EDGE))
    return lambda line: CliRunner().invoke(main, [*line.split(), "--db", "games.db"])


def test_new_gives_each_seat_and_links_gives_the_gms_again(dustup):
    made = json.loads(dustup("new night.json --json").stdout)
    assert [seat["name"] for seat in made["seats"]] == ["Ada", "Bo", "Cy", "Dee"]
    assert len({seat[part] for seat in made["seats"] for part in ("token", "tag", "code")}) == 12
    links, ada = dustup("links --url https://games.example.org/").stdout, made["seats"][0]["token"]
    assert f"https://games.example.org/join/{made['gm']}" in links
    assert "Operator: " in links and ada not in links
    assert ada in dustup("links --players").stdout


@pytest.mark.parametrize("line", ["new missing.yaml", "links", "serve --url x", "serve --mail x"])
def test_bad_input_makes_no_database(dustup, tmp_path, line):
    result = dustup(line)
    assert (result.exit_code, result.stdout, bool(result.stderr)) == (2, "", True)
    assert not (tmp_path / "games.db").exists()


@pytest.mark.parametrize(("command", "flags"), [("serve", "--port or --host"), ("demo", "--port")])
def test_a_port_in_use_is_explained(dustup, command, flags):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = dustup(f"{command} --port {taken.getsockname()[1]}")
    assert result.exit_code == 2 and f"Choose another {flags}." in result.stderr


@pytest.mark.parametrize(
    ("printed", "shown", "warned"),
    [
        ("", "192.168.8.2", False),
        ("10.0.0.7", "10.0.0.7", False),
        ("10.0.0.9", "192.168.8.2", True),
    ],
)
def test_lan_shows_the_address_and_minds_the_kit(dustup, monkeypatch, printed, shown, warned):
    found = {
        "docker0": "192.168.0.1",
        "lo": "127.0.0.1",
        "eth0": "10.0.0.7",
        "wlan0": "192.168.8.2",
    }
    adapters = [
        SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip)]) for n, ip in found.items()
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(serving, "listen", lambda *at: SimpleNamespace(getsockname=lambda: at))
    monkeypatch.setattr(serving.Server, "serve_on", lambda *_: None)
    made, store = json.loads(dustup("new night.json --json").stdout), Store("games.db")
    store.note("printed_for", printed and f"http://{printed}:8040", made["game"])
    store.close()
    output = dustup("serve --lan").stdout
    assert output.startswith(f"dustup is serving http://{shown}:8040") and "█" in output
    assert "dustup links" in output and "/join/" not in output
    assert ("was printed for http://10.0.0.9:8040" in output) == warned


def test_a_terminal_is_given_the_operators_link(server, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    offer_operators_link(server.store, server.url)
    assert f"/join/{server.store.operator_token()}" in capsys.readouterr().out
