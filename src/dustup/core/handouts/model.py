"""A handout as the GM writes it and as it is stored, with its commands and events."""

from typing import Annotated

from msgspec import Struct, field

from dustup.core.commands import MAX_LINE, Command, Name, People
from dustup.core.events import Event
from dustup.core.names import fold
from dustup.core.records.fields import Column
from dustup.core.roles import Role
from dustup.core.scenario import LOCATION, SHOWN_AS, Record
from dustup.core.state import Table, Trace

MAX_HANDOUT = 200_000
TIMER = "handout:"  # before a handout's id, it names that handout's timer
FOR_GMS = "GMs"  # in a handout's `to`


def means_gms(name: str) -> bool:
    return fold(name) in ("gms", "gm", "the gms", "the gm")


class HandoutRecord(Record, frozen=True, kw_only=True):
    # Every row has a `name` in the code. In files and commands a handout's is its `title`.
    name: Annotated[
        str, Column(label="Title", heading="Title", headers="handout title / handout")
    ] = field(name="title")
    to: Annotated[
        tuple[str, ...],
        Column(
            help="Characters, groups or everyone, with semicolons between. GMs keeps it yours.",
            headers="recipients, recipient",
            noun="list of readers",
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
    open_when: Annotated[
        str,
        Column(
            label="Sealed: open when",
            heading="Open when",
            help="Such as: you see a purple headband. Readers see only this until they open it.",
            headers="open if, open only if, open only when",
            longest=MAX_LINE,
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
    shown_as: Annotated[str, SHOWN_AS] = ""
    location: Annotated[str, LOCATION] = ""
    face: Annotated[
        str,
        Column(
            label="Text on the sign",
            help="It is printed on a sign, where anyone can read it.",
            headers="face text, sign face",
            prose=True,
        ),
    ] = ""
    text: Annotated[
        str,
        Column(help="It is formatted as Markdown.", prose=True, longest=MAX_HANDOUT),
    ] = ""

    @property
    def title(self) -> str:
        return self.name

    @property
    def shown(self) -> str:
        """Its title, as players see it."""
        return self.shown_as or self.name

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
    for_gms: bool = False  # then `to` is empty, and no player ever has it

    @property
    def reading(self) -> str:
        """What a read mark is kept for, so that a rewritten handout is unread again."""
        return f"{self.id}-{self.edition}" if self.edition else self.id


class Receipts(Table[dict[str, int]]):
    """For each character, or EVERYONE, when each handout came to them, or was opened.

    Each character's are traced as a table of their own, so that one can be undone alone.
    """

    __slots__ = ("_name",)

    def __init__(self, name: str, trace: Trace) -> None:
        super().__init__(name, dict[str, int], trace)
        self._name = name

    def of(self, reader: str) -> dict[str, int] | None:
        self._trace.reads.add(f"{self._name}:{reader}/")
        return self.rows.get(reader)

    def add(self, reader: str, handout: str, at: int) -> None:
        self._trace.writes.add(f"{self._name}:{reader}/{handout}")
        self.version += 1
        self.rows[reader] = {handout: at} | self.rows.get(reader, {})

    def remove(self, reader: str, handout: str) -> None:
        self._trace.writes.add(f"{self._name}:{reader}/{handout}")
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


class Open(Command, frozen=True, tag="open"):
    """Open one of your sealed packets. `handout` is its `id`. The GMs are told."""

    roles = frozenset({Role.PLAYER})
    handout: Name


class HandoutSet(Event, frozen=True, tag="handout_set"):
    handout: Handout
    late: bool = False  # its time had passed already, so it waits to be released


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


class Unsealed(Event, frozen=True, tag="handout_unsealed"):
    if_undone = "A packet has been sealed again."
    handout: str
    at: int
    by: str
