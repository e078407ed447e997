"""From the names in a command to the things that they name, or a refusal."""

from collections.abc import Iterable
from itertools import count
from typing import Any, TypeVar

from dustup.core.codes import keyed_id
from dustup.core.names import fold, listed
from dustup.core.refusal import Refusal, UnknownName
from dustup.core.state import Table
from dustup.core.system import Call
from dustup.games.paranoia.rules.model.audience import known_to, knows
from dustup.games.paranoia.rules.model.commands import Declare, RoundCommand, SceneCommand
from dustup.games.paranoia.rules.model.scenario import (
    ArmourRecord,
    GearRecord,
    SpecialtyRecord,
    WeaponRecord,
)
from dustup.games.paranoia.rules.model.state import ParanoiaState, Round, Scene, Sighting

K = TypeVar("K", WeaponRecord, ArmourRecord, GearRecord, SpecialtyRecord)


def fresh_id(state: ParanoiaState, taken: Table[Any], *facts: object) -> str:
    """An id made of these facts alone, so that it counts nothing that happened elsewhere."""
    number = 0
    while (found := keyed_id(state.key, *facts, number)) in taken:
        number += 1
    return found


def newcomer_id(state: ParanoiaState, name: str) -> str:
    """Never that of an earlier character with this name, whose seat and notes are their own."""
    ids = (keyed_id(state.key, "character", fold(name), number) for number in count())
    return next(each for each in ids if each not in state.places and each not in state.spent_ids)


def character_named(state: ParanoiaState, name: str) -> str:
    found = state.names.get(fold(name))
    if found is None:
        raise UnknownName("character", name, (each.name for each in state.cast.values()))
    return found


def characters_named(state: ParanoiaState, names: str | Iterable[str]) -> list[str]:
    """One name or several, each counted once."""
    wanted = (names,) if isinstance(names, str) else names
    found = list(dict.fromkeys(character_named(state, name) for name in wanted))
    if not found:
        raise Refusal("nobody", "", "Nobody is chosen: choose at least one character.")
    return found


def sighting_named(state: ParanoiaState, id_: str) -> Sighting:
    found = state.sightings.get(id_)
    if found is None:
        message = "That roll is not waiting to be charged or dismissed: look at the list again."
        raise Refusal("no_sighting", "P35", message)
    return found


def acquaintance_named(state: ParanoiaState, name: str, call: Call) -> str:
    """For a player's commands: an NPC whom they have not met is refused as if there were none."""
    if not call.actor:
        return character_named(state, name)
    found = state.names.get(fold(name))
    if found is None or not (call.trusted or knows(state, call.actor, found)):
        raise UnknownName("character", name, map(state.name, known_to(state, call.actor)))
    return found


def member_named(state: ParanoiaState, scene: str, name: str, call: Call, rule: str = "P17") -> str:
    found = acquaintance_named(state, name, call)
    if state.places[found] != scene:
        message = f"{state.name(found)} is not in this scene: choose someone who is."
        raise Refusal("not_in_scene", rule, message)
    return found


def _stocked(what: str, table: Table[K], name: str) -> K:
    """For the GM's commands alone: its refusal lists the armoury."""
    found = table.get(fold(name))
    if found is None:
        raise UnknownName(what, name, (each.name for each in table.values()))
    return found


def weapon_named(state: ParanoiaState, name: str) -> WeaponRecord:
    return _stocked("weapon", state.weapons, name)


def armour_named(state: ParanoiaState, name: str) -> ArmourRecord:
    return _stocked("armour", state.armour, name)


def armour_of(state: ParanoiaState, character: str) -> ArmourRecord | None:
    name = state.sheets.for_part(character, "armour").armour
    return state.armour[fold(name)] if name else None


def open_scenes(state: ParanoiaState) -> list[Scene]:
    return [scene for scene in state.scenes.values() if scene.open]


def any_scene(state: ParanoiaState, name: str | None) -> Scene:
    """The scene with this id or name, open if there is such a one; by default the only one open."""
    if name is None:
        scenes = open_scenes(state)
        if not scenes:
            raise Refusal("no_scene", "P17", "No scene is open: open one first.")
        if len(scenes) > 1:
            names = listed((scene.name for scene in scenes), "or")
            raise Refusal("which_scene", "P17", f"Say which 'scene' you mean: {names}.")
        return scenes[0]
    if by_id := state.scenes.get(name):
        return by_id
    named = [scene for scene in state.scenes.values() if fold(scene.name) == fold(name)]
    if not named:
        raise UnknownName("scene", name, (scene.name for scene in state.scenes.values()), "P17")
    return named[-1]  # open scenes have different names, so an open one is the latest


def gm_scene(state: ParanoiaState, command: SceneCommand) -> Scene:
    scene = any_scene(state, command.scene)
    if not scene.open:
        raise Refusal("scene_ended", "P17", f"{scene.name} has ended: open a new scene.")
    return scene


def scene_of(state: ParanoiaState, character: str, meant: str | None = None) -> Scene:
    """P17: a character acts only in their own scene. The refusal tells of no other."""
    scene = state.scenes.get(state.places[character])
    if meant is not None and not (scene and fold(meant) in (scene.id, fold(scene.name))):
        message = f"{state.name(character)} is not in that scene now: look at the game again."
        raise Refusal("not_in_scene", "P17", message)
    if scene is None:
        message = f"{state.name(character)} is in no scene: the GM must bring them into one."
        raise Refusal("no_scene", "P17", message)
    return scene


def round_in(state: ParanoiaState, scene: Scene, command: RoundCommand | Declare) -> Round:
    round_ = state.rounds.get(scene.id)
    if command.round is not None and not (round_ and round_.token == command.round):
        raise Refusal("late", "P18", "That was meant for a round that is over: look again.")
    if round_ is None:
        raise Refusal("no_round", "P18", "No round is under way here: the GM must open one.")
    return round_


def gm_round(state: ParanoiaState, command: RoundCommand) -> Round:
    return round_in(state, gm_scene(state, command), command)


def round_of(state: ParanoiaState, character: str, command: RoundCommand | Declare) -> Round:
    return round_in(state, scene_of(state, character, command.scene), command)


def words(text: str, rule: str = "") -> str:
    if not text.strip():
        raise Refusal("no_words", rule, "The text is empty: write something.")
    return text
