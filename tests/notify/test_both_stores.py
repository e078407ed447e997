"""Notices across a restart, on each kind of database."""

import pytest

from dustup.games.paranoia.rules.history.posts import NEW_POST
from tests.notify.support import courier_of, drain
from tests.support.serving import Running, Table
from tests.support.web import look


@pytest.fixture
def server(either_db):
    running = Running(either_db)
    yield running
    running.stop()


def test_what_waits_and_what_was_mailed_outlive_a_restart(
    either_db, server, game, mailbox, channel
):
    mailbox.refusals["Cy@example.org"] = "550 5.1.1 No such user"
    game.do("GM", "open_scene", name="Lobby")
    game.do("Ada", "post", text="One")
    for looks, mails in (False, 1), (False, 1), (True, 2):
        server.stop()
        server = Running(either_db, server.options)
        try:
            game = Table(server, game.id)
            if looks:
                look(game, "Bo")
            game.do("Ada", "post", text="Another")
            drain(courier_of(server))
        finally:
            server.stop()
        assert mailbox.lines("Bo") == ["A new scene has opened.", *[NEW_POST] * mails]
    assert mailbox.asked.count("Cy@example.org") == 1
    assert len(channel.got) == 5
