import ssl

import pytest
import trustme

from dustup.notify.mail_server import read_mail_url
from tests.notify.receivers import Channel, Mailbox
from tests.notify.support import HOOK, SCENARIO, URL, courier_of
from tests.support.web import post


@pytest.fixture(scope="session")
def authority(tmp_path_factory):
    """A certificate authority's file, and a server's context with a certificate from it."""
    ca, path = trustme.CA(), tmp_path_factory.mktemp("authority") / "ca.pem"
    ca.cert_pem.write_to_path(path)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    ca.issue_cert("127.0.0.1").configure_cert(context)
    return str(path), context


@pytest.fixture
def mailboxes(authority, monkeypatch):
    """Starts mail servers. The system trusts nothing, as on a Mac, and certifi trusts them."""
    monkeypatch.setenv("SSL_CERT_FILE", "")
    monkeypatch.setenv("SSL_CERT_DIR", "")
    monkeypatch.setattr("certifi.where", lambda: authority[0])
    started = []

    def start(tls=True, ssl=False):
        started.append(Mailbox(authority[1] if tls else None, ssl))
        return started[-1]

    yield start
    for box in started:
        box.smtp.stop()


@pytest.fixture
def mailbox(mailboxes):
    return mailboxes()


@pytest.fixture
def channel(monkeypatch):
    receiver = Channel()
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr("dustup.notify.discord.API", f"http://127.0.0.1:{receiver.server_port}")
    yield receiver
    receiver.shutdown()
    receiver.server_close()


@pytest.fixture
def courier(server, channel):
    return courier_of(server)


@pytest.fixture
def game(server, mailbox):
    server.options.mail = read_mail_url(mailbox.url())
    server.store.note("url", URL)
    table = server.new(SCENARIO)
    for name in "Ada", "Bo", "Cy":
        assert post(table, name, "notices/mail", address=f"{name}@example.org").status_code == 303
    assert post(table, "GM", "notices/discord", webhook=HOOK).status_code == 303
    return table
