"""Notices, against a real SMTP server and a webhook receiver on loopback."""

import pytest

from dustup.errors import BadInput
from dustup.notify import addresses
from dustup.notify.courier import RETRIES
from dustup.notify.mail_server import read_mail_url
from dustup.store import outbox
from tests.notify.support import drain, page
from tests.support.web import news, post


def test_a_round_is_announced_and_only_the_late_are_reminded(
    server, game, courier, mailbox, channel
):
    game.do("GM", "open_scene", name="Lobby")
    game.do("GM", "open_round")
    drain(courier)
    assert {to[0] for to, _ in mailbox.got} == {f"{n}@example.org" for n in ("Ada", "Bo", "Cy")}
    assert all(len(to) == 1 for to, _ in mailbox.got)
    assert channel.got and not any("@everyone" in text for text in channel.got)
    game.do("Ada", "declare", text="I wait.")
    game.do("Bo", "declare", text="So do I.")
    drain(courier)
    mailbox.got.clear()
    for _ in range(2):
        server.wait(11.9 * 3600)
        game.view("GM")
        drain(courier)
    assert [to for to, _ in mailbox.got] == [["Cy@example.org"]]


def test_no_secret_is_sent_and_a_note_is_not_even_mentioned(game, courier, mailbox, channel):
    game.do("GM", "open_scene", name="Lobby")
    drain(courier)
    mailbox.got.clear(), channel.got.clear()
    game.do("Ada", "post", text="MARKER", to=["Bo"])
    drain(courier)
    assert ([to for to, _ in mailbox.got], channel.got) == ([["Bo@example.org"]], [])
    game.do("GM", "open_round")
    game.do("Ada", "declare", text="MARKER", attack="Bo", weapon="Laser", secret=True)
    game.do("GM", "close_round")
    game.do("GM", "roll", dice={"Ada": 1})
    game.do("GM", "publish")
    drain(courier)
    everything = repr((mailbox.got, channel.got))
    assert channel.got and "MARKER" not in everything and "Laser" not in everything
    assert not any(game.seat(name).token in everything for name in ("Ada", "Bo", "Cy", "GM"))


def test_a_split_partys_scene_is_not_public(game, courier, mailbox, channel):
    game.do("GM", "open_scene", name="MARKER", characters=["Ada"])
    game.do("GM", "open_round")
    drain(courier)
    assert ({to[0] for to, _ in mailbox.got}, channel.got) == ({"Ada@example.org"}, [])


def test_mail_waits_while_the_server_is_down_and_the_gm_sees_it(server, game, courier, mailbox):
    mailbox.smtp.stop()
    post(game, "Ada", "notices/mail", then="test")
    drain(courier)
    assert "Will try again" in game.client("GM").get("notices").text
    mailbox.up()
    drain(courier)
    assert mailbox.got == []
    server.wait(RETRIES[0] + 1)
    drain(courier)
    assert len(mailbox.got) == 1
    assert "Failures" not in game.client("GM").get("notices").text


def test_a_dead_webhook_is_reported_and_at_last_given_up(server, game, courier, channel):
    channel.answers = [(500, {}, None)] * 20
    post(game, "GM", "notices/discord", then="test")
    for wait in (*RETRIES, RETRIES[-1], 10**6):
        drain(courier)
        server.wait(wait + 1)
    drain(courier)
    assert channel.asked == len(RETRIES) + 2
    assert "Given up" in page(game, "GM")
    assert news(game, "GM", "seats").count("Posting to Discord is failing") == 1


def test_retry_after_is_obeyed(server, game, courier, channel):
    channel.answers = [(429, {"Retry-After": "900"}, None)]
    post(game, "GM", "notices/discord", then="test")
    game.do("GM", "pause")
    drain(courier)
    server.wait(890)
    drain(courier)
    assert channel.got == []
    server.wait(20)
    drain(courier)
    assert ["test" in text for text in channel.got] == [True, False]


@pytest.mark.parametrize("mail", [True, False])
def test_a_slow_service_holds_up_no_command_and_no_second_sender(
    game, courier, mailbox, channel, mail
):
    slow = mailbox if mail else channel
    slow.go.clear()
    post(game, *(("Ada", "notices/mail") if mail else ("GM", "notices/discord")), then="test")
    stop = courier.start()
    assert slow.arrived.wait(20)
    assert outbox.lease(courier.store, courier.clock(), mail=mail) is None
    stop.set()
    game.do("GM", "award", character="Cy", points=1)
    assert slow.got == []
    slow.go.set()


def test_long_text_is_cut_to_discords_limit(server, game, courier, channel):
    server.store.note("url", "https://games.example.org")
    with server.store.lock(game.id) as tx:
        tx.post([("", "<@&1> @here " + "\N{GRINNING FACE}" * 3000)], courier.clock())
    drain(courier)
    [text] = channel.got
    assert 1990 < len(text.encode("utf-16-le")) // 2 <= 2000
    assert text.endswith("…\nhttps://games.example.org")
    assert "@here" not in text and "<@&" not in text


def test_a_replaced_player_gets_no_more_mail(game, courier, mailbox):
    game.do("GM", "pause")
    post(game, "GM", f"seats/{game.seat('Ada').id}/replace")
    drain(courier)
    assert {to[0] for to, _ in mailbox.got} == {"Bo@example.org", "Cy@example.org"}


@pytest.mark.parametrize(
    "typed",
    [
        "http://other.invalid/api/webhooks/1/a",
        "https://discord.com.other.invalid/api/webhooks/1/a",
        "https://discord.com@other.invalid/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/a?template=x",
        "json://other.invalid",
        "a@example.org,b@example.org",
        "a@example.org&smtp=other.invalid",
        "a@example.org\nBcc: b@example.org",
    ],
)
@pytest.mark.parametrize("read", [addresses.mailbox, addresses.webhook])
def test_nobody_can_choose_a_host(read, typed):
    with pytest.raises(BadInput):
        read(typed)


def test_the_operator_is_told_of_a_bad_mail_url():
    with pytest.raises(BadInput, match="mailtos://"):
        read_mail_url("smtp.example.org")
