"""Mail that fails is kept and retried, and whoever can mend it is told."""

import pytest

from dustup.notify.courier import RETRIES
from dustup.notify.mail_server import read_mail_url
from tests.notify.receivers import USER
from tests.notify.support import courier_of, drain, page
from tests.support.web import drawings, news, post

BANNER = "Mail is not going out."
PAUSED = "The game is paused: every clock has stopped."
RESUMED = "The game has resumed: the clocks are running."


def retry(server, courier, times):
    for wait in RETRIES[:times]:
        server.wait(wait + 1)
        drain(courier)


def operators_page(server):
    link = f"/join/{server.store.operator_token()}"
    server.http.post(link)
    return server.http.get(link, follow_redirects=True).text


@pytest.mark.parametrize(
    "reply",
    [
        "550 User has exceeded outgoing email quota",
        "550 5.4.5 Daily user sending limit exceeded",
        "554 5.7.1 Relay access denied",
        "550 5.1.1 <dustup@example.org>: Sender address rejected",
        "550 Blocked: 10.5.1.1",
        "550 5.1.10 Something else",
        "450 5.1.1 Try later",
    ],
)
def test_a_refusal_of_everyone_is_shown_and_loses_nothing(server, game, courier, mailbox, reply):
    mailbox.refusals = {f"{name}@example.org": reply for name in ("Ada", "Bo", "Cy")}
    game.do("GM", "pause")
    drain(courier)
    retry(server, courier, 1)
    assert BANNER in page(game, "GM", "") and reply[:3] in operators_page(server)
    assert BANNER not in page(game, "Ada", "") and "Mail is off" not in page(game, "Ada")
    mailbox.refusals.clear()
    game.do("GM", "resume")
    drain(courier)
    retry(server, courier, 2)
    assert [mailbox.lines(name) for name in ("Ada", "Bo", "Cy")] == [[PAUSED, RESUMED]] * 3
    assert BANNER not in page(game, "GM", "") + operators_page(server)


def test_a_wrong_password_is_shown_across_a_restart_until_it_is_mended(
    server, game, courier, mailbox
):
    good, server.options.mail = server.options.mail, read_mail_url(mailbox.url(f"{USER}:SECRET@"))
    game.do("Ada", "post", text="One", to=["Bo"])
    drain(courier)
    retry(server, courier, 5)
    server.host.runtime.warnings.report("mail", "")  # as in a new process
    drain(courier := courier_of(server))
    for text in page(game, "GM", ""), operators_page(server):
        assert f"{BANNER} The mail server refused the user name" in text and "SECRET" not in text
    server.options.mail = good
    drain(courier)
    assert mailbox.lines("Bo") == ["There is a private note to read."]
    assert BANNER not in page(game, "GM", "")


def test_a_gms_open_page_shows_the_trouble_as_it_comes(game, courier, mailbox):
    mailbox.password = "changed"
    with drawings(game, "GM") as drawn:
        assert BANNER not in next(drawn)
        post(game, "Ada", "notices/mail", then="test")
        drain(courier)
        assert any(BANNER in line for line in drawn)


@pytest.mark.parametrize("reply", ["550 No such user", "552 5.2.2 Over quota"])
def test_one_players_trouble_is_an_alert_and_a_new_address_ends_it(
    server, game, courier, mailbox, reply
):
    mailbox.refusals["Ada@example.org"] = reply
    game.do("GM", "pause")
    drain(courier)
    post(game, "Bo", "notices/mail", then="test")
    drain(courier)
    retry(server, courier, 5)
    text = page(game, "GM", "seats")
    assert news(game, "GM", "seats").count("Mail to Ada is failing") == 1 and BANNER not in text
    post(game, "Ada", "notices/mail", address="Ada2@example.org")
    drain(courier)
    assert mailbox.lines("Ada2") == [PAUSED]


@pytest.mark.parametrize("reply", ["550 5.1.1 Unknown", "553 No such domain (#5.1.2)"])
def test_the_gms_hear_of_an_address_that_is_turned_off(game, courier, mailbox, reply):
    mailbox.refusals["Ada@example.org"] = reply
    post(game, "Ada", "notices/mail", then="test")
    drain(courier)
    text = page(game, "GM", "seats")
    assert "Mail to Ada has been turned off" in text and BANNER not in text
    assert "turned off" not in page(game, "Bo", "")
