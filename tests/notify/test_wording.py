"""A notice is true when it is sent, gives the deadline, and has no link that would not open."""

import re
from datetime import UTC, datetime

import pytest

from dustup.games.paranoia.rules.history.notices import CLOSES_SOON
from dustup.notify.reach import others_can_open
from tests.notify.support import drain, page

HOUR = 3600


@pytest.fixture
def round_(game, courier):
    game.do("GM", "open_scene", name="Lobby")
    game.do("GM", "open_round")
    drain(courier)
    return game


def last(mailbox, name):
    return next(text for to, text in reversed(mailbox.got) if to == [f"{name}@example.org"])


def test_notices_give_the_deadline_as_it_stands(server, round_, courier, mailbox, channel):
    view = round_.view("Ada")
    at = (view["scene"]["round"]["deadline"] + view["clock"]["offset"]) // 1000
    when = datetime.fromtimestamp(at, UTC)
    assert f"{when.day} {when:%B at %H:%M} UTC, 1 day after this was sent." in last(mailbox, "Ada")
    assert f"Round 1 has opened. Round 1 closes on <t:{at}:F>." in channel.got[-1]
    round_.do("GM", "pause")
    server.wait(5 * HOUR)
    drain(courier)
    assert "Round 1 closes 1 day after the game resumes." in last(mailbox, "Ada")
    round_.do("GM", "resume")
    drain(courier)
    assert abs(int(re.search(r"<t:(\d+)", channel.got[-1])[1]) - at - 5 * HOUR) < 60


@pytest.mark.parametrize(
    ("who", "command", "sent"),
    [
        ("Bo", {"do": "declare", "text": "I wait."}, 1),
        ("Ada", {"do": "declare", "text": "I wait."}, 0),
        ("GM", {"do": "close_round"}, 0),
        ("GM", {"do": "extend", "hours": 48}, 0),
        ("GM", {"do": "end"}, 0),
    ],
)
def test_a_retried_reminder_goes_only_if_it_is_still_true(
    server, round_, courier, mailbox, who, command, sent
):
    mailbox.refusals["Ada@example.org"] = "451 Try later"
    server.wait(19 * HOUR)
    round_.view("GM")
    drain(courier)
    assert CLOSES_SOON in page(round_, "Ada")
    round_.send(who, command).raise_for_status()
    mailbox.refusals.clear()
    server.wait(HOUR)
    drain(courier)
    assert mailbox.lines("Ada").count(CLOSES_SOON) == sent
    assert ("UTC, 4 hours after" in last(mailbox, "Ada")) == (command["do"] == "declare" and sent)


def test_whoever_forfeits_is_told_so_in_one_mail(server, round_, courier, mailbox, channel):
    round_.do("Ada", "declare", text="I wait.")
    mailbox.got.clear()
    server.wait(25 * HOUR)
    round_.view("GM")
    drain(courier)
    closed = "Round 1 has closed."
    assert mailbox.lines("Ada") == [closed]
    assert mailbox.lines("Bo") == [f"{closed} You had not declared, so you forfeit your action."]
    assert "forfeit" not in "".join(channel.got)


@pytest.mark.parametrize(
    ("url", "linked", "one_click"),
    [
        ("http://127.0.0.1:8040", False, False),
        ("http://192.168.1.20:8040", False, False),
        ("http://games.example.org", True, False),
        ("https://games.example.org", True, True),
    ],
)
def test_links_go_out_only_if_they_would_open(
    server, game, courier, mailbox, channel, url, linked, one_click
):
    server.store.note("url", url)
    game.do("GM", "pause")
    drain(courier)
    assert (url in last(mailbox, "Ada"), url in channel.got[0]) == (linked, linked)
    assert (b"List-Unsubscribe:" in mailbox.raw[0]) == linked
    assert (b"List-Unsubscribe-Post" in mailbox.raw[0]) == one_click
    assert ("carry no link" in page(game, "GM")) != linked


@pytest.mark.parametrize(
    ("hosts", "nearby", "anywhere"),
    [
        ("localhost LOCALHOST. a.localhost 127.0.0.2 0.0.0.0 [::1] [::ffff:127.0.0.1]", 0, 0),
        ("192.168.1.20 10.0.0.2 [fe80::1] laptop laptop.local", 1, 0),
        ("games.example.org 127.example.org", 1, 1),
    ],
)
def test_who_can_open_an_address(hosts, nearby, anywhere):
    for url in (f"http://{host}:8040" for host in hosts.split()):
        assert (others_can_open(url), others_can_open(url, anywhere=True)) == (nearby, anywhere)
