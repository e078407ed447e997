"""Phones, the port, mail and copies, from the operator's page."""

import socket
import time

import httpx
import pytest

from dustup.backup.rotation import Rotation
from dustup.notify import mail
from dustup.notify.mail_server import MailServer
from dustup.web import server as web_server
from dustup.web.http import settings
from dustup.web.http.site import Options
from dustup.web.operator_settings.saved import read_settings
from tests.notify.receivers import Mailbox
from tests.support.postgres import free_port
from tests.support.serving import Running
from tests.support.web import EDGE
from tests.web.pages.operator.support import get, post, refusal

OTHER = "127.0.0.2"  # stands in for the wifi: a server on 127.0.0.1 alone does not answer there


@pytest.fixture
def addresses(monkeypatch):
    found = [OTHER, "127.0.0.3"]
    monkeypatch.setattr(settings, "lan_addresses", lambda: list(found))
    return found


@pytest.fixture(params=[False, True], ids=["loop", "thread"])
def either_server(request, monkeypatch):
    monkeypatch.setattr(web_server, "ACCEPT_IN_THREAD", request.param)
    return request.getfixturevalue("server")


def restarted(server, **options):
    server.stop()
    return Running(server.store.database.name, Options(**options))


def test_phones_are_let_in_and_shut_out_while_it_runs(addresses, either_server):
    server = either_server
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((OTHER, server.port))
    assert post(server, "settings/phones", lan="on").status_code == 303
    assert server.options.url == server.store.notes()["url"] == f"http://{OTHER}:{server.port}"
    with socket.create_connection((OTHER, server.port), 20) as phone:
        phone.sendall(b"HEAD /join HTTP/1.1\r\nHost: venue\r\n\r\n")
        assert phone.recv(9999).startswith(b"HTTP/1.1 200")
        assert post(server, "settings/phones", lan="off").status_code == 303
        assert phone.recv(1) == b""
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((OTHER, server.port))
    assert "Only this computer" in get(server, "settings").text


def test_the_chosen_address_is_used_whenever_the_laptop_has_it(addresses, monkeypatch, request):
    monkeypatch.setattr(settings, "_LOOK_EVERY", 0.02)
    server = request.getfixturevalue("server")
    post(server, "settings/phones", lan="on")
    assert "no longer has" in refusal(post(server, "settings/phones", address="10.9.9.9"))
    post(server, "settings/phones", address="127.0.0.3")
    assert server.options.url == f"http://127.0.0.3:{server.port}"
    addresses.pop()
    while OTHER not in server.options.url:
        time.sleep(0.02)
    while "You chose 127.0.0.3" not in get(server, "settings").text:
        time.sleep(0.02)
    addresses.append("127.0.0.3")
    while OTHER in server.options.url:
        time.sleep(0.02)


def test_a_busy_port_is_explained_and_the_server_stays_where_it_was(addresses, either_server):
    server = either_server
    with socket.create_server(("127.0.0.1", 0)) as taken:
        answer = post(server, "settings/port", port=taken.getsockname()[1])
    assert "Choose another port" in refusal(answer)
    assert "from 1 to 65535" in refusal(post(server, "settings/port", port="99999"))
    with socket.create_server((OTHER, server.port)):
        assert "Cannot listen" in refusal(post(server, "settings/phones", lan="on"))
    socket.create_connection(("127.0.0.1", server.port)).close()
    assert not server.server.app.state.settings.saved.lan

    moved = f"http://127.0.0.1:{(port := free_port())}"
    assert f"{moved}/operator/settings" in post(server, "settings/port", port=port).text
    assert httpx.get(f"{moved}/healthz", verify=False, trust_env=False).status_code == 200
    assert server.store.notes()["url"] == moved


def test_copies_begin_at_once_and_go_on_after_a_restart(server, tmp_path):
    game, stick = server.new(EDGE), tmp_path / "My Stick"
    assert "no such folder" in refusal(post(server, "settings/copies", folder=stick))
    assert "whole path" in refusal(post(server, "settings/copies", folder="stick"))
    assert "could not be written" in refusal(post(server, "settings/copies", folder="/proc"))
    assert server.options.backups is None
    stick.mkdir()
    assert ">My Stick</a>" in get(server, f"settings/copies?in={tmp_path}").text
    assert post(server, "settings/copies", folder=f'"{stick}"').status_code == 303
    (first,) = stick.iterdir()
    assert first.name in get(server, "restore").text
    game.do("GM", "announce", text="Later.")
    again = restarted(server)
    try:
        assert again.options.backups.folder == stick
        assert "whole path" in refusal(post(again, "settings/copies", folder=""))
        assert again.options.backups.folder == stick
        post(again, "settings/copies", off="yes")
        assert again.options.backups is None
    finally:
        again.stop()


