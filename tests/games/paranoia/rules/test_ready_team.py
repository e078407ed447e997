"""A ready team in play, and rerolling one of it."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

from dustup.core.refusal import Refusal
from dustup.core.roles import GM
from dustup.engine.local import LocalGame
from dustup.games.registry import GAMES
from dustup.scenario.demo import ready_game
from tests.games.paranoia.rules.table import Table
from tests.games.paranoia.rules.test_properties import assert_replay_equals_live, pick


@pytest.fixture
def table():
    ready, table = ready_game(GAMES.importers["paranoia"]), Table()
    table.game = LocalGame(GAMES.systems["paranoia"], ready.scenario, 0, key="test")
    for command in ready.opening:
        table.game.apply(command, GM)
    return table


def team(table):
    return [name for name, each in table.view().dossiers.items() if not each.npc]


def societies(table):
    groups = GAMES.systems["paranoia"].export(table.state).groups
    return {name: group.name for group in groups for name in group.members}


def test_a_ready_team_fights_a_round_at_once_and_knows_no_more_than_it_should(table):
    first, second, *_ = team(table)
    table.gm("open_round").say(first, attack=second, weapon="Laser Pistol").finish(**{first: 1})
    assert table[second].state != table[first].state
    fields = set(table.view(first).you.fields)
    assert fields == {"Clearance", "Service group", "Duty", "Society", "Mutation", "Credits"}
    assert table.view().dossiers[second].extra["Mutation"].encode() not in table.seen(first)
    assert b"Buffbot" not in table.seen(first)


def test_p44_a_reroll_changes_one_troubleshooter_and_can_be_undone(table):
    before, (old, other, *_) = table.view().dossiers, team(table)
    groups = societies(table)
    table.gm("reroll", character=old)
    after, new = table.view().dossiers, team(table)[0]
    assert new != old and after[new].id == before[old].id
    assert after[new].extra["Duty"] == before[old].extra["Duty"]
    assert after[new].sheet.gear == before[old].sheet.gear
    assert after[other] == before[other]
    assert societies(table) == {name: after[name].extra["Society"] for name in team(table)}
    assert after[new].extra["Mutation"].encode() not in table.seen(other)
    table.gm("undo", reason="The first was better.")
    assert (table.view().dossiers, societies(table)) == (before, groups)
    table.refused("P44", GM, "reroll", character="Buffbot Nine")
    table.gm("open_round").refused("P44", GM, "reroll", character=old)


def test_p44_a_reroll_ends_the_standing_declaration_and_tells_its_player():
    table = Table(Ada={"skills": {"Juggling": 9}})
    table.by("Ada", "standing", text="I juggle.", skill="Juggling").gm("reroll", character="Ada")
    new = team(table)[0]
    assert table.view(new).sheet.standing is None
    assert "standing declaration has ended" in table.story(new)
    assert "standing" not in table.story("Bo")
    assert table.gm("undo", reason="No.").view("Ada").sheet.standing.text == "I juggle."


def test_p44_a_reroll_opens_no_column_that_the_gm_had_kept():
    table = Table(Bo={"extra": {"Duty": "Spy"}}).gm("reroll", character="Ada")
    assert b"Spy" not in table.seen("Bo") + table.seen("Cy")
    assert "Society" in msgspec.to_builtins(table.view(team(table)[0]).you.fields)


def test_p44_rerolls_amid_random_play_leave_a_sound_game(table):
    rng, seats, system = Random(0), list(map(table.viewer, team(table))), GAMES.systems["paranoia"]
    for _ in range(12):
        for action in [each for each in table.view().actions if each.do == "reroll"]:
            table.gm("reroll", character=rng.choice(action.fields[0].choices))
        for _ in range(8):
            who, _, command = pick(table, rng, seats)
            with suppress(Refusal):
                table.game.apply(command, who)
    assert table.story().count("is rerolled") > 1
    assert system.check(system.export(table.state)) == []
    assert_replay_equals_live(table)
