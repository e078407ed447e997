"""Who sees each field, and how counters are adjusted and paid."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

from msgspec.structs import replace

from dustup.core.actions import Action, Field
from dustup.core.base.state import BaseState
from dustup.core.commands import MAX_NUMBER
from dustup.core.documents import for_players
from dustup.core.events import Event
from dustup.core.fields.model import Adjust, Adjusted, FieldRecord, Paid, column_of, read_count
from dustup.core.groups.members import people
from dustup.core.names import fold
from dustup.core.records.values import Unreadable
from dustup.core.refusal import Forbidden, Refusal, UnknownName
from dustup.core.scenario import CharacterRecord, Record

R = TypeVar("R", bound=CharacterRecord)

Values = dict[str, str | int]


def with_counters(state: BaseState, character: str, record: R) -> R:
    """Their sheet, with each counter as play has left it."""
    if not (counters := state.counters.get(character)):
        return record
    played = {column_of(record.extra, name): str(count) for name, count in counters.items()}
    return replace(record, extra=record.extra | played)


def _written(state: BaseState, character: str, field: FieldRecord) -> str:
    for name, count in (state.counters.get(character) or {}).items():
        if fold(name) == fold(field.name):
            return str(count)
    extra = state.record(character).extra
    return extra.get(column_of(extra, field.name), "")


def count_of(state: BaseState, character: str, field: FieldRecord) -> int:
    # An upload can make a counter of a column in which play has left words.
    with suppress(Unreadable):
        return read_count(_written(state, character, field))
    return 0


def _read(state: BaseState, character: str, field: FieldRecord) -> str:
    return for_players(state, _written(state, character, field))


def _values(state: BaseState, character: str, fields: Iterable[FieldRecord]) -> Values:
    pairs = ((f.name, (count_of if f.counter else _read)(state, character, f)) for f in fields)
    return {name: value for name, value in pairs if value != ""}


def own_fields(state: BaseState, character: str) -> Values:
    """Those that the character's player sees."""
    seen = [field for field in state.fields.values() if field.seen_by != "gm"]
    return _values(state, character, seen) if seen else {}


def public_fields(state: BaseState, character: str) -> Values:
    seen = [field for field in state.fields.values() if field.seen_by == "everyone"]
    return _values(state, character, seen) if seen else {}


def counter_named(state: BaseState, name: str, *, for_gm: bool) -> FieldRecord:
    """To a player, a counter that they do not see is refused as if there were none."""

    def is_known(field: FieldRecord) -> bool:
        return field.counter and (for_gm or field.seen_by != "gm")

    if (field := state.fields.get(fold(name))) and is_known(field):
        return field
    raise UnknownName("counter", name, (f.name for f in state.fields.values() if is_known(f)))


def check_count(character: Record, field: str, text: str) -> None:
    try:
        read_count(text)
    except Unreadable as error:
        raise Refusal("bad_value", "", f"{character.name}'s {field} {error}") from None


def adjust(state: BaseState, command: Adjust) -> Iterator[Event]:
    field = counter_named(state, command.field, for_gm=True)
    if not (owners := people(state, command.character)):
        raise Refusal("no_readers", "", "This is for nobody: choose whose counter to adjust.")
    return (_adjusted(state, who, field, command.by, command.reason) for who in owners)


def adjust_own(state: BaseState, command: Adjust, character: str) -> Adjusted:
    if command.character:
        raise Forbidden("A player adjusts only their own counters: leave out 'character'.")
    field = counter_named(state, command.field, for_gm=False)
    if field.changed_by != "player":
        raise Forbidden(f"Only a GM can adjust {field.name}: ask one.")
    return replace(_adjusted(state, character, field, command.by, command.reason), by_owner=True)


def _adjusted(
    state: BaseState, character: str, field: FieldRecord, by: int, reason: str
) -> Adjusted:
    if not by:
        raise Refusal("bad_value", "", "Adjusting by 0 would change nothing: give another number.")
    if (has := count_of(state, character, field)) + by < 0:
        cause = f"{state.name(character)} has only {has:,} {field.name}"
        raise Refusal("not_enough", "", f"{cause}, and a counter cannot go below 0.")
    return Adjusted(character, field.name, by, has + by, reason)


def paid(state: BaseState, payer: str, payee: str, field: FieldRecord, amount: int) -> Paid:
    if amount > (has := count_of(state, payer, field)):
        raise Refusal("not_enough", "", f"You have only {has:,} {field.name}: pay less.")
    if payee == payer:
        raise Refusal("wrong_target", "", "You cannot pay yourself: name someone else.")
    total = count_of(state, payee, field) + amount
    return Paid(payer, payee, field.name, amount, has - amount, total)


def pay_actions(state: BaseState, character: str, to: Field) -> Iterator[Action]:
    for field in state.fields.values():
        is_money = field.counter and field.changed_by == "paying" and field.seen_by != "gm"
        if is_money and (has := count_of(state, character, field)):
            amount = Field("amount", "number", "How much?", least=1, most=min(has, MAX_NUMBER))
            yield Action("pay", f"Pay {field.name}", {"field": field.name}, (amount, to), open=True)


def adjust_actions(state: BaseState, character: str) -> Iterator[Action]:
    for field in state.fields.values():
        if field.changed_by == "player" and field.counter and field.seen_by != "gm":
            least = -min(count_of(state, character, field), MAX_NUMBER)
            by = Field("by", "number", "By", least=least, hint="A negative number takes away.")
            yield Action("adjust", f"Change {field.name}", {"field": field.name}, (by,), open=True)
