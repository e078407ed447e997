"""Cards outside a fight: giving, taking and playing (E35, E36)."""

from collections.abc import Iterator

from dustup.core.codes import read_code
from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.refusal import Refusal
from dustup.core.roles import Role
from dustup.core.system import Call
from dustup.games.edge.rules import conditions
from dustup.games.edge.rules.klinik import aftermath
from dustup.games.edge.rules.klinik.temporary import HAND_IN
from dustup.games.edge.rules.model import lookup
from dustup.games.edge.rules.model.cards import Copy, can_be_given, can_be_played, most_used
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
from dustup.games.edge.rules.model.labels import Labelled, chosen
from dustup.games.edge.rules.model.scenario import CardRecord
from dustup.games.edge.rules.model.spending import spend_copy
from dustup.games.edge.rules.model.state import STREET, EdgeState


def give(state: EdgeState, command: Give, call: Call) -> Iterator[Event]:
    giver = lookup.active_self(state, call, "E35")
    number = "" if command.number is None else read_code(command.number)
    _, card, copy, _ = chosen(state, call, command.card, "E35", number)
    _check_givable(card)  # what can be given is never attached
    to = lookup.outsider(state, call, command.to, "E35")
    if to == giver.id:
        raise Refusal("wrong_target", "E35", "You have it already: name someone else.")
    lookup.available(state, to, "E35")
    number = copy.number if command.number is None else number
    if not any(each.number == number and each.card == copy.card for each in giver.hand):
        message = f"You have no {card.shown} with that number: look at your cards."
        raise Refusal("no_card", "E35", message)
    yield CardMoved(number, call.now, to, "given")


def take(state: EdgeState, command: Take, call: Call) -> Iterator[Event]:
    """E35 from the other end: the number shows that the paper card is in the taker's hand."""
    lookup.active_self(state, call, "E35")
    number = lookup.card_number(state, command.number, "E35")
    holder = state.holders[number]
    if holder == call.actor:
        raise Refusal("yours", "E35", "That card is already yours: there is nothing to do.")
    _check_givable(state.card(state.copy(number).card))
    if state.is_unlent(holder):
        raise Refusal("unavailable", "E20", state.house_rules.get().naming_klinik(HAND_IN))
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
    picked = chosen(state, call, command.card, "E36")
    card = picked.card
    if copy := most_used(conditions.unplayed(state, call.actor), card.name):
        is_named = picked.is_numbered and not picked.copy.afflicts
        return _pass_on(state, picked.copy if is_named else copy, command, call)
    if card.effect == "kill":
        fight, doomed = aftermath.doomed(state, call.actor, command.target, command.turn, call)
        return aftermath.kill(state, fight, call.actor, doomed, card)
    lookup.active_self(state, call, "E36")
    if card.playable:
        message = f"{card.shown} was played on you, so it stays until it is cured or wears off."
        raise Refusal("not_playable", "E37", message)
    if not can_be_played(card):
        message = f"{card.shown} is not played on people: keep it for a fight."
        raise Refusal("not_playable", "E36", message)
    return _take_effect(state, picked, _target(state, command, call), call)


def _target(state: EdgeState, command: Play, call: Call) -> str:
    return lookup.available(state, lookup.outsider(state, call, command.target, "E36"), "E36").id


def _pass_on(state: EdgeState, copy: Copy, command: Play, call: Call) -> Iterator[Event]:
    """E37: the copy leaves its player either way, or its coming back would betray an immunity."""
    lookup.active_self(state, call, "E37")
    card, who = state.card(copy.card), _target(state, command, call)
    works = who == call.actor or not conditions.resists(state.combatant(who), card)
    yield Played(call.actor, who, card.name, works)
    if works:
        yield CardMoved(copy.number, call.now, who, "played")
        yield conditions.take_hold(card, copy.number, call.now)
    else:
        yield Discarded(copy.number, "resisted")


def _take_effect(state: EdgeState, picked: Labelled, who: str, call: Call) -> Iterator[Event]:
    card, target, on_self = picked.card, state.combatant(who), who == call.actor
    copies = state.combatant(call.actor).cards_named(card.name)
    works = on_self or target.is_affected_by(copies)  # E28
    spent = [] if picked.attached else spend_copy(state, picked.copy)
    effects: list[Event] = []
    resisted = lacking = ""
    if works and card.inflicts and not target.cards_named(card.inflicts):
        condition = state.card(fold(card.inflicts))
        if on_self or not conditions.resists(target, condition):
            number = Mint(state).number(who, condition.name)
            effects.append(Dealt(number, condition.name, who))
            if condition.lasts or condition.playable or condition.target_text:
                effects.append(conditions.take_hold(condition, number, call.now))
        else:
            resisted = condition.name
    if works and card.cures:
        gone = {event.number for event in spent if isinstance(event, Discarded)}
        gone.update(copy.number for copy in conditions.unplayed(state, who))
        hand = [copy for copy in state.characters[who].hand if copy.number not in gone]
        if cured := most_used(hand, card.cures):
            effects.append(Discarded(cured.number, "cured"))
        else:
            lacking = state.card(fold(card.cures)).name
    yield Played(call.actor, who, card.name, works, resisted, lacking)
    yield from (*spent, *effects)
