"""The GM's corrections to sheets, cards, statuses and house rules."""

from collections.abc import Iterable, Iterator

from dustup.core.events import Event
from dustup.core.names import fold, listed
from dustup.core.records import values
from dustup.core.records.edit import Editor, check_fresh
from dustup.core.refusal import Refusal
from dustup.core.scenario import Problem
from dustup.core.system import Call
from dustup.games.edge.rules.gm.records import EdgeRecords
from dustup.games.edge.rules.klinik.temporary import milliseconds
from dustup.games.edge.rules.model import events as e
from dustup.games.edge.rules.model import gm_commands as c
from dustup.games.edge.rules.model import lookup
from dustup.games.edge.rules.model.cards import BUILT_IN, uses, uses_left
from dustup.games.edge.rules.model.checks import check_deck
from dustup.games.edge.rules.model.identities import Mint
from dustup.games.edge.rules.model.scenario import CardRecord, EdgeCharacterRecord
from dustup.games.edge.rules.model.state import STREET, EdgeState
from dustup.games.edge.rules.views.print_kit import PRINT_AGAIN, to_print_again


class _Cards:
    """The game's own cards, and those that are built in."""

    def __init__(self, state: EdgeState) -> None:
        self._own = state.cards

    def get(self, key: str) -> CardRecord | None:
        return self._own.get(key) or BUILT_IN.get(key)

    def values(self) -> Iterable[CardRecord]:
        return (BUILT_IN | dict(self._own.items())).values()


def editor(state: EdgeState) -> Editor:
    def rules(record: object) -> list[Problem]:
        if not isinstance(record, CardRecord):
            return []
        return check_deck(dict(state.cards.items()) | {fold(record.name): record})

    return Editor({"cards": _Cards(state)}, rules)


def edit(state: EdgeState, command: c.Edit, call: Call) -> Iterator[Event]:
    who = lookup.find(state, command.character)
    old = state.cast[who].record
    new, what = editor(state).edited(old, f"{old.name}'s", command)
    records = EdgeRecords(state, call.now)
    records.edit("characters", old, new)
    yield from _made(records, what, command.reason)
    yield from _reprint(state, records) if new.name != old.name else ()


def edit_card(state: EdgeState, command: c.EditCard, call: Call) -> Iterator[Event]:
    old = lookup.any_card(state, command.card)
    # A new name cannot upset the deck, since the cards that name this one follow it.
    reader = Editor({"cards": _Cards(state)}) if command.field == "name" else editor(state)
    new, what = reader.edited(old, f"{old.name}'s", command)
    records = EdgeRecords(state, call.now)
    if new.name != old.name and fold(old.name) in BUILT_IN:
        raise Refusal("name_taken", "E2", f"{old.name} is built in, so it keeps its name.")
    records.edit("cards", old, new)
    yield from _made(records, what, command.reason)
    yield from _reprint(state, records) if new.name != old.name else ()


def _reprint(before: EdgeState, records: EdgeRecords) -> Iterator[Event]:
    with before.untraced_reads():  # or the rename would rest on every step of play
        names = to_print_again(before, records.state)
    if names:
        yield e.Corrected(f"{PRINT_AGAIN}: {listed(names)}", to_do=True)


def remove(state: EdgeState, command: c.Remove, call: Call) -> Iterator[Event]:
    records = EdgeRecords(state, call.now)
    row = records.remove(command.table, command.name)
    if command.table == "characters":
        character = state.characters[state.names[fold(row.name)]]
        if character.hand and character.changed_at is not None:
            message = f"{row.name} holds cards from play: move or remove those cards first."
            raise Refusal("in_use", "", message)
    return _made(records, f"Removed {row.name} from the {command.table}", command.reason)


def _made(records: EdgeRecords, what: str, reason: str) -> Iterator[Event]:
    yield e.Corrected(what, reason)
    yield from (e.Corrected(change.text) for change in records.changes)
    yield from records.events


def edit_rule(state: EdgeState, command: c.EditRule, call: Call) -> Iterator[Event]:
    old = state.house_rules.get()
    new, what = editor(state).edited(old, "House rule", command)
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


def add_character(state: EdgeState, command: c.AddCharacter, call: Call) -> Iterator[Event]:
    record = editor(state).added(EdgeCharacterRecord, command)
    _check_name_is_free(state, record.name)
    yield e.Corrected(f"Added {record.name} to the cast", command.reason)
    yield e.Arrived(Mint(state).identity(record), record)


def add_card(state: EdgeState, command: c.AddCard, call: Call) -> Iterator[Event]:
    name = values.name(command.name)
    if fold(name) in state.cards:
        message = f"There is already a card called '{name}': deal a copy of it, or edit it."
        raise Refusal("name_taken", "", message)
    card = editor(state).added(CardRecord, command)
    yield e.Corrected(f"Added the card {card.name}", command.reason)
    mint = Mint(state)
    yield from (e.CardSet(card), *mint.spares(card, card.spare))
    if to := _holder(state, command.to):
        yield e.Dealt(mint.number(to, card.name), card.name, to, call.now)


def _check_name_is_free(state: EdgeState, name: str) -> None:
    if fold(name) in state.names:
        raise Refusal("name_taken", "", f"Someone is already called '{name}': pick another name.")


def _holder(state: EdgeState, typed: str | None) -> str:
    return STREET if typed is None else lookup.find(state, typed)


def _expected_copy(state: EdgeState, typed: str, expect: object) -> tuple[str, str]:
    """The copy's number, and the copy in words."""
    number = lookup.card_number(state, typed)
    holder, card = state.holders[number], state.card(state.copy(number).card)
    name = state.name(holder) if holder else "street"
    check_fresh(f"The holder of {card.name}", name, expect)
    return number, f"{card.name} (no. {number}) from {state.name(holder)}"
