"""The tables that this part adds to a game's state."""

from typing import Literal, TypeVar

from msgspec import Struct

from dustup.core.handouts.records import FieldRecord, GroupRecord, HandoutRecord
from dustup.core.scenario import CharacterRecord
from dustup.core.state import Cell, State, Table, Trace

T = TypeVar("T")

TIMER = "handout:"  # before a handout's id

Stage = Literal["waiting", "playing", "ended", "revealed"]


class Group(Struct, frozen=True):
    id: str
    record: GroupRecord
    members: tuple[str, ...] = ()  # ids


class Handout(Struct, frozen=True, omit_defaults=True):
    id: str
    code: str  # it works only with `on_scan`
    record: HandoutRecord
    to: tuple[str, ...] = ()  # the ids of characters and groups, or EVERYONE
    after: int | None = None  # in milliseconds


class Receipts(Table[dict[str, int]]):
    """For each character, or EVERYONE, when each handout was released to them by name, or scanned.

    Each character's are traced as a table of their own, so that one can be undone alone.
    """

    __slots__ = ()

    def __init__(self, trace: Trace) -> None:
        super().__init__("receipts", dict[str, int], trace)

    def of(self, reader: str) -> dict[str, int] | None:
        self._trace.reads.add(f"receipts:{reader}/")
        return self.rows.get(reader)

    def add(self, reader: str, handout: str, at: int) -> None:
        self._trace.writes.add(f"receipts:{reader}/{handout}")
        self.version += 1
        self.rows[reader] = {handout: at} | self.rows.get(reader, {})

    def remove(self, reader: str, handout: str) -> None:
        self._trace.writes.add(f"receipts:{reader}/{handout}")
        self.version += 1
        self.rows[reader] = {key: at for key, at in self.rows[reader].items() if key != handout}


class HandoutState(State):
    """A game's state subclasses this, and supplies `names`, `name` and `record`."""

    names: Table[str]  # from each character's folded name to their id

    def make_tables(self) -> None:
        self.fields: Table[FieldRecord] = self.table("fields", FieldRecord)  # by folded name
        # By character and column, the counters that play has changed. They are kept apart from the
        # sheets, so that a payment rests on no fight or scene, and none rests on it.
        self.counters: Table[dict[str, int]] = self.table("counters", dict[str, int])
        self.groups: Table[Group] = self.table("groups", Group)
        self.group_names: Table[str] = self.table("group_names", str)  # by folded name
        self.handouts: Table[Handout] = self.table("handouts", Handout)
        self.handout_titles: Table[str] = self.table("handout_titles", str)  # by folded title
        self.handout_codes: Table[str] = self.table("handout_codes", str)
        # By handout, when it was opened to all those whom it is for: by a GM, and by its timer.
        self.released: Table[int] = self.table("released", int)
        self.came_due: Table[int] = self.table("came_due", int)
        self.receipts = self.tables["receipts"] = Receipts(self.trace)
        self.stage: Cell[Stage] = self.cell("stage", Stage, "playing")
        self.practising: Cell[bool] = self.cell("practising", bool, False)
        self.started_at: Cell[int] = self.cell("started_at", int, 0)

    def put_off(self, timer: str, due: int) -> None:
        super().put_off(timer, due)
        if timer.startswith(TIMER):
            self.started_at.set(due - (self.handouts[timer.removeprefix(TIMER)].after or 0))

    def name(self, character: str) -> str:
        raise NotImplementedError

    def record(self, character: str) -> CharacterRecord:
        """Their sheet, in which a counter is as the GM last wrote it."""
        raise NotImplementedError

    def tagged(self, code: str) -> str | None:
        """Whose printed code this is, in a game that has such codes."""
        return None

    def audience(self, character: str) -> tuple[str, ...]:
        """Whose players are told of what happens to this character."""
        return (character,)
