"""Notices across a restart, on each kind of database."""

import pytest

from dustup.games.paranoia.rules.history.posts import NEW_POST
from dustup.notify.courier import Courier
from tests.notify.support import drain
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
    mailbox.refusals["Cy@example.org"] = "550 No such user"
    game.do("GM", "open_scene", name="Lobby")
    game.do("Ada", "post", text="One")
    for looks, mails in (False, 1), (False, 1), (True, 2):
        server.stop()
        server = Running(either_db, server.options)
        try:
            game, mail = Table(server, game.id), server.options.mail
            if looks:
                look(game, "Bo")
            game.do("Ada", "post", text="Another")
            drain(
                Courier(
                    server.host.runtime.systems,
                    server.store,
                    server.host.runtime.clock,
                    lambda mail=mail: mail,
                )
            )
        finally:
            server.stop()
        assert mailbox.lines("Bo") == ["A new scene has opened.", *[NEW_POST] * mails]
    assert mailbox.asked.count("Cy@example.org") == 1
    assert len(channel.got) == 5
