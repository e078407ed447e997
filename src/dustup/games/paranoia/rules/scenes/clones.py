"""P15 and P16: the next clone."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.paranoia.rules.model import commands, events
from dustup.games.paranoia.rules.model.lookup import character_named
from dustup.games.paranoia.rules.model.state import ParanoiaState

NEXT_SCENE = 0


def clones_left(state: ParanoiaState, character: str) -> int:
    return (state.sheets.for_part(character, "clones").clones or 1) - 1


def bar_to_cloning(state: ParanoiaState, character: str) -> Refusal | None:
    if state.bodies[character].alive:
        return Refusal("alive", "P15", f"{state.name(character)} is alive, and needs no clone yet.")
    if not clones_left(state, character):
        message = f"That was {state.name(character)}'s last clone: grant more first."
        return Refusal("no_clones", "P16", message)
    return None


def bar_to_arriving(state: ParanoiaState, character: str) -> Refusal | None:
    refusal = bar_to_cloning(state, character)
    if refusal is None and state.round_of(character):
        message = "No clone arrives during a round: publish it first, or schedule the clone."
        return Refusal("in_round", "P15", message)
    return refusal


def arrive(state: ParanoiaState, command: commands.Arrive, call: Call) -> Iterator[Event]:
    character = character_named(state, command.character)
    if refusal := bar_to_arriving(state, character):
        raise refusal
    yield events.CloneArrived(character)


def schedule(state: ParanoiaState, command: commands.ScheduleClone, call: Call) -> Iterator[Event]:
    character = character_named(state, command.character)
    if command.cancel:
        if character not in state.clones_due:
            raise Refusal("not_due", "P15", "No clone is on its way, so there is none to cancel.")
    elif refusal := bar_to_cloning(state, character):
        raise refusal
    yield events.CloneScheduled(character, None if command.cancel else command.rounds or NEXT_SCENE)


def due_with_scene(state: ParanoiaState, members: Iterable[str]) -> Iterator[Event]:
    """Every clone on its way has had time to reach a new scene."""
    for character in members:
        if character in state.clones_due and not bar_to_cloning(state, character):
            yield events.CloneArrived(character)


def due_after_round(state: ParanoiaState, scene: str) -> Iterator[Event]:
    members = state.scenes[scene].members
    return due_with_scene(state, (each for each in members if state.clones_due.get(each) == 1))


def grant(state: ParanoiaState, command: commands.GrantClones, call: Call) -> Iterator[Event]:
    character = character_named(state, command.character)
    left = clones_left(state, character) + command.clones
    yield events.SheetWritten(character, replace(state.sheets[character], clones=left + 1))
    text = f"{state.name(character)} is granted more clones, and has {left} to come (P16)."
    yield events.Remarked(text, character, news=True)
