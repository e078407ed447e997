"""What happens to fields, groups and handouts, and the start and end of play."""

from dustup.core.events import Event
from dustup.core.handouts.records import FieldRecord
from dustup.core.handouts.state import Group, Handout
from dustup.core.records.events import Renaming


class Prepared(Event, frozen=True, tag="handouts_prepared"):
    """The rows that the game began with."""

    fields: tuple[FieldRecord, ...] = ()
    groups: tuple[Group, ...] = ()
    handouts: tuple[Handout, ...] = ()


class FieldSet(Event, frozen=True, tag="field_set"):
    field: FieldRecord


class GroupSet(Event, frozen=True, tag="group_set"):
    group: Group


class HandoutSet(Event, frozen=True, tag="handout_set"):
    handout: Handout


class RowsRenamed(Renaming, frozen=True, tag="handout_rows_renamed"):
    pass


class RowDropped(Event, frozen=True, tag="handout_row_dropped"):
    table: str
    key: str  # a field's folded name, or an id


class Noted(Event, frozen=True, tag="handouts_noted"):
    """Words for the GMs' history alone."""

    text: str


class Released(Event, frozen=True, tag="handout_released"):
    if_undone = "A handout has been taken back."
    handout: str
    at: int
    to: tuple[str, ...] = ()  # by default, those whom it is for


class CameDue(Event, frozen=True, tag="handout_came_due"):
    handout: str
    at: int


class Scanned(Event, frozen=True, tag="handout_scanned"):
    handout: str
    at: int
    by: str


class Adjusted(Event, frozen=True, tag="counter_adjusted"):
    character: str
    field: str
    by: int
    total: int
    reason: str = ""


class Paid(Event, frozen=True, tag="counter_paid"):
    payer: str
    payee: str
    field: str
    amount: int
    left: int  # to the payer
    total: int  # the payee's
    looted: bool = False


class CounterWritten(Event, frozen=True, tag="counter_written"):
    """A GM has written over this column, so the sheet has its value again."""

    character: str
    field: str


class ValueSet(Event, frozen=True, tag="field_value_set"):
    """It tells the owner. The value itself is written in their sheet."""

    character: str
    field: str


class Held(Event, frozen=True, tag="game_held"):
    pass


class Practising(Event, frozen=True, tag="game_practising"):
    pass


class Started(Event, frozen=True, tag="game_started"):
    at: int


class Ended(Event, frozen=True, tag="game_ended"):
    if_undone = "The game has not ended."
    reveal: bool = False


EVENTS = (
    *(Prepared, FieldSet, GroupSet, HandoutSet, RowsRenamed, RowDropped, Noted),
    *(Released, CameDue, Scanned, Adjusted, Paid, CounterWritten, ValueSet),
    *(Held, Practising, Started, Ended),
)
