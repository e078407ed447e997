"""`dustup open`, as real processes, with a stand-in for the browser."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx
import pytest

from dustup.cli import serving
from dustup.notify.mail_server import read_mail_url
from dustup.store.copies import transfer
from dustup.web.http.visit import csrf_token
from tests.support.command_line import dustup
from tests.support.postgres import free_port


@contextmanager
def opened(folder, port, starts=1):
    """The operator's browser, once each start has opened a page. `port` is tried first."""
    pages = folder / "pages"
    pages.write_text("")
    env = os.environ | {"BROWSER": f"sh -c 'echo %s >> {pages}'", "DUSTUP_DB": f"{folder}/games.db"}
    program = (
        f"import dustup.cli.options as options; options.DEFAULT_PORT = {port}\n"
        "from dustup.cli import main; main(['open'])"
    )
    processes = [subprocess.Popen([sys.executable, "-c", program], env=env) for _ in range(starts)]
    try:
        while len(links := pages.read_text().split()) < starts:
            assert not any(each.poll() for each in processes)
            time.sleep(0.05)
        (link,) = set(links)
        base, _, token = link.removesuffix("?started").partition("/join/")
        plain = {"verify": False, "trust_env": False, "follow_redirects": True, "timeout": 60}
        with httpx.Client(base_url=base, **plain) as browser:
            browser.first_page, browser.form = browser.get(link).text, {"_csrf": csrf_token(token)}
            yield browser
            assert (
                "has stopped"
                in browser.post("/operator/stop", data=browser.form | {"stop": "yes"}).text
            )
        assert [each.wait(60) for each in processes] == [0] * starts
    finally:
        for each in processes:
            each.kill()


def test_it_serves_once_finds_a_port_and_keeps_it_and_its_settings(tmp_path):
    taken = socket.create_server(("127.0.0.1", 0))
    with taken, opened(tmp_path, usual := taken.getsockname()[1], starts=2) as browser:
        kept = browser.base_url.port
        assert kept != usual and "Only this computer" in browser.first_page
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.2", kept))
        browser.post("/operator/settings/phones", data=browser.form | {"lan": "on"})
    with socket.create_server(("127.0.0.1", kept)), opened(tmp_path, free_port()) as browser:
        assert f"Another program is using port {kept}" in browser.first_page
    with opened(tmp_path, usual) as browser:
        assert urlsplit(str(browser.base_url))[1] == f"127.0.0.1:{kept}"
        socket.create_connection(("127.0.0.2", kept)).close()


def test_a_blank_game_has_its_staff_and_no_cast(tmp_path):
    db = "--db", tmp_path / "games.db"
    for words in (), ("--blank", "chess"), ("cast.yaml", "--blank", "edge"):
        refused = dustup("new", *words, *db)
        assert refused.exit_code == 2 and "--blank edge or paranoia" in refused.stderr
    assert not any(tmp_path.iterdir())
    for system in "edge", "Paranoia":
        made = json.loads(dustup("new", "--blank", system, "--json", *db).stdout)
        assert made["gm"] and made["seats"] == []
    assert dustup("verify", *db).exit_code == 0


def test_the_demo_starts_again_after_its_games_are_deleted(tmp_path, monkeypatch):
    offered = []

    def serve_and_delete_one(store, _address, _port, options, greet):
        greet("http://127.0.0.1")
        offered.append(len(options.demo))
        with store.read(options.demo[0]) as tx:
            record = tx.record
        transfer.delete_if_unchanged(store.database, record)

    monkeypatch.setattr(serving, "serve", serve_and_delete_one)
    for _ in range(3):
        assert dustup("demo", "--db", tmp_path / "demo.db").exit_code == 0
    assert offered == [2, 1, 2]


def test_it_takes_the_mail_server_from_the_environment(tmp_path, monkeypatch):
    served, db = [], tmp_path / "games.db"
    monkeypatch.setattr(serving, "serve", lambda *given, **_more: served.append(given[3].mail))
    monkeypatch.setenv("DUSTUP_MAIL", url := "mailto://127.0.0.1:2525?from=gm@example.org")
    assert dustup("open", "--db", db).exit_code == 0
    monkeypatch.setenv("DUSTUP_MAIL", "example.org")
    assert dustup("open", "--db", db).exit_code == 2
    assert served == [read_mail_url(url)]
