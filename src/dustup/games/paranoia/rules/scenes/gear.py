"""P41: things are used, used up and handed over."""

from collections.abc import Iterator

from msgspec.structs import replace

from dustup.core.commands import MAX_LIST
from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.paranoia.rules.model import events, kit
from dustup.games.paranoia.rules.model import roll_commands as commands
from dustup.games.paranoia.rules.model.kit import Carried
from dustup.games.paranoia.rules.model.lookup import member_named, scene_of
from dustup.games.paranoia.rules.model.scenario import UNARMED
from dustup.games.paranoia.rules.model.state import ParanoiaState, use_key


def _carrying(
    state: ParanoiaState, character: str, kind: Carried, name: str, copies: int, spent: int | None
) -> Iterator[Event]:
    """They now have this many copies, and have spent this much of the one in use."""
    sheet = state.sheets.for_part(character, use_key(kind, name))
    things = list(getattr(sheet, kind))
    places = [index for index, each in enumerate(things) if fold(each) == fold(name)]
    for index in reversed(places[copies:]):
        del things[index]
    things += [name] * (copies - len(places))
    if copies != len(places):
        sheet = replace(sheet, **{kind: tuple(things)})
        yield events.SheetWritten(character, sheet, use_key(kind, name))
    if spent != kit.uses_spent(state, character, kind, name):
        yield events.UsesCounted(character, use_key(kind, name), spent)


def _with_uses(
    state: ParanoiaState, character: str, kind: Carried, name: str, left: int, uses: int
) -> Iterator[Event]:
    copies = -(-left // uses)
    return _carrying(state, character, kind, name, copies, copies * uses - left if left else None)


def spend_use(state: ParanoiaState, character: str, kind: Carried, name: str) -> Iterator[Event]:
    """Nothing happens to a thing that lasts, or that the GM has taken away meanwhile."""
    uses, left = kit.uses_of(state, kind, name), kit.uses_left(state, character, kind, name)
    if uses and left:
        yield from _with_uses(state, character, kind, name, left - 1, uses)
        rest = f"has {left - 1} use{'s' * (left != 2)} left" if left > 1 else "is used up"
        yield events.Remarked(f"{state.name(character)}'s {name} {rest} (P41).", character)


def _in_hand(state: ParanoiaState, character: str, kind: Carried, name: str, call: Call) -> str:
    """The thing as the sheet spells it. The GM can act for someone who cannot."""
    if not (call.trusted or state.bodies[character].standing):
        message = "You are dead or Down, and cannot handle your kit: ask the GM."
        raise Refusal("helpless", "P41", message)
    for each in getattr(state.sheets.for_part(character, use_key(kind, name)), kind):
        if fold(each) == fold(name):
            return str(each)
    raise kit.not_held(state, character, kind, name)


def use(state: ParanoiaState, command: commands.Use, call: Call) -> Iterator[Event]:
    name = _in_hand(state, call.actor, "gear", command.gear, call)
    yield events.Remarked(f"{state.name(call.actor)} uses {name}.", call.actor)
    yield from spend_use(state, call.actor, "gear", name)


def bar_to_giving(state: ParanoiaState, giver: str, weapon: str) -> Refusal | None:
    if fold(weapon) == fold(UNARMED):
        return Refusal("no_kit", "P40", "Fists cannot be handed over: choose a weapon.")
    # Whatever they declared, since a new player must not learn an earlier one's secret attack.
    round_ = state.round_of(giver)
    if round_ and giver in round_.declarations:
        message = f"{state.name(giver)} has declared: hand weapons over once the round is over."
        return Refusal("in_use", "P41", message)
    return None


def give(state: ParanoiaState, command: commands.Give, call: Call) -> Iterator[Event]:
    """Of several copies, a new one goes. One that is partly used stays so."""
    if bool(command.weapon) == bool(command.gear):
        raise Refusal("no_kit", "P41", "Name one thing to hand over: a 'weapon' or some 'gear'.")
    giver = call.actor
    kind: Carried = "weapons" if command.weapon else "gear"
    if command.weapon and (refusal := bar_to_giving(state, giver, command.weapon)):
        raise refusal
    name = _in_hand(state, giver, kind, command.weapon or command.gear or "", call)
    taker = member_named(state, scene_of(state, giver).id, command.to, call, "P41")
    if taker == giver or not state.bodies[taker].alive:
        message = f"{state.name(taker)} is not another living character of this scene: choose one."
        raise Refusal("bad_target", "P41", message)
    if len(getattr(state.sheets.rows[taker], kind)) >= MAX_LIST:
        raise Refusal("too_many", "P41", f"{state.name(taker)} can carry no more.")
    mine, theirs = (kit.copies(state, each, kind, name) for each in (giver, taker))
    kept = kit.uses_spent(state, giver, kind, name) if mine > 1 else 0
    yield from _carrying(state, giver, kind, name, mine - 1, kept)
    if uses := kit.uses_of(state, kind, name):
        given = min(uses, kit.uses_left(state, giver, kind, name) or 0)
        had = kit.uses_left(state, taker, kind, name) if theirs else 0
        yield from _with_uses(state, taker, kind, name, given + (had or 0), uses)
    else:
        yield from _carrying(state, taker, kind, name, theirs + 1, 0)
    yield events.Given(giver, taker, name)
