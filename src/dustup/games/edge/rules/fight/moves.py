"""The turns of a fight, up to its result (E7-E10, E14, E15, E23, E24, E33, E34)."""

from collections.abc import Iterator, Sequence

from dustup.core.events import Event
from dustup.core.names import fold, listed
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.edge.rules.fight.showdown import (
    Showdown,
    Side,
    caught,
    gear_choices,
    showdown,
)
from dustup.games.edge.rules.klinik.temporary import overdue
from dustup.games.edge.rules.model import events as e
from dustup.games.edge.rules.model import labels, lookup
from dustup.games.edge.rules.model.cards import (
    ONE_AT_A_TIME,
    Copy,
    can_be_revealed,
    most_used,
    uses_left,
)
from dustup.games.edge.rules.model.combatant import Combatant
from dustup.games.edge.rules.model.commands import Choose, Pass, Reveal
from dustup.games.edge.rules.model.fight import Fight, Fighter
from dustup.games.edge.rules.model.scenario import CardRecord
from dustup.games.edge.rules.model.state import EdgeState


def awaited(state: EdgeState, fight: Fight) -> str:
    """What the fight is waiting for."""
    if fight.stage == "klinik":
        return f"Go to {state.house_rules.get().klinik}, all of you."
    names = listed([fighter.name for fighter in fight.waiting_for])
    return {
        "gathering": f"Waiting for {names} to join or decline.",
        "moves": f"Waiting for {names} to reveal a card or pass.",
        "gear": f"Waiting for {names} to choose what the victim is caught with.",
        "pop": f"Waiting for {names} to choose whom to pop.",
    }[fight.stage]


def why_not_reveal(
    fight: Fight, fighter: Fighter, card: CardRecord, hand: Sequence[Copy]
) -> Refusal | None:
    """The one check behind both the command and the buttons."""
    by_victim = fighter is fight.victim
    if not can_be_revealed(card, by_victim=by_victim):
        if card.effect == "escape":
            return Refusal("no_escape", "E14", "A beater cannot escape: reveal a card, or pass.")
        mine, theirs = ("DV", "OV") if by_victim else ("OV", "DV")
        message = f"{card.shown} neither raises your {mine} nor lowers their {theirs}"
        return Refusal("no_help", "E8", f"{message}: reveal another card, or pass.")
    if any(fold(shown.card) == fold(card.name) for shown in fighter.shown):
        message = f"You have already revealed {card.shown}: reveal another card, or pass."
        return Refusal("revealed", "E10", message)
    if {uses_left(card, copy) for copy in hand if copy.card == fold(card.name)} == {0}:
        return Refusal("no_card", "E4", f"{card.shown} is used up: reveal another card, or pass.")
    return None


def reveal(state: EdgeState, command: Reveal, call: Call) -> Iterator[Event]:
    fight, fighter = _on_turn(state, command.turn, call)
    picked = labels.chosen(state, call, command.card, "E8").card
    card = lookup.own_cards(state.combatant(fighter.id), picked, "E8")[0].card
    if refusal := why_not_reveal(fight, fighter, card, state.characters[fighter.id].hand):
        raise refusal
    by_victim, target = fighter is fight.victim, ""
    if command.target is not None:
        foes = fight.beaters if by_victim else (fight.victim,)
        foe = lookup.among(state, foes, command.target, "E24")
        target = foe.id if by_victim and card.foe_ov < 0 else ""
    yield e.Revealed(fight.id, call.now, fighter.id, card.name, target)
    # E10: a loose copy goes before an attached one, which has no uses to spend.
    copy = most_used(state.characters[fighter.id].hand, card.name)
    if copy and uses_left(card, copy) is not None:
        copy = Copy(copy.number, copy.card, copy.used + 1)
        yield e.Used(copy.number, copy.used)
    if by_victim and card.effect == "escape":
        yield e.Escaped(fight.id)
        yield from _used_up(state, fight, copy)
        yield from _nobody_popped(state, fight, call.now)


def pass_(state: EdgeState, command: Pass, call: Call) -> Iterator[Event]:
    """E9: the reveals end when everyone with a turn has passed, one after another."""
    fight, fighter = _on_turn(state, command.turn, call)
    yield e.Passed(fight.id, call.now, fighter.id)
    if fight.passes + 1 < len(fight.movers):
        return
    victim = state.combatant(fight.victim.id)
    if fight.surprised and any(gear_choices(victim, kind) for kind in ONE_AT_A_TIME):
        yield e.GearAsked(fight.id)
    else:
        yield from _fix_values(state, fight, victim, (), call.now)