def test_mail_is_tried_before_it_is_saved_and_its_password_goes_nowhere(server):
    mailbox = Mailbox()
    good = {"sender": "gm@example.org", "host": "127.0.0.1", "security": "insecure"}
    good["port"] = mailbox.port
    try:
        assert post(server, "settings/mail", **good, to="me@example.org").status_code == 303
        assert len(mailbox.got) == 1
        bad = post(server, "settings/mail", **good | {"port": free_port()})
        assert "Nothing was changed" in refusal(bad)
        assert "address to come from" in refusal(
            post(server, "settings/mail", **good | {"sender": ""})
        )
    finally:
        mailbox.smtp.stop()
    assert server.options.mail.port == mailbox.port
    secret = MailServer("127.0.0.1", 1, "ssl", "gm@example.org", user="gm", password="hunter2")
    server.server.app.state.settings.save(mail=secret)
    again = restarted(server)
    try:
        assert again.options.mail == secret
        assert "hunter2" not in get(again, "settings").text
        assert b"hunter2" not in post(again, "backup").content
        post(again, "settings/mail", off="yes")
        assert again.options.mail is None
    finally:
        again.stop()


def test_a_flag_overrides_a_setting_and_leaves_it_saved(server, tmp_path):
    post(server, "settings/copies", folder=tmp_path)
    flagged = Rotation(server.store, tmp_path / "flagged")
    again = restarted(server, backups=flagged)
    try:
        assert "cannot change here" in refusal(post(again, "settings/copies", off="yes"))
        assert again.options.backups is flagged
        assert again.server.app.state.settings.saved.copies == str(tmp_path)
    finally:
        again.stop()


def test_settings_that_cannot_be_read_or_saved_are_explained(addresses, server, tmp_path):
    (tmp_path / "games.db-settings.json").write_text('{"lan": tru')
    (tmp_path / "games.db-settings.json.part").mkdir()
    again = restarted(server)
    try:
        assert "cannot be read" in get(again).text
        assert "cannot be saved" in refusal(post(again, "settings/phones", lan="on"))
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection((OTHER, again.port))
    finally:
        again.stop()


def test_a_port_that_browsers_will_not_open_is_refused(server):
    for port in 6666, 6000, 25:
        assert "Browsers keep" in refusal(post(server, "settings/port", port=port))
    assert not server.server.app.state.settings.saved.port


def test_saved_outlook_settings_open_and_can_only_be_replaced(server, monkeypatch):
    tried, me = [], "gm@hotmail.com"
    monkeypatch.setattr(mail, "check", lambda settings, _to: tried.append(settings))
    old = MailServer("smtp-mail.outlook.com", 587, "starttls", me, user=me, password="one")
    server.server.app.state.settings.save(mail=old)
    assert read_settings(server.store.local_path("settings.json")).mail == old
    form = {"security": "starttls", "password": "two"}
    for more in {}, {"host": old.host, "user": me}:
        assert "Microsoft no" in refusal(post(server, "settings/mail", **form, **more, sender=me))
    post(server, "settings/mail", **form, host=old.host, user=me, sender="gm@gmail.com")
    assert [each.host for each in tried] == ["smtp.gmail.com"]


def test_a_password_goes_with_its_own_address_to_its_own_server(server, monkeypatch):
    tried = []
    monkeypatch.setattr(mail, "check", lambda settings, _to: tried.append(settings))
    form = {"security": "starttls", "password": "one"}
    post(server, "settings/mail", **form, sender="gm@example.org", host="smtp.example.org")
    assert tried[-1].user == "gm@example.org"
    post(server, "settings/mail", **form, sender="gm@gmail.com")
    form |= {"host": tried[-1].host, "user": tried[-1].user, "port": tried[-1].port}
    post(server, "settings/mail", **form | {"password": "two"}, sender="me@fastmail.com")
    assert "fastmail" in tried[-1].host and tried[-1].user == "me@fastmail.com"


@pytest.mark.parametrize("plugged_in", [True, False])
def test_stopping_makes_the_last_copy_or_says_that_it_could_not(server, tmp_path, plugged_in):
    game, stick = server.new(EDGE), tmp_path / "stick"
    stick.mkdir()
    post(server, "settings/copies", folder=stick)
    game.do("GM", "announce", text="The very last word.")
    if not plugged_in:
        stick.rename(tmp_path / "pocket")
    page = post(server, "stop", stop="yes").text
    assert ("may lack the latest play" in page) != plugged_in
    assert any(b"very last word" in copy.read_bytes() for copy in stick.glob("*.db")) == plugged_in
