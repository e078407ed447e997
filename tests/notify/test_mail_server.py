"""The operator's mail URL, and trying the settings that it gives."""

import socket
from dataclasses import replace
from email import message_from_bytes, policy

import pytest

from dustup.errors import BadInput
from dustup.notify import mail
from dustup.notify.mail_server import read_mail_url
from dustup.web.operator_settings.saved import read_settings
from tests.fixtures.shown import SERVERS
from tests.notify.receivers import USER

FROM = "?from=a@b.org"


@pytest.mark.parametrize(
    ("url", "meant"),
    [
        (f"mailtos://u:p@smtp.b.org{FROM}", "smtp.b.org 587 starttls u p a@b.org"),
        (f"mailtos://u:p@smtp.b.org:26/{FROM}&mode=SSL", "smtp.b.org 26 ssl u p a@b.org"),
        (f"mailtos://u:p@smtp.b.org{FROM}&mode=ssl", "smtp.b.org 465 ssl u p a@b.org"),
        (f"mailto://b.org:1025{FROM}&", "b.org 1025 insecure   a@b.org"),
        (f"mailto://u@b.org:25{FROM}", "b.org 25 insecure u  a@b.org"),
        ("mailto://localhost", "localhost 25 insecure   root@localhost"),
        ("mailtos://u:p+%2F@b.org", "b.org 587 starttls u p+/ u@b.org"),
        ("mailtos://u%40c.org:p@b.org:44", "b.org 44 starttls u@c.org p u@b.org"),
        (f"mailtos://u:p@[::1]:2{FROM}", "::1 2 starttls u p a@b.org"),
        ("mailto://u:p@gmail.com", "smtp.gmail.com 587 starttls u@gmail.com p u@gmail.com"),
        ("mailto://u:p@sent.com", "smtp.fastmail.com 465 ssl u@sent.com p u@sent.com"),
        ("mailto://u:p@yandex.ru", "smtp.yandex.ru 465 ssl u p u@yandex.ru"),
        ("mailtos://u@b.org:p@smtp.b.org", "smtp.b.org 587 starttls u@b.org p u@b.org"),
        (f"mailtos://u:p/w@b.org{FROM}", "b.org 587 starttls u p/w a@b.org"),
        (f"mailtos://u@c.org:12/w@b.org:26{FROM}", "b.org 26 starttls u@c.org 12/w a@b.org"),
        (f"mailtos://u:p@?#:w@b.org{FROM}", "b.org 587 starttls u p@?#:w a@b.org"),
        ("mailto://b.org?from=The+GM+<a+b@b.org>", "b.org 25 insecure   a+b@b.org"),
    ],
)
def test_a_url_reads_as_it_was_meant(url, meant):
    got = read_mail_url(url)
    assert f"{got.host} {got.port} {got.security} {got.user} {got.password} {got.sender}" == meant


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("https://u:SECRET@b.org", "not a mail server's URL"),
        (f"mailtos://u:SECRET@{FROM}", "needs a name"),
        (f"mailtos://u:SECRET@b..org{FROM}", "needs a name"),
        ("mailtos://u:SECRET", "name and port"),
        ("mailtos://u:SECRET@b.org:99999", "port must be"),
        ("mailtos://u:SECRET@b.org?mode=tls", "mode must be"),
        ("mailtos://b.org", "address to come from"),
        ("mailtos://u:SECRET@b.org?name=1%0ABcc:x", "one line"),
        ("mailtos://_?user=u&pass=SECRET", "no option 'user': put the login in the URL itself"),
        ("mailtos://u@b.org?Pass=a&SECRET", "no option 'Pass': put the login in the URL itself"),
        ("mailtos://u:SECRET@b.org?smtp=s.b.org", "no option 'smtp': put the host in"),
        ("mailtos://u:SECRET@b.org?port=44", "no option 'port': put the port in"),
        ("mailtos://u:SECRET@b.org?cto=30", "no option 'cto': remove it. The options are from, "),
        ("mailtos://u:SECRET@b.org?+X-A=1", r"no option '\+X-A': remove it"),
        (f"mailtos://u:SECRET@b.org{FROM}&bcc=", "no option 'bcc': remove it"),
        ("mailtos://u:SECRET@b.org/x@y.org", "Remove the path"),
        (f"mailto://b.org:1025/x@y.org{FROM}", "Remove the path"),
        (f"mailto://u@b.org:25/x@y.org{FROM}", "Remove the path"),
    ],
)
def test_a_url_that_cannot_work_is_refused_without_its_password(url, cause):
    with pytest.raises(BadInput, match=cause) as error:
        read_mail_url(url)
    assert "SECRET" not in str(error.value)