def choose(state: EdgeState, command: Choose, call: Call) -> Iterator[Event]:
    rule = "E34" if command.pop is None else "E23"
    fight = lookup.fight_of(state, call.actor, command.turn, rule)
    if fight.stage not in ("gear", "pop") or fight.waiting_for[0].id != call.actor:
        raise Refusal("not_now", rule, f"You have nothing to choose. {awaited(state, fight)}")
    if fight.stage == "pop":
        return _choose_beaters(state, fight, command, call.now)
    if command.pop is not None:
        raise Refusal("not_now", "E34", "Choose the victim's weapon or armour, not whom to pop.")
    victim = state.combatant(fight.victim.id)
    typed = {"weapon": command.weapon, "armour": command.armour}
    chosen = [_gear(state, victim, kind, name, call) for kind, name in typed.items()]
    return _fix_values(state, fight, victim, chosen, call.now)


def _on_turn(state: EdgeState, turn: str | None, call: Call) -> tuple[Fight, Fighter]:
    fight = lookup.fight_of(state, call.actor, turn, "E7")
    if fight.stage != "moves":
        rule = "E22" if fight.stage == "gathering" else "E9"
        raise Refusal("not_now", rule, f"Nobody can move now. {awaited(state, fight)}")
    if fight.surprised and call.actor == fight.victim.id:
        raise Refusal(
            "surprised", "E33", f"You are surprised, and have no turns. {awaited(state, fight)}"
        )
    (mover,) = fight.waiting_for
    if mover.id != call.actor:
        raise Refusal("not_your_turn", "E7", f"It is not your turn. {awaited(state, fight)}")
    return fight, mover


def _gear(state: EdgeState, victim: Combatant, kind: str, typed: str | None, call: Call) -> str:
    """E34: a choice must be made for each kind that has several."""
    several = gear_choices(victim, kind)
    if typed is None and not several:
        return ""
    held = labels.gear_labels(state, [card.name for card in victim.cards() if card.kind == kind])
    for label, name in *held.items(), *((name, name) for name in held.values() if call.trusted):
        if fold(label) == fold(typed or ""):
            return name
    if not several:
        raise Refusal("bad_choice", "E34", f"There is no {kind} to choose: leave it out.")
    raise Refusal("bad_choice", "E34", f"Choose the victim's {kind}: {listed(held, 'or')}.")


def _fix_values(
    state: EdgeState, fight: Fight, victim: Combatant, chosen: Sequence[str], now: int
) -> Iterator[Event]:
    side = caught(victim, chosen) if fight.surprised else Side(victim, fight.victim.shown)
    beaters = [Side(state.combatant(b.id), b.shown, b.surprising) for b in fight.beaters]
    result = showdown(side, beaters, state.house_rules.get().tie)
    yield e.ValuesFixed(fight.id, now, result, tuple(state.shown(name) for name in chosen if name))
    yield from _used_up(state, fight)
    if not result.choosable:
        yield from _decide(state, fight, result, (), now)


def _choose_beaters(state: EdgeState, fight: Fight, command: Choose, now: int) -> Iterator[Event]:
    """E23: any beaters whose OVs add up to no more than the victim's DV, or none."""
    result = fight.showdown
    assert result
    if command.pop is None or command.weapon or command.armour:
        raise Refusal("bad_choice", "E23", "List the beaters to pop, or give an empty list.")
    names = [lookup.among(state, fight.beaters, typed, "E23").name for typed in command.pop]
    if len(set(names)) < len(names):
        raise Refusal("bad_choice", "E23", "Name each beater once.")
    if safe := [b.name for b in fight.beaters if b.surprising and b.name in names]:
        message = f"{safe[0]} is surprising, and cannot be popped: choose among the others."
        raise Refusal("bad_choice", "E32", message)
    if (cost := result.cost(names)) > result.victim.value:
        message = f"That takes OV {cost}, and your DV is {result.victim.value}: choose fewer."
        raise Refusal("bad_choice", "E23", message)
    return _decide(state, fight, result, names, now)


def _decide(
    state: EdgeState, fight: Fight, result: Showdown, chosen: Sequence[str], now: int
) -> Iterator[Event]:
    popped = tuple(f.id for f in fight.fighters if f.name in result.popped or f.name in chosen)
    yield e.Decided(fight.id, now, popped)
    if not popped:
        yield from _nobody_popped(state, fight, now)


def _nobody_popped(state: EdgeState, fight: Fight, now: int) -> Iterator[Event]:
    """E15: everyone is active again at once."""
    yield e.FightEnded(fight.id, now)
    for fighter in fight.fighters:
        yield from overdue(state, fighter.id, now)


def _used_up(state: EdgeState, fight: Fight, just_used: Copy | None = None) -> Iterator[Event]:
    """E4: revealed cards with no use left go once the values are fixed, or on an escape."""
    copies = [
        most_used(state.characters[f.id].hand, s.card) for f in fight.fighters for s in f.shown
    ]
    for copy in (*copies, just_used):
        if copy and uses_left(state.card(copy.card), copy) == 0:
            yield e.Discarded(copy.number, "used up")
