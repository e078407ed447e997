"""The GM's own columns: who sees each of them, and how counters change."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import TypeVar

from msgspec.structs import replace

from dustup.core.handouts.events import Adjusted, Paid
from dustup.core.handouts.records import FieldRecord, column_of, read_count
from dustup.core.handouts.state import HandoutState
from dustup.core.names import fold
from dustup.core.records.values import Unreadable
from dustup.core.refusal import Refusal, UnknownName
from dustup.core.scenario import CharacterRecord

R = TypeVar("R", bound=CharacterRecord)

Values = dict[str, str | int]


def with_counters(state: HandoutState, character: str, record: R) -> R:
    """Their sheet, with each counter as play has left it."""
    if not (counters := state.counters.get(character)):
        return record
    played = {column_of(record.extra, name): str(count) for name, count in counters.items()}
    return replace(record, extra=record.extra | played)


def _written(state: HandoutState, character: str, field: FieldRecord) -> str:
    for name, count in (state.counters.get(character) or {}).items():
        if fold(name) == fold(field.name):
            return str(count)
    extra = state.record(character).extra
    return extra.get(column_of(extra, field.name), "")


def count_of(state: HandoutState, character: str, field: FieldRecord) -> int:
    # An upload can make a counter of a column in which play has left words.
    with suppress(Unreadable):
        return read_count(_written(state, character, field))
    return 0


def _values(state: HandoutState, character: str, fields: Iterable[FieldRecord]) -> Values:
    pairs = ((f.name, (count_of if f.counter else _written)(state, character, f)) for f in fields)
    return {name: value for name, value in pairs if value != ""}


def own_fields(state: HandoutState, character: str) -> Values:
    """Those that the character's player sees."""
    seen = [field for field in state.fields.values() if field.seen_by != "gm"]
    return _values(state, character, seen) if seen else {}


def public_fields(state: HandoutState, character: str) -> Values:
    seen = [field for field in state.fields.values() if field.seen_by == "everyone"]
    return _values(state, character, seen) if seen else {}


def counter_named(state: HandoutState, name: str, *, for_gm: bool) -> FieldRecord:
    """To a player, a counter that they do not see is refused as if there were none."""

    def is_known(field: FieldRecord) -> bool:
        return field.counter and (for_gm or field.seen_by != "gm")

    if (field := state.fields.get(fold(name))) and is_known(field):
        return field
    raise UnknownName("counter", name, (f.name for f in state.fields.values() if is_known(f)))


def adjusted(
    state: HandoutState, character: str, field: FieldRecord, by: int, reason: str
) -> Adjusted:
    if (has := count_of(state, character, field)) + by < 0:
        cause = f"{state.name(character)} has only {has:,} {field.name}"
        raise Refusal("not_enough", "", f"{cause}, and a counter cannot go below 0.")
    return Adjusted(character, field.name, by, has + by, reason)


def paid(state: HandoutState, payer: str, payee: str, field: FieldRecord, amount: int) -> Paid:
    if amount > (has := count_of(state, payer, field)):
        raise Refusal("not_enough", "", f"You have only {has:,} {field.name}: pay less.")
    if payee == payer:
        raise Refusal("wrong_target", "", "You cannot pay yourself: name someone else.")
    total = count_of(state, payee, field) + amount
    return Paid(payer, payee, field.name, amount, has - amount, total)


def looted(state: HandoutState, looters: Mapping[str, str]) -> Iterator[Paid]:
    """`looters` has who loots each loser. With no looter, a counter stays where it is."""
    # Untraced, so that undoing a change to some other field takes no fight with it.
    for key in [key for key, field in state.fields.rows.items() if field.loot]:
        field, totals = state.fields[key], dict[str, int]()
        for loser, looter in looters.items():
            if looter and (amount := count_of(state, loser, field)):
                totals[looter] = totals.get(looter, count_of(state, looter, field)) + amount
                yield Paid(loser, looter, field.name, amount, 0, totals[looter], looted=True)
