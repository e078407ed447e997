"""P9, P11, P19, P22, P23 and P32: who may declare what."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.names import did_you_mean, fold
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.paranoia.rules.model import commands, events, kit
from dustup.games.paranoia.rules.model.body import Body
from dustup.games.paranoia.rules.model.lookup import (
    acquaintance_named,
    character_named,
    round_of,
    words,
)
from dustup.games.paranoia.rules.model.roll_commands import SetRoll
from dustup.games.paranoia.rules.model.rolls import skill_named
from dustup.games.paranoia.rules.model.scenario import UNARMED
from dustup.games.paranoia.rules.model.state import Declaration, ParanoiaState, Round
from dustup.games.paranoia.rules.posts import declared
from dustup.games.paranoia.rules.questions import asked_in_box

_FISTS = fold(UNARMED)


def bar_to_words(state: ParanoiaState, round_: Round, character: str) -> Refusal | None:
    body = state.bodies[character]
    if not body.alive:
        return Refusal("dead", "P19", "The dead declare nothing, but can spend on others' rolls.")
    if round_.phase == "rolled":
        return Refusal("rolled", "P22", "The dice are rolled: declare in the next round.")
    if character in round_.forfeited:
        return Refusal("forfeited", "P21", "You forfeited this round: ask the GM to admit you.")
    if round_.phase == "closed" and not (state.cast[character].npc or body.down):
        return Refusal("closed", "P22", "The round has closed: declare in the next one.")
    return None


def bar_to_rolling(body: Body, allowed: bool) -> Refusal | None:
    if body.down and not allowed:
        message = "A Down character rolls only if the GM allows it: declare words, or ask."
        return Refusal("down", "P11", message)
    return None


def bar_to_attacking(body: Body) -> Refusal | None:
    if body.snafu_now:
        return Refusal("snafued", "P9", "You are Snafued: do anything but attack this round.")
    return None


def targets(state: ParanoiaState, attacker: str) -> list[str]:
    """P19: the other living characters of the scene."""
    members = state.scenes[state.places[attacker]].members
    return [each for each in members if each != attacker and state.bodies[each].alive]


def usable_weapons(state: ParanoiaState, character: str, *, area: bool = False) -> list[str]:
    """All of them, or with `area` only those that can hit several people."""
    held = (each for each in kit.arms_of(state, character) if each.area or not area)
    return [each.name for each in held if kit.attack_skill(state, character, each)]


def check_target(state: ParanoiaState, attacker: str, target: str) -> None:
    if target not in targets(state, attacker):
        message = f"{state.name(target)} is not another living character of this scene: choose one."
        raise Refusal("bad_target", "P19", message)


def attack(
    state: ParanoiaState, character: str, target: str, weapon_name: str, also: Iterable[str] = ()
) -> Declaration:
    """P19, P32 and P42: an attack needs a weapon in hand, and a rating to use it with."""
    if not (kit.copies(state, character, "weapons", weapon_name) or fold(weapon_name) == _FISTS):
        raise kit.not_held(state, character, "weapons", weapon_name)
    weapon = kit.weapon_called(state, weapon_name)
    skill = kit.attack_skill(state, character, weapon)
    if skill is None:
        message = f"{state.name(character)} has no rating to use {weapon.name} with: try another."
        raise Refusal("no_rating", "P32", message)
    others = tuple(each for each in dict.fromkeys(also) if each != target)
    if others and not weapon.area:
        message = (
            f"{weapon.name} is not an area weapon, so it has one target: leave out the others."
        )
        raise Refusal("not_area", "P42", message)
    return Declaration("", target, weapon.name, *skill, also=others)


def skill_roll(
    state: ParanoiaState, character: str, name: str, *, fields: bool = False
) -> Declaration:
    """With `fields`, which is for the GM's own commands, it can be of a numeric field (P43)."""
    skill = kit.rating_in(state, character, name)
    if skill is None:
        numbers = kit.field_ratings(state, character) if fields else {}
        if field := skill_named(numbers, name):
            hidden = kit.is_hidden(state, name)
            return Declaration("", skill=field[0], rating=field[1], hidden=hidden)
        known = kit.ratings_of(state, character) | numbers
        hint = did_you_mean(name, known) or "choose a skill on the sheet."
        message = f"{state.name(character)} has no rating in '{name}': {hint}"
        raise Refusal("no_rating", "P32", message)
    return Declaration("", skill=skill[0], rating=skill[1])


def roll_asked(
    state: ParanoiaState, character: str, command: commands.Intention | SetRoll, call: Call
) -> Declaration:
    """P19: at most one roll, either an attack or a skill."""
    if command.attack and command.skill:
        raise Refusal("two_rolls", "P19", "An action has one roll: choose the attack or the skill.")
    if command.attack and command.weapon:
        named = (command.attack, *command.also)
        target, *also = (acquaintance_named(state, name, call) for name in named)
        return attack(state, character, target, command.weapon, also)
    if command.attack or command.weapon:
        raise Refusal("half_attack", "P19", "An attack needs a target and a weapon: name both.")
    if command.also:
        message = "Only an attack with an area weapon has more targets: leave them out."
        raise Refusal("not_area", "P42", message)
    if not command.skill:
        return Declaration("")
    return skill_roll(state, character, command.skill, fields=isinstance(command, SetRoll))


def intended(state: ParanoiaState, command: commands.Intention, call: Call) -> Declaration:
    roll, text = roll_asked(state, call.actor, command, call), words(command.text, "P19")
    return replace(roll, text=text, secret=command.secret, gm_text=command.gm_text)


def check_roll(
    state: ParanoiaState, character: str, declaration: Declaration, body: Body, allowed: bool
) -> None:
    if declaration.skill and (refusal := bar_to_rolling(body, allowed)):
        raise refusal
    if declaration.target:
        if refusal := bar_to_attacking(body):
            raise refusal
        for target in declaration.targets:
            check_target(state, character, target)


def closed_without(round_: Round, character: str) -> Iterator[Event]:
    """P20: a round closes when it waits for nobody."""
    if round_.waiting == (character,):
        yield events.RoundClosed(round_.scene)


def declare(state: ParanoiaState, command: commands.Declare, call: Call) -> Iterator[Event]:
    round_ = round_of(state, call.actor, command)
    if refusal := bar_to_words(state, round_, call.actor):
        raise refusal
    declaration = intended(state, command, call)
    body = state.bodies[call.actor]
    check_roll(state, call.actor, declaration, body, call.actor in round_.allowed)
    yield declared(state, call.actor, declaration)
    earlier = None if call.actor in round_.inherited else round_.declarations.get(call.actor)
    yield from asked_in_box(state, call, declaration, earlier, "declaration")
    yield from closed_without(round_, call.actor)


def can_be_allowed(state: ParanoiaState, round_: Round, character: str) -> bool:
    return state.bodies[character].down and round_.phase != "rolled"


def allow(state: ParanoiaState, command: commands.Allow, call: Call) -> Iterator[Event]:
    character = character_named(state, command.character)
    if not can_be_allowed(state, round_of(state, character, command), character):
        message = "Only a Down character needs allowing, and only before the dice are rolled."
        raise Refusal("not_down", "P11", message)
    yield events.Allowed(character)
