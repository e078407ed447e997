"""P8, P11, P12 and P26: what is done to a body outside a round's rolls."""

from collections.abc import Iterator

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.paranoia.rules.model import commands, events
from dustup.games.paranoia.rules.model.body import Body
from dustup.games.paranoia.rules.model.ladder import STEPS
from dustup.games.paranoia.rules.model.lookup import (
    acquaintance_named,
    character_named,
    scene_of,
    words,
)
from dustup.games.paranoia.rules.model.rolls import SIDES
from dustup.games.paranoia.rules.model.state import ParanoiaState, Throw
from dustup.games.paranoia.rules.rounds.absence import stop_waiting
from dustup.games.paranoia.rules.rounds.declarations import attack, check_target
from dustup.games.paranoia.rules.rounds.drafts import checked_die
from dustup.games.paranoia.rules.rounds.resolution import harm, results_of
from dustup.games.paranoia.rules.scenes.gear import spend_use


def can_ambush(body: Body) -> bool:
    return body.standing and not body.snafued


def ambush(state: ParanoiaState, command: commands.Ambush, call: Call) -> Iterator[Event]:
    """P26: one attack between rounds, with no Perversity, applied at once."""
    attacker = character_named(state, command.attacker)
    scene = scene_of(state, attacker, command.scene)
    if scene.id in state.rounds:
        raise Refusal("in_round", "P26", "An ambush comes between rounds: publish this one first.")
    if not can_ambush(state.bodies[attacker]):
        message = f"{state.name(attacker)} is dead, Down or Snafued: choose another attacker."
        raise Refusal("cannot_ambush", "P26", message)
    target, *also = (character_named(state, name) for name in (command.target, *command.also))
    for each in (target, *also):
        check_target(state, attacker, each)
    roll = replace(attack(state, attacker, target, command.weapon, also), secret=command.secret)
    die = call.dice(SIDES) if command.die is None else checked_die(command.die)
    first, *further = results_of(state, attacker, roll, Throw(die, command.modifier))
    yield events.Ambushed(scene.id, first, tuple(further))
    yield from spend_use(state, attacker, "weapons", roll.weapon)


def hurt(state: ParanoiaState, command: commands.Hurt, call: Call) -> Iterator[Event]:
    """P26: any step, on anyone, at any time."""
    character = character_named(state, command.character)
    done = harm(state, character, state.bodies[character], STEPS[command.step], command.limb or "")
    yield events.Harmed(done)
    if not done.body.standing:
        yield from stop_waiting(state, character)


def treat(state: ParanoiaState, command: commands.Treat, call: Call) -> Iterator[Event]:
    """P12: a treatment removes `wounded` or `down`, and nothing else."""
    character = character_named(state, command.character)
    body, name, injury = state.bodies[character], state.name(character), command.injury
    if injury not in body.injuries:
        raise Refusal(
            "not_injured", "P12", f"{name} is not {injury}, so needs no treatment for it."
        )
    text = f"{name} is treated, and is no longer {injury.title()} (P12)."
    yield events.Mended(character, replace(body, **{injury: False}), text)


def mislead(state: ParanoiaState, command: commands.Mislead, call: Call) -> Iterator[Event]:
    """P11: a Down character may see things wrong."""
    character = character_named(state, command.character)
    if not state.bodies[character].down:
        message = f"{state.name(character)} is not Down: send them a private note instead."
        raise Refusal("not_down", "P11", message)
    yield events.Misled(character, words(command.text))


def can_applaud(state: ParanoiaState, fan: str, victim: str) -> bool:
    """P8: once each, for those who are there, until the next clone arrives."""
    return (
        state.places[fan] == state.places[victim] != ""
        and state.bodies[victim].status == "vaporized"
        and fan not in (state.applause.get(victim) or ())
    )


def applaud(state: ParanoiaState, command: commands.Applaud, call: Call) -> Iterator[Event]:
    victim = acquaintance_named(state, command.character, call)
    if not can_applaud(state, call.actor, victim):
        message = "Applause is for a vaporization in your scene, once each: wait for the next."
        raise Refusal("no_applause", "P8", message)
    yield events.Applauded(victim, call.actor)
