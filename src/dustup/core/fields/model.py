"""A field as the GM writes it, with its commands and events."""

from collections.abc import Container, Iterator
from typing import Annotated, Literal

from dustup.core.checks import Path, who
from dustup.core.commands import Command, Line, Name, Number, People, Prose
from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.records import values
from dustup.core.records.commands import Edit
from dustup.core.records.fields import Column
from dustup.core.roles import Role
from dustup.core.scenario import Problem, Record

MAX_COUNT = 10**12

_SEEN_BY_SYNONYMS = (
    *(("all", "everyone"), ("everybody", "everyone"), ("public", "everyone")),
    *(("owner", "player"), ("gm only", "gm")),
)


class FieldRecord(Record, frozen=True, kw_only=True):
    name: Annotated[
        str,
        Column(help="The header of one of your own columns in the cast.", headers="/ field"),
    ]
    seen_by: Annotated[
        Literal["everyone", "player", "gm"],
        Column(
            heading="Seen by",
            help="everyone, player or gm. If empty, only the GMs see it.",
            headers="visible to, who sees it",
            synonyms=_SEEN_BY_SYNONYMS,
            words=(("player", "its player"), ("gm", "GMs only")),
        ),
    ] = "gm"
    counter: Annotated[
        bool,
        Column(
            label="A counter, such as money",
            help="yes for a whole number that is adjusted and paid, such as money.",
        ),
    ] = False
    changed_by: Annotated[
        Literal["paying", "player", "gm"],
        Column(
            heading="Changed by",
            help="For a counter: paying, player (who adjusts their own) or gm. If empty, paying.",
            synonyms=(("pay", "paying"), ("owner", "player"), ("gm only", "gm")),
            words=(("player", "its player"), ("gm", "GMs only")),
        ),
    ] = "paying"
    # Only Edge's rules use this, and `Paid.looted`. Both games' files and logs can hold them.
    loot: Annotated[
        bool,
        Column(
            label="Can be looted",
            help="yes for a counter that is looted like equipment, in a game that has looting.",
        ),
    ] = False


def check_field(record: object, path: Path = ()) -> Iterator[Problem]:
    if not isinstance(record, FieldRecord):
        return
    if record.changed_by == "player" and not (record.counter and record.seen_by != "gm"):
        hint = "say yes to 'counter', and let the player see it"
        yield Problem((*path, "changed_by"), f"{who(record)} is changed by its player: {hint}.")
    if record.loot and not record.counter:
        message = f"{who(record)} is loot, so it must be a counter too: say yes to 'counter'."
        yield Problem((*path, "loot"), message)


def column_of(extra: dict[str, str], name: str) -> str:
    """A field's name, as this character's own columns spell it."""
    return name if name in extra else next((c for c in extra if fold(c) == fold(name)), name)


def read_count(text: str) -> int:
    """A counter's value in a sheet. Raises `Unreadable`."""
    count = 0 if values.is_nothing(text) else values.whole(text)
    if not 0 <= count <= MAX_COUNT:
        raise values.Unreadable(f"is {count}: a counter goes from 0 to {MAX_COUNT:,}.")
    return count


class Adjust(Command, frozen=True, kw_only=True, tag="adjust"):
    """Add to a counter, or take from it. Only GMs read `reason`.

    A GM names one character or several. A player names none, and adjusts their own.
    """

    roles = frozenset({Role.GM, Role.PLAYER})
    character: People = ()
    field: Name
    by: Number
    reason: Line = ""

    @classmethod
    def is_gms_own(cls, sent: Container[str]) -> bool:
        return "character" in sent


class SetField(Edit, frozen=True, kw_only=True, tag="set_field"):
    """Write in one of the cast's own columns, for one character. An empty `value` clears it."""

    character: Name
    field: Name
    value: Prose | int = ""


class Pay(Command, frozen=True, tag="pay"):
    """Move some of one of your counters to another character."""

    roles = frozenset({Role.PLAYER})
    field: Name
    amount: Number
    to: Name


class FieldSet(Event, frozen=True, tag="field_set"):
    field: FieldRecord


class Adjusted(Event, frozen=True, tag="counter_adjusted"):
    character: str
    field: str
    by: int
    total: int
    reason: str = ""
    by_owner: bool = False


class Paid(Event, frozen=True, tag="counter_paid"):
    payer: str
    payee: str
    field: str
    amount: int
    left: int  # to the payer
    total: int  # the payee's
    looted: bool = False


class CounterWritten(Event, frozen=True, tag="counter_written"):
    """A GM has edited this counter, so the sheet's value replaces the one from play."""

    character: str
    field: str


class ValueSet(Event, frozen=True, tag="field_value_set"):
    """Tells the owner of a new value. Another event writes it in their sheet."""

    character: str
    field: str
