"""The GM's corrections to sheets, cards, statuses and house rules."""

from collections.abc import Iterator

from dustup.core.events import Event
from dustup.core.names import fold, listed
from dustup.core.records.commands import Add, Edit
from dustup.core.records.editing import add_or_edit
from dustup.core.records.editor import Editor, check_fresh
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.edge.rules.gm.records import EdgeRecords
from dustup.games.edge.rules.klinik.temporary import milliseconds
from dustup.games.edge.rules.model import events as e
from dustup.games.edge.rules.model import gm_commands as c
from dustup.games.edge.rules.model import lookup
from dustup.games.edge.rules.model.cards import uses, uses_left
from dustup.games.edge.rules.model.identities import Mint
from dustup.games.edge.rules.model.state import STREET, EdgeState


def change_record(state: EdgeState, command: Add | Edit, call: Call) -> list[Event]:
    return add_or_edit(EdgeRecords(state, call.now), command)


def remove(state: EdgeState, command: c.Remove, call: Call) -> list[Event]:
    records = EdgeRecords(state, call.now)
    row = records.remove(command.table, command.name)
    if command.table == "characters":
        character = state.characters[state.names[fold(row.name)]]
        if character.hand and character.changed_at is not None:
            message = f"{row.name} holds cards from play: move or remove those cards first."
            raise Refusal("in_use", "", message)
    return records.corrected(f"Removed {row.name} from the {command.table}", command.reason)


def edit_rule(state: EdgeState, command: c.EditRule, call: Call) -> Iterator[Event]:
    old = state.house_rules.get()
    new, what = Editor({}).edited(old, "House rule", command)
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
    card, mint = lookup.any_card(state, command.card), Mint(state)
    typed = (command.to,) if isinstance(command.to, str) else command.to
    holders = lookup.people(state, typed) if typed else [STREET]
    yield e.Corrected(f"Dealt {card.name} to {listed(map(state.name, holders))}", command.reason)
    yield from (e.Dealt(mint.number(to, card.name), card.name, to, call.now) for to in holders)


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


def _holder(state: EdgeState, typed: str | None) -> str:
    return STREET if typed is None else lookup.find(state, typed)


def _expected_copy(state: EdgeState, typed: str, expect: object) -> tuple[str, str]:
    """The copy's number, and the copy in words."""
    number = lookup.card_number(state, typed)
    holder, card = state.holders[number], state.card(state.copy(number).card)
    name = state.name(holder) if holder else "street"
    check_fresh(f"The holder of {card.name}", name, expect)
    return number, f"{card.name} (no. {number}) from {state.name(holder)}"
