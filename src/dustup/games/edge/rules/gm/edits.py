"""The GM's corrections to sheets, cards, statuses and house rules."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from dustup.core.commands import Command
from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.refusal import Refusal
from dustup.core.scenario import Record, record_from
from dustup.core.system import Call
from dustup.games.edge.rules.gm.fields import check_fresh, check_parts, edited
from dustup.games.edge.rules.klinik.temporary import milliseconds
from dustup.games.edge.rules.model import events as e
from dustup.games.edge.rules.model import gm_commands as c
from dustup.games.edge.rules.model import lookup
from dustup.games.edge.rules.model.cards import uses, uses_left
from dustup.games.edge.rules.model.identities import Mint
from dustup.games.edge.rules.model.scenario import CardRecord, EdgeCharacterRecord
from dustup.games.edge.rules.model.state import STREET, EdgeState

R = TypeVar("R", bound=Record)


def edit(state: EdgeState, command: c.Edit, call: Call) -> Iterator[Event]:
    who = lookup.find(state, command.character)
    old = state.cast[who].record
    new, what = edited(old, f"{old.name}'s", command.field, command.value, command.expect)
    check_parts(character=new)
    if new.name != old.name:
        if state.characters[who].fight or state.invitations.of(who):
            raise Refusal("in_fight", "", f"{old.name} is wanted in a fight: rename them after it.")
        _check_name_is_free(state, new.name, who)
    yield e.Corrected(what, command.reason)
    yield e.SheetSet(who, new)


def edit_card(state: EdgeState, command: c.EditCard, call: Call) -> Iterator[Event]:
    old = lookup.any_card(state, command.card)
    new, what = edited(old, f"{old.name}'s", command.field, command.value, command.expect)
    check_parts([*(card for card in state.cards.values() if card is not old), new])
    yield e.Corrected(what, command.reason)
    yield e.CardSet(new)


def edit_rule(state: EdgeState, command: c.EditRule, call: Call) -> Iterator[Event]:
    old = state.house_rules.get()
    new, what = edited(old, "House rule", command.field, command.value, command.expect)
    check_parts(house_rules=new)
    yield e.Corrected(what, command.reason)
    yield e.RulesSet(new)


def set_status(state: EdgeState, command: c.SetStatus, call: Call) -> Iterator[Event]:
    who, status = lookup.find(state, command.character), command.status
    character, name = state.characters[who], state.name(who)
    check_fresh(f"{name}'s status", character.status, command.expect)
    # The temporary character whose loan this ends, if any.
    ended = who if character.borrower else state.loans.get(who) if status == "active" else None
    for each in (who, ended):
        if each and state.characters[each].fight:
            message = f"{state.name(each)} is in a fight: finalize it or void it first."
            raise Refusal("in_fight", "E5", message)
    if who in state.temporaries and status in ("active", "out"):
        message = f"{name} is a temporary character: lend it, or make it reserve or dead."
        raise Refusal("bad_value", "E20", message)
    if who not in state.temporaries and status == "reserve":
        message = f"Only temporary characters are in reserve: make {name} active, out or dead."
        raise Refusal("bad_value", "E5", message)
    minutes = state.house_rules.get().minutes_out if command.minutes is None else command.minutes
    yield e.Corrected(f"{name} goes from {character.status} to {status}", command.reason)
    if ended:
        yield e.Returned(ended)
    back_at = call.now + milliseconds(minutes) if status == "out" else None
    yield e.StatusSet(who, call.now, status, back_at)


def deal(state: EdgeState, command: c.Deal, call: Call) -> Iterator[Event]:
    card, to = lookup.any_card(state, command.card), _holder(state, command.to)
    yield e.Corrected(f"Dealt {card.name} to {state.name(to)}", command.reason)
    yield e.Dealt(Mint(state).number(to, card.name), card.name, to)


def move_card(state: EdgeState, command: c.MoveCard, call: Call) -> Iterator[Event]:
    number, what = _expected_copy(state, command.number, command.expect)
    to = _holder(state, command.to)
    if to == state.holders[number]:
        raise Refusal("wrong_target", "", "The card is there already: name another holder.")
    yield e.Corrected(f"Moved {what} to {state.name(to)}", command.reason)
    yield e.CardMoved(number, call.now, to, "moved")


def remove_card(state: EdgeState, command: c.RemoveCard, call: Call) -> Iterator[Event]:
    number, what = _expected_copy(state, command.number, command.expect)
    yield e.Corrected(f"Removed {what}", command.reason)
    yield e.Discarded(number, "removed")


def set_uses(state: EdgeState, command: c.SetUses, call: Call) -> Iterator[Event]:
    copy = state.copy(lookup.card_number(state, command.number))
    card = state.card(copy.card)
    if (limit := uses(card)) is None:
        raise Refusal("bad_value", "E4", f"{card.name} has no limit: edit the card's uses first.")
    check_fresh("The number of uses left", uses_left(card, copy), command.expect)
    yield e.Corrected(f"{card.name} (no. {copy.number}) has {command.left} left", command.reason)
    yield e.Used(copy.number, limit - command.left)


def add_character(state: EdgeState, command: c.AddCharacter, call: Call) -> Iterator[Event]:
    record = _record(EdgeCharacterRecord, command)
    record = replace(record, cards=tuple(lookup.any_card(state, n).name for n in record.cards))
    check_parts(character=replace(record, cards=()))
    _check_name_is_free(state, record.name)
    yield e.Corrected(f"Added {record.name} to the cast", command.reason)
    yield e.Arrived(Mint(state).identity(record), record)


def add_card(state: EdgeState, command: c.AddCard, call: Call) -> Iterator[Event]:
    card = _record(CardRecord, command)
    if fold(card.name) in state.cards:
        message = f"There is already a card called '{card.name}': deal a copy of it, or edit it."
        raise Refusal("name_taken", "", message)
    check_parts([*state.cards.values(), card])
    yield e.Corrected(f"Added the card {card.name}", command.reason)
    yield e.CardSet(card)
    if to := _holder(state, command.to):
        yield e.Dealt(Mint(state).number(to, card.name), card.name, to)


def _record(kind: type[R], command: Command) -> R:
    record = record_from(kind, command)
    return replace(record, name=" ".join(record.name.split()))


def _check_name_is_free(state: EdgeState, name: str, owner: str = "") -> None:
    if state.names.get(fold(name)) not in (None, owner):
        raise Refusal("name_taken", "", f"Someone is already called '{name}': pick another name.")


def _holder(state: EdgeState, typed: str | None) -> str:
    return STREET if typed is None else lookup.find(state, typed)


def _expected_copy(state: EdgeState, typed: str, expect: str | None) -> tuple[str, str]:
    """The copy's number, and the copy in words."""
    number = lookup.card_number(state, typed)
    holder, card = state.holders[number], state.card(state.copy(number).card)
    name = state.name(holder) if holder else "street"
    check_fresh(f"The holder of {card.name}", name, expect, same=fold(expect or "") == fold(name))
    return number, f"{card.name} (no. {number}) from {state.name(holder)}"
