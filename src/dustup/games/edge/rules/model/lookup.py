"""From what someone typed to a character, a fight or a card, with refusals that leak nothing."""

from collections.abc import Iterable

from dustup.core.codes import read_code
from dustup.core.groups import members as groups
from dustup.core.names import fold, listed
from dustup.core.refusal import Refusal, UnknownName
from dustup.core.system import Call
from dustup.games.edge.rules.model.cards import BUILT_IN
from dustup.games.edge.rules.model.combatant import Combatant, Held
from dustup.games.edge.rules.model.fight import Fight, Fighter
from dustup.games.edge.rules.model.scenario import CardRecord
from dustup.games.edge.rules.model.state import Character, EdgeState

_WHY_NOT = {
    "fighting": "You are in a fight: finish it first.",
    "popped": "You are popped: go to the Klinik.",
    "out": "You are out: wait for your time to run out, or ask for a temporary character.",
    "dead": "You are dead: ask the Klinik for a temporary character.",
    "reserve": "Nobody is playing this temporary character: it must be lent first.",
}


def find(state: EdgeState, typed: str) -> str:
    """Anyone, by name or tag code. Names are public, so a suggestion leaks nothing."""
    if who := state.names.get(fold(typed)) or state.tags.get(read_code(typed)):
        return who
    raise UnknownName("character", typed, (sheet.record.name for sheet in state.cast.values()))


def people(state: EdgeState, typed: Iterable[str]) -> list[str]:
    """Those whom a GM names, each once: by name, by tag code, by group, or as `everyone`."""
    if found := groups.people(state, typed):
        return found
    raise Refusal("no_recipient", "", "That group has no members: add some, or name characters.")


def outsider(state: EdgeState, call: Call, typed: str, rule: str, *, ally: bool = False) -> str:
    """Someone outside the sender's fight. A tag code shows that a player has met them."""
    if call.trusted:
        return find(state, typed)
    if who := state.tags.get(read_code(typed)):
        return who
    if fold(typed) == fold(state.name(call.actor)):
        return call.actor
    message = "No tag has that code: scan their tag, or type the code on it, not their name."
    if ally:
        message = f"No tag has the ally's code '{typed}': type the code on their tag, not a name."
    raise Refusal("unknown_tag", rule, message)


def available(state: EdgeState, who: str, rule: str) -> Character:
    """One refusal for every status: whether they are fighting, out or dead is a secret."""
    character = state.characters[who]
    if character.status != "active":
        message = "That character is not available just now: try later, or ask a GM."
        raise Refusal("unavailable", rule, message)
    return character


def active_self(state: EdgeState, call: Call, rule: str) -> Character:
    character = state.characters[call.actor]
    if character.status != "active":
        why = state.house_rules.get().naming_klinik(_WHY_NOT[character.status])
        raise Refusal("not_active", rule, why)
    return character


def is_named(state: EdgeState, fighter: Fighter, typed: str) -> bool:
    sheet = state.cast[fighter.id]
    names = (fold(fighter.name), fold(sheet.record.name))
    return fold(typed) in names or read_code(typed) == sheet.tag


def among(
    state: EdgeState, fighters: tuple[Fighter, ...] | list[Fighter], typed: str, rule: str
) -> Fighter:
    for fighter in fighters:
        if is_named(state, fighter, typed):
            return fighter
    allowed = listed([fighter.name for fighter in fighters], "or")
    hint = f"name {allowed}" if allowed else "nobody can be"
    raise Refusal("wrong_target", rule, f"'{typed}' cannot be named here: {hint}.")


def check_turn(fight: Fight | None, turn: str | None) -> None:
    if turn is not None and (fight is None or turn != fight.turn):
        raise Refusal("stale", "", "The fight has moved on since that was shown: look again.")


def fight_of(state: EdgeState, who: str, turn: str | None, rule: str) -> Fight:
    key = state.characters[who].fight
    fight = state.fights[key] if key else None
    check_turn(fight, turn)
    if fight is None:
        message = f"{state.name(who)} is not in a fight: one starts with an attack."
        raise Refusal("no_fight", rule, message)
    return fight


def own_cards(who: Combatant, card: CardRecord, rule: str) -> list[Held]:
    """Every copy of this card that is in force for them."""
    if copies := who.cards_named(card.name):
        return copies
    message = f"{card.shown} does nothing until it is played on someone: choose another card."
    raise Refusal("no_card", rule, message)


def any_card(state: EdgeState, typed: str) -> CardRecord:
    """For GMs alone: the suggestion can name any card."""
    if card := state.cards.get(fold(typed)) or BUILT_IN.get(fold(typed)):
        return card
    known = [card.name for card in (*state.cards.values(), *BUILT_IN.values())]
    raise UnknownName("card", typed, known)


def card_number(state: EdgeState, typed: str, rule: str = "") -> str:
    number = read_code(typed)
    if number not in state.holders:
        raise Refusal(
            "unknown_tag", rule, "No card in play has that number: check it, or ask a GM."
        )
    return number
