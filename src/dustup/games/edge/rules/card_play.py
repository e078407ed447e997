"""Cards outside a fight: giving, taking and playing (E35, E36)."""

from collections.abc import Iterator

from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.edge.rules.klinik import aftermath
from dustup.games.edge.rules.model import lookup
from dustup.games.edge.rules.model.cards import can_be_given, can_be_played, most_used
from dustup.games.edge.rules.model.combatant import Combatant, Held, folded
from dustup.games.edge.rules.model.commands import Give, Play, Take
from dustup.games.edge.rules.model.events import CardMoved, Dealt, Discarded, Played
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
    if holder != STREET:
        lookup.available(state, holder, "E35")
    yield CardMoved(number, call.now, call.actor, "taken")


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
