"""A notice reaches the address that was typed, or the page says why not."""

import pytest

from dustup.notify import discord
from dustup.notify.courier import RETRIES, STALE
from dustup.store import outbox
from tests.notify.support import HOOK, drain, page
from tests.support.web import post


def keep_trying(server, courier):
    for wait in RETRIES[:3]:
        drain(courier)
        server.wait(wait + 1)


def test_mail_goes_to_the_address_as_it_was_typed(game, courier, mailbox):
    typed = ["o'brien@example.org", "a+b+c@example.org", "_A.b-c=d@mail.example.xn--p1ai"]
    for address in typed:
        post(game, "Ada", "notices/mail", address=address, then="test")
        drain(courier)
    assert [to for to, _ in mailbox.got] == [[address] for address in typed]
    assert post(game, "Ada", "notices/mail", address="a..b@example.org").status_code == 400


def test_a_failed_notice_is_not_called_sent_once_its_address_is_cleared(
    server, game, courier, mailbox
):
    mailbox.refusals["Ada@example.org"] = "451 Try later"
    game.do("GM", "pause")
    drain(courier)
    game.do("GM", "resume")
    post(game, "Ada", "notices/mail", address="")
    keep_trying(server, courier)
    text = page(game, "Ada")
    assert ">Sent<" not in text and ">Given up<" in text and ">Not sent<" in text
    assert "451 Try later" in text and "address was removed" in text


def test_a_refused_address_is_tried_once_and_turned_off(server, game, courier, mailbox):
    mailbox.refusals["Ada@example.org"] = "550 5.1.1 <ada@example.org>: unknown in relay table"
    game.do("GM", "pause")
    game.do("GM", "resume")
    keep_trying(server, courier)
    game.do("GM", "pause")
    drain(courier)
    assert (mailbox.asked.count("Ada@example.org"), len(mailbox.lines("Bo"))) == (1, 3)
    assert "Mail is off. The mail server refused this address" in page(game, "Ada")
    for_gm = page(game, "GM")
    assert "refused this address" in for_gm and "ada@example.org" not in for_gm.lower()
    post(game, "Ada", "notices/mail", address="Ada2@example.org", then="test")
    drain(courier)
    assert len(mailbox.lines("Ada2")) == 1 and "Mail is off" not in page(game, "Ada")


def test_old_news_is_not_sent_when_mail_comes_back(server, game, courier, mailbox):
    good, server.options.mail = server.options.mail, None
    game.do("GM", "pause")
    drain(courier)
    server.wait(STALE / 1000)
    game.do("GM", "resume")
    server.options.mail = good
    drain(courier)
    assert mailbox.lines("Bo") == ["The game has resumed: the clocks are running."]
    assert "out of date" in page(game, "Bo")


def test_a_notice_timed_by_a_wrong_clock_does_not_wait_for_that_date(game, courier, mailbox):
    with courier.store.lock(game.id) as tx:
        tx.post([(game.seat("Bo").id, "Early")], courier.clock() + 30 * outbox.LONGEST_WAIT)
    drain(courier)
    assert mailbox.lines("Bo") == ["Early"]


@pytest.mark.parametrize(
    "fields",
    [
        {"webhook": f"{HOOK}?thread_id=77"},
        {"webhook": f"{HOOK}?wait=true&thread_id=77"},
        {"webhook": HOOK, "thread": "https://discord.com/channels/1/77"},
        {"thread": "https://discord.com/channels/1/5/threads/77"},
    ],
)
def test_notices_can_go_to_a_thread(game, courier, channel, fields):
    post(game, "GM", "notices/discord", **fields)
    game.do("GM", "pause")
    drain(courier)
    assert channel.places == ["77"]


def test_a_webhook_is_called_at_a_fixed_version_of_the_api():
    assert discord.API == "https://discord.com/api/v10/webhooks"


def test_a_forum_gets_one_post_for_all_its_notices(game, courier, channel):
    channel.forum = True
    game.do("GM", "pause")
    game.do("GM", "resume")
    drain(courier)
    assert channel.places == ["101", "101"]
    assert channel.threads == {"77": "An old thread", "101": "Hello @everyone"}


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [
        (404, 10015, "webhook was deleted"),
        (401, 50027, "copied whole"),
        (400, 10003, "thread was"),
        (400, 40067, "Make a post there yourself"),
    ],
)
def test_a_deleted_webhook_is_never_used_again(server, game, courier, channel, status, code, cause):
    channel.answers = [(status, {}, {"code": code, "message": "Unknown"})]
    game.do("GM", "pause")
    game.do("GM", "resume")
    keep_trying(server, courier)
    game.do("GM", "pause")
    assert post(game, "GM", "notices/discord", then="test").status_code == 400
    drain(courier)
    text = page(game, "GM")
    assert channel.asked == 1 and cause in text and "Discord is off" in text
    assert "Posting to Discord has been turned off" in page(game, "GM", "seats")
    post(game, "GM", "notices/discord", webhook=HOOK + "b", then="test")
    drain(courier)
    assert len(channel.got) == 1
