"""P24 and P25: the GM rolls once, may overrule the draft, and publishes it."""

from collections.abc import Iterator

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.names import listed
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.paranoia.rules.model import commands, events
from dustup.games.paranoia.rules.model.ladder import STEPS, Step
from dustup.games.paranoia.rules.model.lookup import (
    character_named,
    gm_round,
    member_named,
    round_of,
)
from dustup.games.paranoia.rules.model.rolls import FACES, SIDES
from dustup.games.paranoia.rules.model.state import Declaration, Draft, ParanoiaState, Round, Throw
from dustup.games.paranoia.rules.posts import narrate
from dustup.games.paranoia.rules.rounds.marks import at_round_end, changed
from dustup.games.paranoia.rules.rounds.resolution import resolve
from dustup.games.paranoia.rules.scenes.clones import due_after_round
from dustup.games.paranoia.rules.scenes.gear import spend_use


def checked_die(die: int) -> int:
    if die not in FACES:
        raise Refusal("bad_die", "P31", f"A d20 has no {die}: give a number from 1 to {SIDES}.")
    return die


def rollers(round_: Round) -> list[str]:
    """P25: in the order of the declarations that stand."""
    return [each for each, declaration in round_.declarations.items() if declaration.skill]


def roll(state: ParanoiaState, command: commands.Roll, call: Call) -> Iterator[Event]:
    round_ = gm_round(state, command)
    if round_.phase == "open":
        names = listed(map(state.name, round_.waiting))
        raise Refusal("waiting", "P20", f"The round waits for {names}: wait, or close it early.")
    if round_.phase == "rolled":
        raise Refusal("rolled", "P24", "A round is rolled once: overrule the draft, or publish it.")

    def member(name: str) -> str:
        return member_named(state, round_.scene, name, call)

    typed = {member(name): checked_die(die) for name, die in command.dice.items()}
    modifiers = {member(name): number for name, number in command.modifiers.items()}
    rolling = rollers(round_)
    first = [each for each in map(member, command.order) if each in rolling]
    order = tuple(dict.fromkeys([*first, *rolling]))
    # A die for everyone, so that a secret roll never shifts the others' seeded dice.
    dice = {each: call.dice(SIDES) for each in state.scenes[round_.scene].members} | typed
    throws = {each: Throw(dice[each], modifiers.get(each, 0)) for each in order}
    yield events.Drafted(round_.scene, Draft(order, throws))
    if idle := [state.name(each) for each in typed | modifiers if each not in rolling]:
        yield events.Remarked(f"No roll was declared by {listed(idle)}: those numbers go unused.")


def _draft(state: ParanoiaState, round_: Round) -> Draft:
    draft = state.drafts.get(round_.scene)
    if draft is None:
        raise Refusal("not_rolled", "P24", "There is no draft yet: roll the closed round first.")
    return draft


def rulings(roll: Declaration) -> tuple[str, ...]:
    return ("miss", *STEPS) if roll.target else ("success", "failure")


def overrule(state: ParanoiaState, command: commands.Overrule, call: Call) -> Iterator[Event]:
    character = character_named(state, command.character)
    round_ = round_of(state, character, command)
    draft, name = _draft(state, round_), state.name(character)
    old = draft.throws.get(character)
    if old is None:
        raise Refusal(
            "no_roll", "P24", f"{name} made no roll: use 'hurt' to put a step on someone."
        )
    possible = rulings(round_.declarations[character])
    if command.result not in (None, *possible):
        raise Refusal("bad_result", "P24", f"{name}'s roll can be {listed(possible, 'or')}.")
    new = Throw(
        old.die if command.die is None else checked_die(command.die),
        old.modifier if command.modifier is None else command.modifier,
        command.result or "",
        command.reason.strip() or "No reason given",
    )
    yield events.Remarked(f"Overruled {name}'s roll (P24): {new.reason}")
    yield events.Drafted(round_.scene, replace(draft, throws={**draft.throws, character: new}))


def to_be_maimed(state: ParanoiaState, round_: Round | None) -> list[str]:
    draft = state.drafts.get(round_.scene) if round_ else None
    if round_ is None or draft is None:
        return []
    harms = (result.harm for result in resolve(state, round_, draft)[0])
    return [h.character for h in harms if h and h.step is Step.MAIMED and not h.in_vain]


def name_limb(state: ParanoiaState, command: commands.NameLimb, call: Call) -> Iterator[Event]:
    """P10: each maiming takes another limb, which the GM can name."""
    character = character_named(state, command.character)
    scene, body, name = state.places[character], state.bodies[character], state.name(character)
    if character in to_be_maimed(state, state.round_of(character)):
        draft = state.drafts[scene]
        yield events.Drafted(scene, replace(draft, limbs={**draft.limbs, character: command.limb}))
    elif body.limbs:
        limbs = list(body.limbs)
        limbs[limbs.index("") if "" in limbs else -1] = command.limb
        text = f"{name}'s lost limb: {command.limb} (P10)."
        yield events.Mended(character, replace(body, limbs=tuple(limbs)), text)
    else:
        raise Refusal("not_maimed", "P10", f"{name} has lost no limb, so there is none to name.")


def publish(state: ParanoiaState, command: commands.Publish, call: Call) -> Iterator[Event]:
    """P24: the dice are applied to the game as it now stands."""
    round_ = gm_round(state, command)
    results, payments = resolve(state, round_, _draft(state, round_))
    bodies = changed(state, state.scenes[round_.scene].members, at_round_end)
    bodies |= {r.harm.character: at_round_end(r.harm.body) for r in results if r.harm}
    yield from narrate(state, round_.scene, command, call)
    yield events.Published(round_.scene, results, payments, bodies=bodies)
    for character, made in round_.declarations.items():
        if made.weapon:
            yield from spend_use(state, character, "weapons", made.weapon)
    yield from due_after_round(state, round_.scene)