@pytest.mark.parametrize("mode", ["starttls", "ssl", "insecure"])
def test_good_settings_pass_and_send(mailboxes, mode):
    box = mailboxes(tls=mode != "insecure", ssl=mode == "ssl")
    more = f"&mode={mode}&name=Zoë+GM&reply=r@example.org"
    server = read_mail_url(box.url("", more=more) if mode == "insecure" else box.url(more=more))
    assert (mail.check(server), box.got) == ("", [])
    assert mail.check(server, "Ada@example.org") == ""
    sent = message_from_bytes(box.raw[0], policy=policy.default)
    assert [sent[name] for name in ("From", "To", "Reply-To")] == [
        "Zoë GM <dustup@example.org>",
        "Ada@example.org",
        "r@example.org",
    ]


def test_saved_settings_keep_what_a_url_can_no_longer_give(mailbox):
    settings = read_settings(SERVERS / "settings.json")
    assert (settings.port, settings.lan, settings.copies) == (8123, True, "/media/stick/dustup")
    saved = settings.mail
    assert (saved.host, saved.port, saved.timeout) == ("smtp.example.org", 2587, 30)
    assert (saved.user, saved.password) == ("gm@example.org", "open sesame")
    mailbox.password = saved.password
    here = replace(saved, host="127.0.0.1", port=mailbox.port, user=USER)
    assert mail.check(here, "Ada@example.org") == ""
    sent = message_from_bytes(mailbox.raw[0], policy=policy.default)
    assert [sent[name] for name in ("From", "Reply-To", "X-Game")] == [
        "Zoë GM <dustup@example.org>",
        "replies@example.org",
        "soup",
    ]


def test_a_password_can_have_accents(mailbox):
    mailbox.password = "smörgås"
    assert mail.check(read_mail_url(mailbox.url(f"{USER}:smörgås@"))) == ""
    assert "name or password" in mail.check(read_mail_url(mailbox.url(f"{USER}:smörgas@")))


def test_each_mistake_has_its_own_cause(mailboxes):
    box, plain = mailboxes(), mailboxes(tls=False)
    good = read_mail_url(box.url())
    with socket.socket() as closed, socket.create_server(("127.0.0.1", 0)) as silent:
        closed.bind(("127.0.0.1", 0))
        for changes, cause in [
            ({"password": "wrong"}, "refused the user name or password"),
            ({"password": ""}, "wants encryption or a password first"),
            ({"port": plain.port}, "offers no encryption (STARTTLS)"),
            ({"security": "insecure"}, "takes no password without encryption"),
            ({"security": "ssl"}, "may need STARTTLS"),
            ({"port": closed.getsockname()[1]}, "No mail server is listening"),
            ({"port": silent.getsockname()[1], "timeout": 0.1}, "did not answer in time"),
        ]:
            assert cause in mail.check(replace(good, **changes))


def test_an_unknown_certificate_is_refused_unless_the_operator_allows_it(mailbox, monkeypatch):
    monkeypatch.undo()
    assert "certificate cannot be trusted" in mail.check(read_mail_url(mailbox.url()))
    assert mail.check(read_mail_url(mailbox.url(more="&verify=no"))) == ""


def test_a_title_stays_in_its_header_and_the_stop_link_stays_whole(mailbox):
    link = "https://games.example.org/stop/" + "a" * 90
    title = "Łódź\r\nBcc: x@example.org =?utf-8?q?=0ABcc:_y@example.org?="
    mail.send(read_mail_url(mailbox.url()), "Ada@example.org", title, "Łódź", link)
    [raw] = mailbox.raw
    assert raw.isascii() and "Bcc" not in message_from_bytes(raw)
    assert f"List-Unsubscribe: <{link}>\r\n".encode() in raw
    assert mailbox.got[0][1].startswith("Łódź Bcc: x@example.org")
