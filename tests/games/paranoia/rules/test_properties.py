"""Seeded bots play at random, and what must always hold is checked after each command."""

from collections import Counter
from contextlib import suppress
from random import Random

import msgspec
import pytest

from dustup.core.refusal import Refusal
from dustup.core.roles import GM
from dustup.engine.bots import complete
from dustup.engine.game import Engine
from dustup.engine.log import row_decoder
from dustup.games.paranoia.rules.system import SYSTEM as PARANOIA
from tests.games.paranoia.rules.table import PLAYERS, PUBLIC, Table
from tests.support.handouts import HANDOUT_COMMANDS

NAMES = (*PLAYERS, "Bot")
RULES = [
    {},
    {"wounds_escalate": True, "spend_cap": 4, "armour_order": "after_cap", "death_cost": 3},
]
# Left to chance alone, the bots would spend the game on paperwork and never finish a round.
WEIGHTS = {"declare": 12, "spend": 5, "open_round": 40, "roll": 40, "publish": 25, "resume": 9}
WEIGHTS |= {"overrule": 4, "arrive": 9, "allow": 9, "admit": 5, "applaud": 9, "undo": 2}
WEIGHTS |= {"schedule_clone": 9, "name_limb": 9, "hurt": 2}
WEIGHTS |= {"standing": 0.3, "away": 0.3, "post": 0.5, "open_scene": 0.7, "practice": 0.1}


def pick(table, rng, seats, but=()):
    who = rng.choice([GM, GM, *seats])
    actions = [
        action for action in table.view(who).actions if action.do not in (*but, *HANDOUT_COMMANDS)
    ]
    # A command offered once for each character must not crowd out the rare ones.
    offers = Counter(action.do for action in actions)
    weights = [WEIGHTS.get(action.do, 1) / offers[action.do] for action in actions]
    action = rng.choices(actions, weights)[0]
    return who, action, complete(action, rng, NAMES)


def assert_accounted_for(before, after, command):
    """Works out each player's points from the GM's two views alone."""
    rules = before.house_rules
    for name, old in before.characters.items():
        if command["do"] == "remove" and command["name"] == name:
            continue
        new, points = after.characters[name], old.perversity
        if command["do"] == "award" and name in command["character"]:
            points += command["points"]
        elif command["do"] == "debrief":
            points += command.get("perversity", {}).get(name, 0)
        sheets = [each for each in before.scenes if each.id == command.get("scene")]
        hits = []
        if command["do"] == "publish":
            spends = [s for s in sheets[0].spends if s.spender == name and not s.void]
            points -= sum(abs(spend.points) for spend in spends)
            hits = [line.result for line in sheets[0].draft if line.target == name]
        if old.status == "alive" and {new.status, *hits} & {"killed", "vaporized"}:
            points -= int(rules["death_cost"])
        assert new.perversity == max(0, points), (name, command)


def assert_no_round_is_stuck(table, view):
    offered = {(action.do, action.given.get("scene")) for action in view.actions}
    for sheet in view.scenes:
        if round_ := sheet.round:
            assert (round_.phase == "open") == bool(round_.waiting)
            assert (round_.phase == "open") == (f"deadline:{sheet.id}" in table.state.timers.rows)
            onward = {"open": "close_round", "closed": "roll", "rolled": "publish"}[round_.phase]
            assert (onward, sheet.id) in offered


def assert_replay_equals_live(table):
    stored = [msgspec.json.encode(row) for row in table.game.rows]
    rows = [row_decoder(PARANOIA).decode(row) for row in stored]
    replayed = Engine(PARANOIA, table.state.key, None)
    replayed.load(rows)
    assert replayed.state.contents() == table.state.contents()
    for name, kept in table.state.tables.items():
        snapshot = msgspec.json.encode(kept.rows)
        assert snapshot == msgspec.json.encode(replayed.state.tables[name].rows)
        assert msgspec.json.decode(snapshot, type=dict[str, kept.kind]) == kept.rows


def play(seed, steps):
    rng, table = Random(seed), Table(RULES[seed % 2], seed, Bo={"armour": "Reflec"}).scene()
    seats, sent, done = [table.viewer(name) for name in PLAYERS], [], Counter()
    for step in range(steps):
        if rng.random() < 0.04:
            table.hours(rng.choice([1, 20, 90]))
        who, action, command = pick(table, rng, seats)
        may_refuse = action.open
        if step == steps // 2:  # no view offers this, since its page uploads the picture first
            who, may_refuse = seats[0], True
            command = {"do": "choose_portrait", "picture": "me.png"}
        if sent and rng.random() < 0.15:  # an old form, with its round or without
            (who, command), may_refuse = rng.choice(sent), True
            command = {k: v for k, v in command.items() if k != "round" or rng.random() < 0.3}
        elif command["do"] == "undo":
            command["row"], may_refuse = rng.choice(table.game.rows[-12:]).seq, True
        before, contents = table.view(), table.state.contents()
        try:
            table.game.apply(command, who)
        except Refusal:
            assert may_refuse, command
            assert table.state.contents() == contents
            continue
        done[command["do"]] += 1
        after = table.view()
        if command["do"] not in ("undo", "start"):
            sent.append((who, command))
            assert_accounted_for(before, after, command)
        assert_no_round_is_stuck(table, after)
    assert_replay_equals_live(table)
    return done


def test_random_play_keeps_every_invariant(cases):
    if cases(12) < 12:  # too few to come to the rare commands
        assert all(play(seed, 350)["publish"] for seed in range(cases(12)))
        return
    # A bot cannot make up a damage code, a field's name, a post's id or a scenario.
    beyond_bots = {"add_weapon", "edit", "edit_post", "revise", "withdraw_post"}
    beyond_bots |= {"reroll"}  # it is offered only in a ready team, which has a test of its own
    never, done = {kind.__struct_config__.tag for kind in PARANOIA.own_commands}, Counter()
    for seed in range(40):
        done += play(seed, 350)
        never -= set(done)
        if seed >= 11 and never <= beyond_bots:  # some commands are rare
            break
    assert never == beyond_bots
    assert done["publish"] > 50
    assert done["undo"] > 10


@pytest.mark.parametrize("seed", range(4))
def test_secrets_slipped_into_random_play_change_nothing_for_the_third_player(seed):
    rng, one, other = Random(seed), Table().scene(), Table(Ada={"secret": "A mutant."}).scene()
    seats = [one.viewer(name) for name in PLAYERS]
    secrets = [
        {"do": "post", "as": "Ada", "text": "Psst.", "to": ["Bo"]},
        {"do": "treason", "character": "Cy", "text": "Humming"},
        {"do": "set_tension", "tension": 20},
        {"do": "done", "as": "Ada"},
        {"do": "grant_clones", "character": "Ada", "clones": 1},
    ]
    for _ in range(200):
        with suppress(Refusal):
            other.gm(**rng.choice(secrets))
        who, _, command = pick(one, rng, seats, but=("undo", "practice"))
        if command["do"] == "declare" and who == seats[0]:
            commands = (command, command | {"gm_text": "I lie."})
        else:
            commands = (command, command)
        for table, each in zip((one, other), commands, strict=True):
            with suppress(Refusal):
                table.game.apply(each, who)
        assert msgspec.json.encode(one.view("Cy")) == msgspec.json.encode(other.view("Cy"))
    assert (one.seen("Cy"), one.seen(PUBLIC)) == (other.seen("Cy"), other.seen(PUBLIC))
    assert one.seen("Bo") != other.seen("Bo")
