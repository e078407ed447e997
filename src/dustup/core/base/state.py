"""The tables for fields, groups, handouts and stages, which a game's state extends."""

from dustup.core.fields.model import FieldRecord
from dustup.core.groups.model import Group
from dustup.core.handouts.model import TIMER, Handout, Receipts
from dustup.core.records.renames import mentioned_by_record
from dustup.core.scenario import CharacterRecord
from dustup.core.stages.model import Stage
from dustup.core.state import Cell, State, Table
from dustup.core.tracing import NamingTable


class BaseState(State):
    """A game's state subclasses this, and supplies `names`, `name` and `record`."""

    names: Table[str]  # from each character's folded name to their id

    def make_tables(self) -> None:
        self.fields: Table[FieldRecord] = self.table("fields", FieldRecord)  # by folded name
        # By character and column, the counters that play has changed. They are kept apart from the
        # sheets, so that a payment rests on no fight or scene, and none rests on it.
        self.counters: Table[dict[str, int]] = self.table("counters", dict[str, int])
        self.groups: Table[Group] = NamingTable(self, "groups", Group, mentioned_by_record)
        self.group_names: Table[str] = self.table("group_names", str)  # by folded name
        self.handouts: Table[Handout] = NamingTable(self, "handouts", Handout, mentioned_by_record)
        self.handout_titles: Table[str] = self.table("handout_titles", str)  # by folded title
        self.handout_codes: Table[str] = self.table("handout_codes", str)
        # By handout, when it was opened to all those whom it is for: by a GM, and by its timer.
        self.released: Table[int] = self.table("released", int)
        self.came_due: Table[int] = self.table("came_due", int)
        self.receipts = self.tables["receipts"] = Receipts("receipts", self.trace)  # or by a scan
        self.unsealed = self.tables["unsealed"] = Receipts("unsealed", self.trace)
        self.stage: Cell[Stage] = self.cell("stage", Stage, "playing")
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

    def shown_name(self, thing: str) -> str | None:
        """What players call a row of one of the game's own tables, if it can hide its name."""
        return None

    def tagged(self, code: str) -> str | None:
        """Whose printed code this is, in a game that has such codes."""
        return None

    def player_of(self, character: str) -> str:
        """The own character of whoever plays this one now."""
        return character

    def audience(self, character: str) -> tuple[str, ...]:
        """Whose players are told of what happens to this character."""
        return (character,)
