"""Planned absences, and the standing declaration that covers one."""

from collections.abc import Iterator

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.paranoia.rules.model import commands, events
from dustup.games.paranoia.rules.model.body import Body
from dustup.games.paranoia.rules.model.state import DAY, RETURN, Absent, ParanoiaState, Round
from dustup.games.paranoia.rules.posts import declared
from dustup.games.paranoia.rules.questions import asked_in_box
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
    """The standing declaration, without its roll if the rules would refuse that now.

    It is not made twice in a round, for someone who came back and then declared nothing.
    """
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
    round_ = state.round_of(character)
    made = round_.declarations.get(character) if round_ else None
    if made and made.text == declaration.text and made.gm_text == declaration.gm_text:
        return None
    return declared(state, character, declaration, standing=True)


def can_be_waited_for(state: ParanoiaState, character: str) -> bool:
    """P20: a player character who is alive and not Down."""
    return not state.cast[character].npc and state.bodies[character].standing


def has_had_say(round_: Round, character: str) -> bool:
    """A standing declaration, or an earlier player's, only holds their place."""
    return character in round_.declarations and character not in round_.stood_in + round_.inherited


def going_on_without(state: ParanoiaState, character: str) -> Round | None:
    """The open round that would wait for this player, had they been there."""
    round_ = state.round_of(character)
    if round_ is None or round_.phase != "open" or character in round_.waiting + round_.forfeited:
        return None
    missed = can_be_waited_for(state, character) and not has_had_say(round_, character)
    return round_ if missed else None


def come_back(state: ParanoiaState, character: str) -> Iterator[Event]:
    if going_on_without(state, character):
        yield events.Admitted(character, returned=True)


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
    elif is_away(state, call.actor, call.now):
        yield from come_back(state, call.actor)


def standing(state: ParanoiaState, command: commands.Standing, call: Call) -> Iterator[Event]:
    _check_player(state, call.actor)
    declaration = intended(state, command, call)
    yield events.StandingSet(call.actor, declaration)
    yield from asked_in_box(
        state, call, declaration, state.standing.rows.get(call.actor), "standing declaration"
    )


def drop_standing(
    state: ParanoiaState, command: commands.DropStanding, call: Call
) -> Iterator[Event]:
    if call.actor not in state.standing:
        raise Refusal("no_standing", "", "You have no standing declaration to withdraw.")
    yield events.StandingSet(call.actor, None)
