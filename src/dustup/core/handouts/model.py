"""A handout as the GM writes it and as it is stored, with its commands and events."""

from typing import Annotated

from msgspec import Struct, field

from dustup.core.commands import Command, Name, People
from dustup.core.events import Event
from dustup.core.records.fields import Column
from dustup.core.roles import Role
from dustup.core.scenario import Record
from dustup.core.state import Table, Trace

MAX_HANDOUT = 200_000
TIMER = "handout:"  # before a handout's id, it names that handout's timer


class HandoutRecord(Record, frozen=True, kw_only=True):
    # Every row has a `name` in the code. In files and commands a handout's is its `title`.
    name: Annotated[
        str, Column(label="Title", heading="Title", headers="handout title / handout")
    ] = field(name="title")
    to: Annotated[
        tuple[str, ...],
        Column(
            help="Characters, groups or everyone, with semicolons between.",
            headers="recipients, recipient",
            shares=("characters", "groups"),
        ),
    ] = ()
    after: Annotated[
        str,
        Column(
            label="Comes after",
            help="How long after the start it comes, such as 30m or 1h 30m.",
            headers="open after",
            duration=True,
            least=0,
            noun="time",
        ),
    ] = ""
    on_scan: Annotated[
        bool,
        Column(
            label="Has a code to scan",
            heading="On scan",
            help="yes if it has a printed code, and comes to whoever reads that code.",
        ),
    ] = False
    pinned: Annotated[
        bool,
        Column(
            label="Pinned as a reference page",
            help="yes to keep it at hand for those who may read it.",
        ),
    ] = False
    picture: Annotated[str, Column(help="The name of a picture's file.")] = ""
    text: Annotated[
        str,
        Column(help="It is formatted as Markdown.", prose=True, longest=MAX_HANDOUT),
    ] = ""

    @property
    def title(self) -> str:
        return self.name

    @property
    def is_reminder(self) -> bool:
        """It has a time but is for nobody, so it is the GMs' own."""
        return bool(self.after) and not (self.to or self.on_scan)

    @property
    def is_given_at_once(self) -> bool:
        return bool(self.to) and not (self.after or self.on_scan)


class Handout(Struct, frozen=True, omit_defaults=True):
    id: str
    code: str  # it works only with `on_scan`
    record: HandoutRecord
    to: tuple[str, ...] = ()  # the ids of characters and groups, or EVERYONE
    after: int | None = None  # in milliseconds
    edition: str = ""  # a digest of what it says, once that has been rewritten

    @property
    def reading(self) -> str:
        """What a read mark is kept for, so that a rewritten handout is unread again."""
        return f"{self.id}-{self.edition}" if self.edition else self.id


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


class Release(Command, frozen=True, tag="release"):
    """Give a handout now: to characters, groups or `everyone`, or by default to its own `to`."""

    handout: Name
    to: People = ()


class Read(Command, frozen=True, tag="read"):
    """Get the handout whose printed code this is."""

    roles = frozenset({Role.PLAYER})
    code: Name


class HandoutSet(Event, frozen=True, tag="handout_set"):
    handout: Handout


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
