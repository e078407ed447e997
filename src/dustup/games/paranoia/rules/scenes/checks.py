"""P37 and P38: the GM's own rolls, which belong to no round."""

import re
from collections.abc import Iterator

from dustup.core.codes import keyed_id
from dustup.core.events import Event
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.paranoia.rules.model import events
from dustup.games.paranoia.rules.model import roll_commands as commands
from dustup.games.paranoia.rules.model.lookup import (
    character_named,
    characters_named,
    gm_scene,
    open_scenes,
)
from dustup.games.paranoia.rules.model.outcomes import CheckRoll
from dustup.games.paranoia.rules.model.rolls import SIDES, contest, is_witnessed, margin
from dustup.games.paranoia.rules.model.state import Declaration, ParanoiaState
from dustup.games.paranoia.rules.rounds.declarations import skill_roll
from dustup.games.paranoia.rules.rounds.drafts import checked_die
from dustup.games.paranoia.rules.rounds.resolution import Check

MAX_DICE = 100
MAX_SIDES = 1_000

_DICE = re.compile(r"([0-9]*)\s*d\s*([0-9]+|%)(?:\s*([+-])\s*([0-9]{1,6}))?")


def _rolled(
    state: ParanoiaState,
    character: str,
    roll: Declaration,
    modifier: int,
    typed: int | None,
    call: Call,
) -> CheckRoll:
    die = call.dice(SIDES) if typed is None else checked_die(typed)
    made, scene = Check(state, character, roll, modifier, 0), state.places[character]
    seen = bool(scene) and is_witnessed(die, state.tension[scene])
    sighting = keyed_id(state.key, "check", call.row, character) if seen else ""
    outcome, sum_ = made.outcome(die), made.roll_sum(die)
    return CheckRoll(character, roll.skill, made.rating, die, outcome, sum_, sighting, made.hidden)


def _opposition(
    state: ParanoiaState, command: commands.Check, rollers: list[str], call: Call
) -> CheckRoll | None:
    if command.against is None:
        if command.against_skill or command.against_die is not None:
            raise Refusal("no_opponent", "P38", "Say who the check is against.")
        return None
    opponent, skill = character_named(state, command.against), command.against_skill
    if opponent in rollers:
        message = f"{state.name(opponent)} cannot be on both sides: choose another opponent."
        raise Refusal("bad_target", "P38", message)
    if not (skill := skill or command.skill):
        raise Refusal("no_roll", "P38", f"Say which skill {state.name(opponent)} rolls.")
    roll = skill_roll(state, opponent, skill, fields=True)
    return _rolled(state, opponent, roll, 0, command.against_die, call)


def check(state: ParanoiaState, command: commands.Check, call: Call) -> Iterator[Event]:
    rollers = characters_named(state, command.character)
    if command.skill and command.rating is not None:
        raise Refusal("two_rolls", "P37", "A check has one roll: choose the skill or the rating.")
    if not command.skill and command.rating is None:
        raise Refusal("no_roll", "P37", "Choose a skill to roll, or give a rating.")
    if command.die is not None and len(rollers) > 1:
        message = "Each character has a die of their own: leave it out, or check one at a time."
        raise Refusal("bad_die", "P37", message)
    plain = Declaration("", rating=command.rating or 0)
    rolls = [
        skill_roll(state, each, command.skill, fields=True) if command.skill else plain
        for each in rollers
    ]
    made = tuple(
        _rolled(state, each, roll, command.modifier, command.die, call)
        for each, roll in zip(rollers, rolls, strict=True)
    )
    against = _opposition(state, command, rollers, call)
    verdicts = tuple(
        contest(margin(each.rating, each.die), margin(against.rating, against.die))
        for each in made
        if against
    )
    yield events.Checked(made, command.seen_by, against, verdicts)


def read_dice(text: str) -> tuple[int, int, int]:
    """How many dice, their sides, and what is added to their sum."""
    parts = _DICE.fullmatch(text.strip().lower().replace("−", "-"))
    if not parts:
        message = f"'{text}' is not a roll of dice: write it like d20, 2d6 or 3d6+2."
        raise Refusal("bad_dice", "", message)
    number, sides = int(parts[1] or 1), 100 if parts[2] == "%" else int(parts[2])
    if not 1 <= number <= MAX_DICE:
        message = f"'{text}' is {number:,} dice: roll from 1 to {MAX_DICE} at a time."
        raise Refusal("bad_dice", "", message)
    if not 2 <= sides <= MAX_SIDES:
        message = f"There is no such die as in '{text}': give it from 2 to {MAX_SIDES:,} sides."
        raise Refusal("bad_dice", "", message)
    return number, sides, int(parts[3] + parts[4]) if parts[3] else 0


def dice(state: ParanoiaState, command: commands.RollDice, call: Call) -> Iterator[Event]:
    number, sides, plus = read_dice(command.dice)
    shown = command.seen_by == "scene"
    # Dice for the GM alone need no scene, and are filed under one if it is plain which.
    placed = shown or command.scene is not None or len(open_scenes(state)) == 1
    scene = gm_scene(state, command).id if placed else ""
    faces = tuple(call.dice(sides) for _ in range(number))
    yield events.DiceRolled(sides, faces, plus, scene, shown)
