"""Cards outside a fight: giving, taking and playing (E35, E36)."""

from collections.abc import Iterator

from dustup.rules.core.events import Event
from dustup.rules.core.names import fold
from dustup.rules.core.refusal import Refusal
from dustup.rules.core.system import Call
from dustup.rules.edge import klinik, naming
from dustup.rules.edge.cards import can_be_given, can_be_played, most_used
from dustup.rules.edge.combatant import Combatant, Held, folded
from dustup.rules.edge.commands import Give, Play, Take
from dustup.rules.edge.events import CardMoved, Dealt, Discarded, Played
from dustup.rules.edge.mint import Mint
from dustup.rules.edge.scenario import CardRecord
from dustup.rules.edge.spending import spend
from dustup.rules.edge.state import STREET, EdgeState


def give(state: EdgeState, command: Give, call: Call) -> Iterator[Event]:
    giver = naming.active_self(state, call, "E35")
    card = naming.own_cards(state.combatant(giver.id), command.card, "E35")[0].card
    _check_givable(card)
    to = naming.outsider(state, call, command.to, "E35")
    if to == giver.id:
        raise Refusal("wrong_target", "E35", "You have it already: name someone else.")
    naming.available(state, to, "E35")
    copy = most_used(giver.hand, card.name)
    assert copy  # what can be given is never attached
    yield CardMoved(copy.number, call.now, to, "given")


def take(state: EdgeState, command: Take, call: Call) -> Iterator[Event]:
    """E35 from the other end: the number shows that the paper card is in the taker's hand."""
    naming.active_self(state, call, "E35")
    number = naming.card_number(state, command.number, "E35")
    holder = state.holders[number]
    if holder == call.actor:
        raise Refusal("yours", "E35", "That card is already yours: there is nothing to do.")
    _check_givable(state.card(state.copy(number).card))
    if holder != STREET:
        naming.available(state, holder, "E35")
    yield CardMoved(number, call.now, call.actor, "taken")


def _check_givable(card: CardRecord) -> None:
    if not can_be_given(card):
        message = "That card stays with its holder: only whammies and stealable equipment move."
        raise Refusal("not_givable", "E35", message)


def play(state: EdgeState, command: Play, call: Call) -> Iterator[Event]:
    player = state.combatant(call.actor)
    copies = naming.own_cards(player, command.card, "E36")
    card = copies[0].card
    if card.effect == "kill":
        fight, doomed = klinik.doomed(state, call.actor, command.target, command.turn)
        yield from klinik.kill(state, fight, call.actor, doomed, card)
        return
    naming.active_self(state, call, "E36")
    if not can_be_played(card):
        message = f"{card.name} is not played on people: keep it for a fight."
        raise Refusal("not_playable", "E36", message)
    who = naming.outsider(state, call, command.target, "E36")
    hand = naming.available(state, who, "E36").hand
    target, on_self = state.combatant(who), who == call.actor
    works = on_self or target.is_affected_by(copies)  # E28
    spent = spend(state, call.actor, card)
    yield Played(call.actor, who, card.name, works)
    yield from spent
    if works and card.inflicts:
        condition = state.card(fold(card.inflicts))
        if _catches(target, condition, willing=on_self):
            yield Dealt(Mint(state).number(who, condition.name), condition.name, who)
    if works and card.cures:
        gone = [event.number for event in spent if isinstance(event, Discarded)]
        if cured := most_used([copy for copy in hand if copy.number not in gone], card.cures):
            yield Discarded(cured.number, "cured")


def _catches(target: Combatant, condition: CardRecord, *, willing: bool) -> bool:
    """E36: unless they have it already, or someone else plays it and they are immune to it."""
    caught = Held(condition, fold(condition.name), folded(condition.traits))
    return not target.cards_named(condition.name) and (willing or not target.is_immune_to(caught))
