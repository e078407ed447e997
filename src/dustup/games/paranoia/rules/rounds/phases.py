"""P18, P20 and P21: a round opens, waits and closes."""

from collections.abc import Iterator

from dustup.core.codes import keyed_id
from dustup.core.events import Event
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.paranoia.rules.model import commands, events
from dustup.games.paranoia.rules.model.lookup import character_named, gm_round, gm_scene, round_of
from dustup.games.paranoia.rules.model.state import HOUR, ParanoiaState, Round
from dustup.games.paranoia.rules.rounds.absence import (
    can_be_waited_for,
    has_had_say,
    is_away,
    stand_in,
)
from dustup.games.paranoia.rules.rounds.marks import at_round_start, changed


def _length(state: ParanoiaState) -> int:
    return round(state.house_rules.get().round_hours * HOUR)


def _reminder(state: ParanoiaState, deadline: int) -> int:
    """With a quarter of the time left."""
    return deadline - _length(state) // 4


def open_round(state: ParanoiaState, command: commands.OpenRound, call: Call) -> Iterator[Event]:
    scene = gm_scene(state, command)
    if scene.id in state.rounds:
        raise Refusal("round_open", "P18", "A scene has one round at a time: publish this one.")
    able = [each for each in scene.members if can_be_waited_for(state, each)]
    away = [each for each in able if is_away(state, each, call.now)]
    waiting = tuple(each for each in able if each not in away)
    number = state.rounds_played[scene.id] + 1
    token = keyed_id(state.key, "round", scene.id, number, call.now)
    deadline = call.now + _length(state)
    reminder, bodies = _reminder(state, deadline), changed(state, scene.members, at_round_start)
    yield events.RoundOpened(scene.id, number, token, waiting, deadline, reminder, bodies)
    for character in away:
        if declared := stand_in(state, character, at_round_start(state.bodies[character])):
            yield declared
    if not waiting:
        yield events.RoundClosed(scene.id)


def time_up(state: ParanoiaState, round_: Round, now: int) -> Iterator[Event]:
    """P21: those still waited for forfeit, unless they left a standing declaration."""
    forfeited = []
    for character in round_.waiting:
        if declared := stand_in(state, character, state.bodies[character]):
            yield declared
        elif is_away(state, character, now):  # the round opened while the date was wrong
            yield events.Excused(character)
        elif character not in round_.declarations:  # see `wait_again`
            forfeited.append(character)
    yield events.RoundClosed(round_.scene, tuple(forfeited))


def _still_open(state: ParanoiaState, command: commands.RoundCommand) -> Round:
    round_ = gm_round(state, command)
    if round_.phase != "open":
        raise Refusal("closed", "P21", "The round has already closed: roll and publish it.")
    return round_


def close_round(state: ParanoiaState, command: commands.CloseRound, call: Call) -> Iterator[Event]:
    return time_up(state, _still_open(state, command), call.now)


def _deadline_set(state: ParanoiaState, round_: Round, deadline: int, now: int) -> Event:
    reminder = _reminder(state, deadline)
    if round_.reminded and reminder <= now:  # a short extension, which is not to nag at once
        reminder = deadline - (deadline - now) // 4
    return events.DeadlineSet(round_.scene, deadline, reminder)


def extend(state: ParanoiaState, command: commands.Extend, call: Call) -> Iterator[Event]:
    round_ = _still_open(state, command)
    yield _deadline_set(state, round_, round_.deadline + round(command.hours * HOUR), call.now)


def can_be_admitted(state: ParanoiaState, round_: Round, character: str) -> bool:
    return (
        round_.phase != "rolled"
        and can_be_waited_for(state, character)
        and character not in round_.waiting
        and not has_had_say(round_, character)
    )


def admit(state: ParanoiaState, command: commands.Admit, call: Call) -> Iterator[Event]:
    character = character_named(state, command.character)
    round_ = round_of(state, character, command)
    if not can_be_admitted(state, round_, character):
        message = (
            "You can admit a player who is on their feet, has not declared for themselves and is "
            "not waited for, until the dice are rolled."
        )
        raise Refusal("cannot_admit", "P21", message)
    yield events.Admitted(character)
    if round_.phase == "closed":
        yield _deadline_set(state, round_, call.now + _length(state), call.now)


def wait_again(state: ParanoiaState, round_: Round, character: str, now: int) -> Iterator[Event]:
    """A standing declaration that was made for them stays, for them to replace."""
    if round_.phase == "rolled" or character in round_.waiting:
        return
    if not can_be_waited_for(state, character):
        return
    yield events.Admitted(character)
    if round_.phase == "closed":
        deadline = round_.deadline if round_.deadline > now else now + _length(state)
        yield _deadline_set(state, round_, deadline, now)
