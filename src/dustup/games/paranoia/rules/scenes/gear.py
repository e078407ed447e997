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
    state: ParanoiaState, character: str, kind: Carried, name: str, spent: list[int]
) -> Iterator[Event]:
    """They now have a copy for each of these numbers of uses spent."""
    sheet = state.sheets.for_part(character, use_key(kind, name))
    things = list(getattr(sheet, kind))
    places = [index for index, each in enumerate(things) if fold(each) == fold(name)]
    for index in reversed(places[len(spent) :]):
        del things[index]
    things += [name] * (len(spent) - len(places))
    if len(spent) != len(places):
        sheet = replace(sheet, **{kind: tuple(things)})
        yield events.SheetWritten(character, sheet, use_key(kind, name))
    counted = sorted(filter(None, spent), reverse=True)
    if spent and counted != list(filter(None, kit.uses_spent(state, character, kind, name))):
        most, *others = counted or [0]
        yield events.UsesCounted(character, use_key(kind, name), most, tuple(others))


def spend_use(state: ParanoiaState, character: str, kind: Carried, name: str) -> Iterator[Event]:
    """Nothing happens to a thing that lasts, or that the GM has taken away meanwhile."""
    if not (each := kit.uses_each(state, character, kind, name)):
        return
    (most, *others), left = kit.uses_spent(state, character, kind, name), sum(each) - 1
    yield from _carrying(state, character, kind, name, [most + 1] * (each[0] > 1) + others)
    if not left:
        yield events.UsesCounted(character, use_key(kind, name), None)
    rest = f"has {left} use{'s' * (left != 1)} left" if left else "is used up"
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
    """Of several copies, the least used goes, with the uses that it has."""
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
    (*kept, given), theirs = (kit.uses_spent(state, each, kind, name) for each in (giver, taker))
    yield from _carrying(state, giver, kind, name, kept)
    yield from _carrying(state, taker, kind, name, [*theirs, given])
    yield events.Given(giver, taker, name)
