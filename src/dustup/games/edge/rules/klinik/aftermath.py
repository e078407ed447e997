"""From the result to the end of a fight: kill cards, loot and finalizing (E16-E18, E21, E25)."""

from collections.abc import Iterator, Sequence

from dustup.core.events import Event
from dustup.core.names import fold, listed
from dustup.core.refusal import Forbidden, Refusal
from dustup.core.roles import Role
from dustup.core.system import Call
from dustup.games.edge.rules.fight.moves import awaited
from dustup.games.edge.rules.klinik.counters import looted
from dustup.games.edge.rules.klinik.temporary import fall, overdue
from dustup.games.edge.rules.model import lookup
from dustup.games.edge.rules.model.cards import Copy, is_loot
from dustup.games.edge.rules.model.commands import Finalize, Kill
from dustup.games.edge.rules.model.events import CardMoved, FightEnded, KillPlayed, Readied
from dustup.games.edge.rules.model.fight import Fight, Fighter
from dustup.games.edge.rules.model.scenario import CardRecord
from dustup.games.edge.rules.model.spending import spend
from dustup.games.edge.rules.model.state import STREET, EdgeState


def heirs(fighters: Sequence[str], popped: Sequence[str], looter: str = "") -> dict[str, str]:
    """E17, E18, E25: who gets each popped fighter's equipment. The victim is listed first."""
    victim, *beaters = fighters
    survivor = looter or next((beater for beater in beaters if beater not in popped), STREET)
    avenger = STREET if victim in popped else victim
    return {who: survivor if who == victim else avenger for who in fighters if who in popped}


def loot_of(state: EdgeState, who: str) -> list[Copy]:
    return [copy for copy in state.characters[who].hand if is_loot(state.card(copy.card))]


def looters(fight: Fight) -> list[Fighter]:
    """The survivors who can be named to take the loot."""
    side = fight.beaters if fight.victim.id in fight.popped else (fight.victim,)
    return [fighter for fighter in side if fighter.id not in fight.popped]


def finalize(state: EdgeState, command: Finalize, call: Call) -> Iterator[Event]:
    fight = _to_finalize(state, command, call)
    if fight.stage != "klinik":
        raise Refusal("not_now", "E16", f"That fight has no result yet. {awaited(state, fight)}")
    named = command.looter and lookup.among(state, looters(fight), command.looter, "E25").id
    if call.role is Role.PLAYER:
        if not fight.may_finalize(call.actor):
            raise Refusal("not_now", "E16", awaited_to_finalize(fight))
        named = "" if call.actor == fight.victim.id else named  # the beaters share out their loot
        if len(fight.yet_to_finalize()) > 1:
            yield Readied(fight.id, call.actor, named or "")
            return
        named = named or fight.looter
    everyone = [fighter.id for fighter in fight.fighters]
    yield FightEnded(fight.id, call.now, named or "")
    yield from looted(state, loot := heirs(everyone, fight.popped, named or ""))
    for loser, heir in loot.items():
        yield from (CardMoved(c.number, call.now, heir, "looted") for c in loot_of(state, loser))
    for who in everyone:
        if who in fight.popped:
            yield from fall(state, who, who in fight.killed, call.now, call.now)
        else:
            yield from overdue(state, who, call.now)


def awaited_to_finalize(fight: Fight) -> str:
    """The same whoever holds a kill card."""
    sides = (listed([each.name for each in side], "or") for side in fight.yet_to_finalize())
    return f"Waiting for {listed(sides)} to finalize, after their chance to play a kill card."


def _to_finalize(state: EdgeState, command: Finalize, call: Call) -> Fight:
    """E16: the GM or Klinik staff finalize; with `self_service_klinik`, the fighters can."""
    if call.role is not Role.PLAYER:
        if command.character is None:
            raise Refusal("which_fight", "E16", "Say which fight: 'character' is anyone in it.")
        return lookup.fight_of(state, lookup.find(state, command.character), command.turn, "E16")
    if not state.house_rules.get().self_service_klinik:
        klinik = state.house_rules.get().klinik
        raise Forbidden(f"Only {klinik} finalizes a fight: go there together.", "E16")
    fight = lookup.fight_of(state, call.actor, command.turn, "E16")
    if command.character is not None:
        lookup.among(state, fight.fighters, command.character, "E16")
    return fight


def kill_cards(state: EdgeState, who: str) -> list[CardRecord]:
    cards = {copy.card: state.card(copy.card) for copy in state.characters[who].hand}
    return [card for card in cards.values() if card.effect == "kill"]


def kill_at_desk(state: EdgeState, command: Kill, call: Call) -> Iterator[Event]:
    who = lookup.find(state, command.character)
    fight, target = doomed(state, who, command.target, command.turn, call)
    cards = kill_cards(state, who)
    if command.card is not None:
        named = [card for card in cards if call.trusted and fold(card.name) == fold(command.card)]
        cards = named or [card for card in cards if fold(card.shown) == fold(command.card)]
    if not cards:
        message = f"{state.name(who)} has no such kill card: check the card, or finalize."
        raise Refusal("no_card", "E21", message)
    return kill(state, fight, who, target, cards[0])


def doomed(
    state: EdgeState, who: str, typed: str, turn: str | None, call: Call
) -> tuple[Fight, str]:
    """E21: someone popped on the other side, after the result and before finalizing."""
    kill_by = state.house_rules.get().kill_by
    if kill_by == "anyone" and not state.characters[who].fight:
        return _doomed_by_bystander(state, who, typed, turn, call)
    fight = lookup.fight_of(state, who, turn, "E21")
    if fight.stage != "klinik":
        raise Refusal(
            "not_now", "E21", f"A kill card waits for the result. {awaited(state, fight)}"
        )
    foes = fight.killable_by(who, kill_by)
    for foe in foes:
        if lookup.is_named(state, foe, typed):
            return fight, foe.id
    hint = f"name {listed([foe.name for foe in foes], 'or')}" if foes else "there is none"
    whom = "someone popped in your fight" if kill_by == "anyone" else "a popped opponent"
    raise Refusal("wrong_target", "E21", f"A kill card is for {whom}: {hint}.")


def _doomed_by_bystander(
    state: EdgeState, who: str, typed: str, turn: str | None, call: Call
) -> tuple[Fight, str]:
    if state.characters[who].status != "active":
        message = f"{state.name(who)} is neither in play nor in that fight, and so cannot kill."
        raise Refusal("not_active", "E21", message)
    at_desk = call.role is not Role.PLAYER
    target = lookup.find(state, typed) if at_desk else lookup.outsider(state, call, typed, "E21")
    if state.characters[target].status != "popped":  # one refusal, whatever they are instead
        message = "A kill card is for someone popped, before their fight is finalized."
        raise Refusal("wrong_target", "E21", message)
    return lookup.fight_of(state, target, turn, "E21"), target


def kill(state: EdgeState, fight: Fight, by: str, target: str, card: CardRecord) -> Iterator[Event]:
    works = state.combatant(target).is_affected_by(state.combatant(by).cards_named(card.name))
    yield KillPlayed(fight.id, by, target, card.name, works)
    yield from spend(state, by, card)
