"""P17 and P35: scenes, who is in them, and their Tension."""

from collections.abc import Collection, Iterator

from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.paranoia.rules.model import commands, events
from dustup.games.paranoia.rules.model.lookup import (
    any_scene,
    character_named,
    fresh_id,
    gm_scene,
    open_scenes,
    scene_of,
    words,
)
from dustup.games.paranoia.rules.model.rolls import MAX_TENSION
from dustup.games.paranoia.rules.model.state import ParanoiaState, Scene
from dustup.games.paranoia.rules.rounds.declarations import closed_without
from dustup.games.paranoia.rules.rounds.marks import changed, out_of_round, what_lasts
from dustup.games.paranoia.rules.scenes.clones import NEXT_SCENE, due_with_scene

# Each member is offered every other as a target, so the work grows with the square of this.
MAX_MEMBERS = 100


def _check_size(members: int) -> None:
    if members > MAX_MEMBERS:
        message = f"A scene holds at most {MAX_MEMBERS} characters: choose who is there."
        raise Refusal("too_many", "P17", message)


def _checked_tension(tension: int) -> int:
    if not 0 <= tension <= MAX_TENSION:
        raise Refusal("bad_tension", "P35", f"Give a Tension from 0 to {MAX_TENSION}.")
    return tension


def _is_whole_party(state: ParanoiaState, members: Collection[str]) -> bool:
    present = set(members)
    return all(each.npc or id_ in present for id_, each in state.cast.items())


def in_no_scene(state: ParanoiaState) -> list[str]:
    return [character for character, scene in state.places.items() if not scene]


def open_scene(state: ParanoiaState, command: commands.OpenScene, call: Call) -> Iterator[Event]:
    name = words(command.name).strip()
    if any(fold(scene.name) == fold(name) for scene in open_scenes(state)):
        raise Refusal("name_taken", "P17", f"A scene called '{name}' is open: choose another name.")
    if command.characters is None:
        members = tuple(each for each in in_no_scene(state) if not state.cast[each].npc)
    else:
        members = tuple(dict.fromkeys(character_named(state, each) for each in command.characters))
    _check_size(len(members))
    for character in members:
        if state.places[character]:
            message = f"{state.name(character)} is in another scene: open this one, then move them."
            raise Refusal("in_scene", "P17", message)
    scene = fresh_id(state, state.scenes, "scene", name, call.now)
    tension = _checked_tension(command.tension)
    yield events.SceneOpened(scene, name, members, tension, _is_whole_party(state, members))
    yield from due_with_scene(state, members)


def end_scene(state: ParanoiaState, command: commands.EndScene, call: Call) -> Iterator[Event]:
    scene = gm_scene(state, command)
    if scene.id in state.rounds:
        raise Refusal("in_round", "P17", "A scene cannot end during a round: publish it first.")
    yield events.SceneEnded(scene.id, changed(state, scene.members, what_lasts))


def can_leave(state: ParanoiaState, character: str) -> bool:
    """P25: every declared action happens, so nobody walks out on dice or on an attack."""
    round_ = state.round_of(character)
    return round_ is None or (
        round_.phase != "rolled"
        and all(character not in each.targets for each in round_.declarations.values())
    )


def _enter(state: ParanoiaState, character: str, scene: Scene) -> Iterator[Event]:
    yield events.Entered(character, scene.id, _is_whole_party(state, (*scene.members, character)))
    if state.clones_due.get(character) == NEXT_SCENE:
        if scene.id in state.rounds:
            yield events.CloneScheduled(character, 1)
        else:
            yield from due_with_scene(state, [character])


def move(state: ParanoiaState, command: commands.Move, call: Call) -> Iterator[Event]:
    character = character_named(state, command.character)
    name, to = state.name(character), None if command.out else gm_scene(state, command)
    if to is None:
        scene_of(state, character, command.scene)
    elif character in to.members:
        raise Refusal("in_scene", "P17", f"{name} is already in {to.name}.")
    else:
        _check_size(len(to.members) + 1)
    if not can_leave(state, character):
        message = f"{name} is under attack, or the dice are rolled: publish that round first."
        raise Refusal("in_round", "P25", message)
    if state.places[character]:
        ahead = state.rounds.get(to.id) if to else None
        keeps = ahead is not None and ahead.phase != "rolled"
        yield events.Left(
            character, keeps, {} if keeps else changed(state, [character], out_of_round)
        )
        if round_ := state.round_of(character):
            yield from closed_without(round_, character)
    if to:
        yield from _enter(state, character, to)


def set_tension(state: ParanoiaState, command: commands.SetTension, call: Call) -> Iterator[Event]:
    yield events.TensionSet(gm_scene(state, command).id, _checked_tension(command.tension))


def set_public(state: ParanoiaState, command: commands.SetPublic, call: Call) -> Iterator[Event]:
    yield events.PublicitySet(any_scene(state, command.scene).id, command.public, command.default)


def introduce(state: ParanoiaState, command: commands.Introduce, call: Call) -> Iterator[Event]:
    character = character_named(state, command.character)
    if not state.cast[character].npc:
        message = f"Everyone knows of {state.name(character)} already: choose an NPC."
        raise Refusal("not_npc", "", message)
    to = dict.fromkeys(character_named(state, name) for name in command.to)
    yield events.Introduced(character, tuple(to))
