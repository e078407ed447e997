"""Cards outside a fight: giving, taking and playing (E35, E36)."""

from collections.abc import Iterator

from dustup.core.codes import read_code
from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.refusal import Refusal
from dustup.core.roles import Role
from dustup.core.system import Call
from dustup.games.edge.rules.klinik import aftermath
from dustup.games.edge.rules.model import lookup
from dustup.games.edge.rules.model.cards import can_be_given, can_be_played, most_used
from dustup.games.edge.rules.model.combatant import Combatant, Held, folded
from dustup.games.edge.rules.model.commands import ConfirmTake, Give, Play, RefuseTake, Take
from dustup.games.edge.rules.model.events import (
    CardMoved,
    Dealt,
    Discarded,
    Played,
    TakeAsked,
    TakeRefused,
)
from dustup.games.edge.rules.model.identities import Mint
from dustup.games.edge.rules.model.scenario import CardRecord
from dustup.games.edge.rules.model.spending import spend
from dustup.games.edge.rules.model.state import STREET, EdgeState


def give(state: EdgeState, command: Give, call: Call) -> Iterator[Event]:
    giver = lookup.active_self(state, call, "E35")
    card = lookup.own_cards(state.combatant(giver.id), command.card, "E35")[0].card
    _check_givable(card)
    to = lookup.outsider(state, call, command.to, "E35")
    if to == giver.id:
        raise Refusal("wrong_target", "E35", "You have it already: name someone else.")
    lookup.available(state, to, "E35")
    copy = most_used(giver.hand, card.name)
    assert copy  # what can be given is never attached
    yield CardMoved(copy.number, call.now, to, "given")


def take(state: EdgeState, command: Take, call: Call) -> Iterator[Event]:
    """E35 from the other end: the number shows that the paper card is in the taker's hand."""
    lookup.active_self(state, call, "E35")
    number = lookup.card_number(state, command.number, "E35")
    holder = state.holders[number]
    if holder == call.actor:
        raise Refusal("yours", "E35", "That card is already yours: there is nothing to do.")
    _check_givable(state.card(state.copy(number).card))
    player = state.player_of(call.actor)
    if player in (state.past_holders.get(number) or ()):  # they know the number without the card
        if claim := state.claims.get(number):
            who = "You have" if claim.player == player else "Someone else has"
            raise Refusal("asked", "E35", f"{who} asked for that card: wait, or ask a GM.")
        yield TakeAsked(number, call.now, call.actor, player)
        return
    if holder != STREET:
        lookup.available(state, holder, "E35")
    yield CardMoved(number, call.now, call.actor, "taken")


def answer_take(state: EdgeState, command: ConfirmTake | RefuseTake, call: Call) -> Iterator[Event]:
    number = read_code(command.number)
    claim, holder = state.claims.get(number), state.holders.get(number)
    if claim is None or (call.role is Role.PLAYER and holder != call.actor):
        message = "No request for that card is waiting for your answer: check its number."
        raise Refusal("no_claim", "E35", message)
    if command.to is not None and fold(command.to) != fold(asker := state.name(claim.by)):
        raise Refusal("stale", "", f"It is {asker} who is asking for that card: look again.")
    if isinstance(command, RefuseTake):
        yield TakeRefused(number)
        return
    _check_givable(state.card(state.copy(number).card))
    if call.role is Role.PLAYER:
        lookup.active_self(state, call, "E35")
    elif holder:
        lookup.available(state, holder, "E35")
    lookup.available(state, claim.by, "E35")
    yield CardMoved(number, call.now, claim.by, "confirmed")


def _check_givable(card: CardRecord) -> None:
    if not can_be_given(card):
        message = "That card stays with its holder: only whammies and stealable equipment move."
        raise Refusal("not_givable", "E35", message)


def play(state: EdgeState, command: Play, call: Call) -> Iterator[Event]:
    player = state.combatant(call.actor)
    copies = lookup.own_cards(player, command.card, "E36")
    card = copies[0].card
    if card.effect == "kill":
        fight, doomed = aftermath.doomed(state, call.actor, command.target, command.turn)
        yield from aftermath.kill(state, fight, call.actor, doomed, card)
        return
    lookup.active_self(state, call, "E36")
    if not can_be_played(card):
        message = f"{card.name} is not played on people: keep it for a fight."
        raise Refusal("not_playable", "E36", message)
    who = lookup.outsider(state, call, command.target, "E36")
    hand = lookup.available(state, who, "E36").hand
    target, on_self = state.combatant(who), who == call.actor
    works = on_self or target.is_affected_by(copies)  # E28
    spent = spend(state, call.actor, card)
    effects: list[Event] = []
    resisted = lacking = ""
    if works and card.inflicts:
        condition = state.card(fold(card.inflicts))
        if target.cards_named(condition.name):
            pass
        elif on_self or not _resists(target, condition):
            effects.append(Dealt(Mint(state).number(who, condition.name), condition.name, who))
        else:
            resisted = condition.name
    if works and card.cures:
        gone = [event.number for event in spent if isinstance(event, Discarded)]
        if cured := most_used([copy for copy in hand if copy.number not in gone], card.cures):
            effects.append(Discarded(cured.number, "cured"))
        else:
            lacking = state.card(fold(card.cures)).name
    yield Played(call.actor, who, card.name, works, resisted, lacking)
    yield from (*spent, *effects)


def _resists(target: Combatant, condition: CardRecord) -> bool:
    return target.is_immune_to(Held(condition, fold(condition.name), folded(condition.traits)))
