"""However a state is reached, it equals the fold of the rows that stand, in the same order."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

from dustup.core.refusal import Refusal
from dustup.engine.game import Engine
from tests.engine.tables import edge, send
from tests.games.edge.rules import test_properties as edge_bots
from tests.games.paranoia.rules import test_properties as paranoia_bots
from tests.games.paranoia.rules.table import PLAYERS, Table


def facts(engine):
    return msgspec.json.encode((engine.state.contents(), engine.progress))


def slowly(game, head):
    engine = Engine(game.system, game.engine.state.key, None)
    undone = {seq for row in game.rows[:head] for seq in row.voids}
    for row in (row for row in game.rows[:head] if row.seq not in undone):
        for event in row.events:
            engine._evolve(event, row.seq, row.at, row.wall)
        engine._count(row)
    return facts(engine)


def undo_some_way_back(game, rng):
    back = rng.choice([1, 3, 10, 40, 200])
    with suppress(Refusal):
        game.apply({"do": "undo", "row": rng.choice(game.rows[-back:]).seq})


def played_edge(seed):
    return edge_bots.play(seed)[0]


def played_paranoia(seed):
    rng, table = Random(seed), Table({}, seed).scene()
    seats = [table.viewer(name) for name in PLAYERS]
    for step in range(250):
        if rng.random() < 0.04:
            table.hours(rng.choice([1, 20, 90]))
        who, _, command = paranoia_bots.pick(table, rng, seats)
        with suppress(Refusal):
            table.game.apply(command, who)
        if step % 25 == 24:
            undo_some_way_back(table.game, rng)
    return table.game


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("play", [played_edge, played_paranoia])
def test_every_way_to_a_state_gives_what_the_whole_log_does(play, seed):
    game, rng = play(seed), Random(seed)
    for _ in range(12):
        assert facts(game.engine) == slowly(game, len(game.rows))
        row = rng.randint(len(game.rows) // 2, len(game.rows))
        assert facts(game.engine.as_at(row)) == slowly(game, row)
        undo_some_way_back(game, rng)
    assert sum(bool(row.voids) for row in game.rows) >= 10

    follower, head = Engine(game.system, game.engine.state.key, None), 0
    while head < len(game.rows):  # another server follows, and now and then a commit fails
        rows = game.rows[head : head + rng.choice([1, 2, 7, 30, 90])]
        follower.load(rows)
        if any(row.voids for row in rows):
            follower.rewind(head)
            assert facts(follower) == slowly(game, head)
            follower.load(rows)
            assert facts(follower) == slowly(game, head + len(rows))
        head += len(rows)
    assert facts(follower) == facts(game.engine)


def test_an_undo_keeps_later_pauses_and_new_players():
    game = edge()
    for _ in range(3):
        send(game, do="announce", text="Stays.")
        row = send(game, do="announce", text="Goes.")
        send(game, do="pause")
        game.wait(1_000)
        send(game, do="resume")
        game.hand_over("Ada")
        assert facts(game.engine.as_at(row)) == slowly(game, row)
        send(game, do="undo", row=row)
        assert facts(game.engine) == slowly(game, len(game.rows))
