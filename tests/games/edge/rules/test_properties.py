"""Bots play the demo from `actions`, with GM corrections, waits and undo."""

from collections import Counter
from functools import cache
from random import Random

import msgspec
import pytest

from dustup.core.refusal import Refusal
from dustup.core.roles import GM
from dustup.engine.bots import complete
from dustup.engine.game import Engine
from dustup.engine.log import row_decoder
from dustup.games.edge.rules.model import events
from dustup.games.edge.rules.system import SYSTEM as EDGE
from tests.games.edge.rules.table import KLINIK, MINUTE, PUBLIC, WALL, demo, start
from tests.support.handouts import HANDOUT_COMMANDS

SEEDS = range(6)
LEFT_OUT = {"practice", "pause", "withdraw", *HANDOUT_COMMANDS}


def fill(action, rng, gm):
    """Bots know only names: here they also get tags, card numbers and likely values."""
    cast = list(gm.characters.values())
    command = complete(action, rng, [each.tag for each in cast])
    numbers = [copy.number for each in cast for copy in each.copies] or ["1"]
    likely = {
        "number": rng.choice(numbers),
        "spent": rng.sample(numbers, 1),
        "value": rng.choice(["2", "0", "", "yes", "nobody", "Drowned", "gear", "escape"]),
    }
    if action.do == "paper_result":
        likely |= {"popped": [command["victim"]], "killed": [], "looter": None}
    if action.do == "add_card" and rng.random() < 0.5:  # its other fields seldom agree by chance
        command = {name: command[name] for name in ("do", "name", "kind")}
    typed = command.keys() - action.given.keys()
    return command | {name: value for name, value in likely.items() if name in typed}


def check_invariants(game):
    state = game.engine.state
    hands = {who: [c.number for c in each.hand] for who, each in state.characters.items()}
    held = [
        (n, who) for who, numbers in (hands | {"": list(state.street)}).items() for n in numbers
    ]
    assert sorted(held) == sorted(state.holders.items())

    made = Counter()
    for event in (event for row in game.engine.log.standing() for event in row.events):
        match event:
            case events.Began():
                made.update(number for each in event.cast for number in each.numbers)
            case events.Arrived():
                made.update(event.identity.numbers)
            case events.Dealt():
                made[event.number] += 1
            case events.Discarded():
                made[event.number] -= 1
    assert made == Counter(number for number, _ in held)

    fighting = {
        f.id: fight.id for fight in state.fights.values() for f in fight.fighters if f.joined
    }
    for who, each in state.characters.items():
        assert each.fight == fighting.get(who, "")
        assert each.status in (
            ("fighting", "popped", "dead") if each.fight else ("active", "out", "dead", "reserve")
        )
        assert (each.status == "out") == (each.back_at is not None)
        if each.status == "out" and who not in state.timers:
            assert state.loans[who] in fighting
    assert {c.borrower: c.id for c in state.characters.values() if c.borrower} == state.loans.rows
    assert all(who in state.absent for who in state.loans)


@cache
def play(seed):
    rng = Random(seed)
    rules = {"tie": ("both", "beater", "nobody")[seed % 3], "self_service_klinik": bool(seed % 2)}
    game, accepted = start(demo() | {"house_rules": rules | {"minutes_out": 4}}), set()
    for step in range(900):
        if rng.random() < 0.05:
            game.wait(MINUTE)
        gm = game.view()
        busy = [name for fight in gm.fights for name in fight.waiting_for]
        name = rng.choice(busy if busy and rng.random() < 0.7 else list(gm.characters))
        seat = rng.choices([game.player(name), KLINIK, GM], [12, 3, 2])[0]
        actions = [a for a in game.view(seat).actions if a.do not in LEFT_OUT]
        if not actions:
            continue
        answers = [a for a in actions if a.do.endswith("_take")]  # or few would ever be given
        action = rng.choice(answers if answers and rng.random() < 0.3 else actions)
        command, before = fill(action, rng, gm), game.engine.state.contents()
        try:
            game.apply(command, seat)
            accepted.add(action.do)
        except Refusal as refusal:
            assert action.open, (seed, command, refusal)
            assert game.engine.state.contents() == before
        if step % 10 == 0 or action.do in ("undo", "void"):
            check_invariants(game)
        if step % 100 == 99:  # an undo from some way back
            rows = [row.seq for row in game.engine.log.standing() if row.kind == "command"]
            game.apply({"do": "undo", "row": rng.choice(rows[-30:]), "reason": "test"})
            check_invariants(game)
    return game, accepted


@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_keeps_the_invariants_and_replays(seed):
    game, _ = play(seed)
    rows = [row_decoder(EDGE).decode(msgspec.json.encode(row)) for row in game.rows]
    again = Engine(EDGE, game.engine.state.key, game.engine.dice)
    again.load(rows)
    assert again.state.contents() == game.engine.state.contents()
    for seat in (GM, KLINIK, WALL, PUBLIC):
        assert again.view(seat) == game.engine.view(seat)
    for table in again.state.tables.values():
        stored = msgspec.json.encode(table.rows)
        assert msgspec.json.decode(stored, type=dict[str, table.kind]) == table.rows
    assert EDGE.check(EDGE.export(again.state)) == []


def test_every_command_but_the_upload_is_offered_and_gets_played():
    unplayed = {kind.__struct_config__.tag for kind in EDGE.own_commands}
    for seed in range(5 * len(SEEDS)):  # some commands are rarely accepted
        unplayed -= play(seed)[1]
        if len(unplayed) <= 1:
            break
    assert unplayed == {"revise"}
