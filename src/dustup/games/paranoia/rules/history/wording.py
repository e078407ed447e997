"""Results and marks, in plain words."""

from collections.abc import Iterable

from dustup.core.names import listed
from dustup.games.paranoia.rules.model.ladder import Step
from dustup.games.paranoia.rules.model.outcomes import Harm, Result
from dustup.games.paranoia.rules.model.scenario import UNARMED
from dustup.games.paranoia.rules.model.state import Declaration, ParanoiaState, Sighting
from dustup.games.paranoia.rules.scenes.clones import clones_left


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def injury_line(state: ParanoiaState, harm: Harm) -> str:
    name, step = state.name(harm.character), harm.step
    if harm.in_vain:
        return f"{name} is dead already (P13)."
    limb = harm.body.limbs[-1] if step is Step.MAIMED else ""
    applause = " Applause, please." if step is Step.VAPORIZED else ""
    return f"{name} is {step.label}{f': {limb}' if limb else ''} ({step.clause}).{applause}"


def own_sum(skill: str, sum_: str, hidden: bool) -> str:
    """P43: even the die is left out, since with the outcome it would narrow the rating down."""
    return f"Your roll: {f'{skill}, whose rating only the GM knows (P43)' if hidden else sum_}."


def roll_words(state: ParanoiaState, roll: Declaration) -> str:
    return _attempt(roll, map(state.name, roll.targets))


def _attempt(roll: Declaration, targets: Iterable[str]) -> str:
    if roll.target and roll.weapon == UNARMED:
        return f"punches {listed(targets)}"
    if roll.target:
        return f"attacks {listed(targets)} with {roll.weapon}"
    return f"rolls {roll.skill}" if roll.skill else "makes a check"


def result_line(state: ParanoiaState, result: Result) -> str:
    """What a scene sees of an open roll: hit or miss, and no number."""
    if result.further and result.harm:
        whose = f"{state.name(result.character)}'s {result.declaration.weapon}"
        victim = state.name(result.harm.character)
        return f"{whose} hits {victim} too. {injury_line(state, result.harm)}"
    attempt = f"{state.name(result.character)} {roll_words(state, result.declaration)}"
    if result.harm:
        return f"{attempt} and hits. {injury_line(state, result.harm)}"
    verb = {"miss": "misses", "success": "succeeds", "failure": "fails"}[result.outcome]
    return f"{attempt} and {verb} (P31)."


def full_sum(result: Result) -> str:
    """For the GM alone."""
    if result.further:
        return result.damage
    return "; ".join(filter(None, (result.sum, result.damage)))


def witnessed_line(seen: Sighting) -> str:
    when = f"Round {seen.round}" if seen.round else "Check" if seen.round is None else "Ambush"
    how = "secretly " if seen.roll.secret else ""
    return f"{when}: {seen.name} {how}{_attempt(seen.roll, seen.targets)}, die {seen.die}"


def _until(state: ParanoiaState, character: str, next_round: bool) -> str:
    scene = state.places[character]
    if not scene:
        return "until the end of your next round"
    number = state.rounds_played[scene] + (scene in state.rounds) + next_round
    return f"until the end of round {number}"


def _clone_words(state: ParanoiaState, character: str) -> str:
    due = state.clones_due.get(character)
    if not clones_left(state, character):
        return "That was your last clone, unless the GM grants more."
    if due is None:
        return "The GM will say when your next clone arrives."
    when = f"after {counted(due, 'more round')}" if due else "with your next scene"
    return f"Your next clone arrives {when}."


def state_words(state: ParanoiaState, character: str) -> list[str]:
    """A character's marks, as told to their player."""
    body, round_ = state.bodies[character], state.round_of(character)
    if not body.alive:
        dead = f"{body.status.title()}: you can still post, and spend on other people's rolls."
        return [dead, _clone_words(state, character)]
    lines = []
    if body.snafued:
        until = _until(state, character, body.snafu_next)
        if round_ and not body.snafu_now:
            lines.append(f"Snafued: after this round, you can do anything but attack {until}.")
        else:
            lines.append(f"Snafued: you can do anything but attack {until}.")
    if body.wounded:
        lines.append("Wounded, until someone treats you.")
    if body.limbs:
        lines.append(f"Maimed for good: {listed(limb or 'a limb' for limb in body.limbs)}.")
    if body.down and round_ and character in round_.allowed:
        lines.append("Down, but the GM allows you a roll this round.")
    elif body.down:
        lines.append("Down until treated: you can speak, but roll only if the GM allows it.")
    if body.locked:
        until = _until(state, character, body.lock_next)
        until = "for the rest of the scene" if body.lock_scene else until
        lines.append(f"Locked: no Perversity on your own roll {until}.")
    if round_ and character in round_.forfeited:
        lines.append("Forfeited: no declaring or spending this round.")
    return lines or ["Okay: nothing is holding you back."]
