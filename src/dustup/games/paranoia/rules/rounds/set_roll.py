"""P36: players say what they do, and the GM says what is rolled."""

from collections.abc import Iterator

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.paranoia.rules.model import events
from dustup.games.paranoia.rules.model.lookup import character_named, round_of
from dustup.games.paranoia.rules.model.roll_commands import SetRoll
from dustup.games.paranoia.rules.model.state import Declaration, ParanoiaState
from dustup.games.paranoia.rules.rounds.declarations import check_target, roll_asked


def open_roll(declaration: Declaration) -> tuple[str, ...]:
    """What the scene knows of its roll, which is nothing if there is none or it is secret."""
    if declaration.secret or not declaration.skill:
        return ()
    return (declaration.weapon or declaration.skill, *declaration.targets)


def set_roll(state: ParanoiaState, command: SetRoll, call: Call) -> Iterator[Event]:
    character = character_named(state, command.character)
    round_, name = round_of(state, character, command), state.name(character)
    if round_.phase == "rolled":
        message = "The dice are rolled: overrule the draft, or roll a check."
        raise Refusal("rolled", "P36", message)
    old = round_.declarations.get(character)
    if old is None:
        message = f"{name} has declared nothing this round: wait for that, or roll a check."
        raise Refusal("no_declaration", "P36", message)
    roll = roll_asked(state, character, command, call)
    if roll.target and state.bodies[character].snafu_now:
        raise Refusal("snafued", "P9", f"{name} is Snafued: choose any roll but an attack.")
    for target in roll.targets:
        check_target(state, character, target)
    if not roll.skill and command.secret is not None:
        roll = old
    secret = old.secret if command.secret is None else command.secret
    new = replace(roll, text=old.text, gm_text=old.gm_text, post=old.post, secret=secret)
    yield events.RollSet(character, new, open_roll(new) not in ((), open_roll(old)))
