"""The parts of a view that are kept between commands equal those that are made afresh."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

from dustup.core.refusal import Refusal
from dustup.core.roles import GM
from dustup.games.paranoia.rules.views.conversations import conversations
from tests.games.paranoia.rules.table import PLAYERS, Table
from tests.games.paranoia.rules.test_properties import pick


def seen(table, viewer):
    view = table.game.engine.view(viewer)
    return msgspec.json.encode(view), set(table.state.trace.reads)


@pytest.mark.parametrize("seed", range(3))
def test_kept_parts_give_the_same_view_and_wake_it_on_the_same_keys(seed):
    table, rng = Table(seed=seed).scene(), Random(seed)
    seats = [table.viewer(name) for name in PLAYERS]
    for _ in range(120):
        who, _, command = pick(table, rng, seats, but=("remove",))
        with suppress(Refusal):
            table.game.apply(command, who)
        for viewer in GM, seats[0]:
            kept, memo = seen(table, viewer), table.state.memo
            table.state.memo = {}
            assert kept == seen(table, viewer), command
            table.state.memo = memo


def test_conversations_outlast_a_post_and_follow_a_note_a_rename_a_withdrawal_and_an_undo():
    table = Table().scene().by("Ada", "post", text="Psst.", to=[])

    def talks():
        return [(*t.people, len(t.refs)) for t in conversations(table.state, "")]

    first = conversations(table.state, "")
    table.by("Bo", "post", text="Hello.")
    assert conversations(table.state, "") is first
    assert talks() == [("Ada", 1)]
    table.gm("edit", character="Ada", field="name", expect="Ada", value="Eve")
    assert talks() == [("Eve", 1)]
    table.gm("post", text="Yes?", to=["Eve"])
    assert talks() == [("Eve", 2)]
    table.gm("withdraw_post", post=list(table.state.posts.rows)[-1])
    assert talks() == [("Eve", 2)]
    table.gm("undo", reason="No.")
    assert talks() == [("Eve", 1)]
