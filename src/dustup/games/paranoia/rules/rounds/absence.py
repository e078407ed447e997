"""Planned absences, and the standing declaration that covers one."""

from collections.abc import Iterator

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.paranoia.rules.model import commands, events
from dustup.games.paranoia.rules.model.body import Body
from dustup.games.paranoia.rules.model.state import DAY, RETURN, Absent, ParanoiaState
from dustup.games.paranoia.rules.posts import declared
from dustup.games.paranoia.rules.rounds.declarations import (
    attack,
    check_roll,
    closed_without,
    intended,
    skill_roll,
)


def planned(state: ParanoiaState, character: str) -> Absent | None:
    """The absence that has yet to end, in game time."""
    absence = state.absences.get(character)
    if absence is None or not absence.by_calendar:
        return absence
    if RETURN + character not in state.dates:
        return None
    return Absent(absence.start - state.offset, absence.until - state.offset)


def is_away(state: ParanoiaState, character: str, now: int) -> bool:
    absence = planned(state, character)
    return absence is not None and absence.start <= now < absence.until


def stand_in(state: ParanoiaState, character: str, body: Body) -> events.Declared | None:
    """The standing declaration, without its roll if the rules would refuse that now."""
    declaration = state.standing.get(character)
    if declaration is None:
        return None
    try:
        if declaration.target:
            attack(state, character, declaration.target, declaration.weapon, declaration.also)
        elif declaration.skill:
            skill_roll(state, character, declaration.skill)
        check_roll(state, character, declaration, body, allowed=False)
    except Refusal:
        declaration = replace(declaration, target="", weapon="", skill="", rating=0, also=())
    return declared(state, character, declaration, standing=True)


def stop_waiting(
    state: ParanoiaState, character: str, instead: Event | None = None
) -> Iterator[Event]:
    """P20: the round goes on without this character."""
    round_ = state.round_of(character)
    if round_ and character in round_.waiting:
        yield instead or events.Excused(character)
        yield from closed_without(round_, character)


def depart(state: ParanoiaState, character: str) -> Iterator[Event]:
    round_ = state.round_of(character)
    if round_ and character in round_.waiting:
        standing = stand_in(state, character, state.bodies[character])
        yield from stop_waiting(state, character, standing)


def _check_player(state: ParanoiaState, character: str) -> None:
    if state.cast[character].npc:
        raise Refusal("npc", "P20", "No round waits for an NPC: declare for them when you like.")


def away(state: ParanoiaState, command: commands.Away, call: Call) -> Iterator[Event]:
    _check_player(state, call.actor)
    start = call.now + state.offset + round(command.starts_in * DAY)
    absence = Absent(start, start + round(command.days * DAY), by_calendar=True)
    yield events.AbsenceSet(call.actor, absence if command.days else None)
    if command.days and not command.starts_in:  # even in a pause, when no timer rings
        yield from depart(state, call.actor)


def standing(state: ParanoiaState, command: commands.Standing, call: Call) -> Iterator[Event]:
    _check_player(state, call.actor)
    declaration = intended(state, command, call)
    yield events.StandingSet(call.actor, declaration)


def drop_standing(
    state: ParanoiaState, command: commands.DropStanding, call: Call
) -> Iterator[Event]:
    if call.actor not in state.standing:
        raise Refusal("no_standing", "", "You have no standing declaration to withdraw.")
    yield events.StandingSet(call.actor, None)
