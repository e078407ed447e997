"""The log: a row for each command or timer, and the events that belong to neither system."""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from operator import or_
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.stages.model import Practising
from dustup.core.system import System

FORMAT = 1

E = TypeVar("E")


class Opened(Event, frozen=True, tag="opened"):
    format: int
    system: str
    key: str
    title_as_filed: bool = False  # or else it may have been typed over the file's


class Paused(Event, frozen=True, tag="paused"):
    pass


class Resumed(Event, frozen=True, tag="resumed"):
    """The clock runs on from the row's game time, after a pause or the server's downtime."""


class ClockMoved(Event, frozen=True, tag="clock_moved"):
    """The calendar was set, by these milliseconds. Game time goes on as if it had not been."""

    by: int


class Rang(Event, frozen=True, tag="rang"):
    timer: str


class PutOff(Event, frozen=True, tag="put_off"):
    """A timer is due later, because a wrong date had made the server's downtime seem longer."""

    timer: str
    due: int


class Undone(Event, frozen=True, tag="undone"):
    rows: tuple[int, ...]
    reason: str
    hidden: bool = False  # their history is now the GMs' alone, and not just crossed out


class Announced(Event, frozen=True, tag="announced"):
    text: str

    def gm_words(self) -> str:
        return "an announcement"


class PracticeBegan(Event, frozen=True, tag="practice_began"):
    pass


class PracticeEnded(Event, frozen=True, tag="practice_ended"):
    pass


class Reseated(Event, frozen=True, tag="reseated"):
    """A new player has had this character from `first_row` on."""

    character: str
    first_row: int


class PictureChanged(Event, frozen=True, tag="picture_changed"):
    """Its bytes are outside the log. The store sets the earlier ones aside, for an undo."""

    id: str
    name: str
    how: Literal["added", "replaced", "removed"]


SHARED_EVENTS = (
    *(Opened, Paused, Resumed, Rang, Undone, Announced),
    *(PracticeBegan, PracticeEnded, Reseated, ClockMoved, PutOff, PictureChanged),
)

# A GM can undo a "command". A "timer" is undone only along with one, and a "fixed" row never.
RowKind = Literal["command", "timer", "fixed"]


class Row(Struct, Generic[E], frozen=True, omit_defaults=True):
    """One command or timer, with the events that it led to."""

    seq: int  # counted from 1
    at: int  # game time
    wall: int  # milliseconds since 1970
    events: tuple[E, ...]
    kind: RowKind = "command"
    seat: str = ""
    by: str = ""
    command: Any = None  # as plain data, which no later release has to understand
    reads: tuple[str, ...] = ()
    writes: tuple[str, ...] = ()
    told: tuple[str, ...] = ()  # the readers of its history, who are told if it is undone

    @property
    def voids(self) -> tuple[int, ...]:
        """The rows that it takes back."""
        first = self.events[0] if self.events else None
        return first.rows if isinstance(first, Undone) else ()

    @property
    def is_for_good(self) -> bool:
        """Whether every undo, and the end of a practice, leaves it standing."""
        first = self.events[0] if self.events else None
        return self.kind == "fixed" or (isinstance(first, Event) and first.for_good)


class Log:
    """Every row of a game. An undo is one more row, which names those that no longer stand."""

    def __init__(self, rows: Sequence[Row[Event]] = ()) -> None:
        self.rows: list[Row[Event]] = []
        self.undone: set[int] = set()
        self.hidden: set[int] = set()  # those of them that players can no longer read
        self.extend(rows)

    def __getitem__(self, seq: int) -> Row[Event]:
        return self.rows[seq - 1]

    def extend(self, rows: Sequence[Row[Event]]) -> None:
        self.rows += rows
        for event in (row.events[0] for row in rows if row.kind == "fixed" and row.events):
            if isinstance(event, Undone):
                self.undone.update(event.rows)
                self.hidden.update(event.rows if event.hidden else ())

    def standing(self, after: int = 0) -> list[Row[Event]]:
        """The rows after this one that no undo has taken back."""
        return [row for row in self.rows[after:] if row.seq not in self.undone]


def union_of(types: tuple[type, ...]) -> Any:
    return reduce(or_, types)


def _upcast(events: tuple[Event, ...]) -> Iterator[Event]:
    for event in events:
        yield from (event,) if type(event).upcast is Event.upcast else _upcast(event.upcast())


class RowDecoder:
    """Reads stored rows. Only a row that holds an old kind of event is read twice, and upcast."""

    def __init__(self, system: System) -> None:
        # No rule handles the last.
        kinds: tuple[type[Event], ...] = (*SHARED_EVENTS, *system.events, Practising)
        current = tuple(kind for kind in kinds if kind.upcast is Event.upcast)
        self._current = msgspec.json.Decoder(Row[union_of(current)])  # type: ignore[misc]
        self._any = msgspec.json.Decoder(Row[union_of(kinds)])  # type: ignore[misc]

    def decode(self, body: bytes) -> Any:
        try:
            return self._current.decode(body)
        except msgspec.ValidationError:
            row = self._any.decode(body)
            return replace(row, events=tuple(_upcast(row.events)))


row_decoder = cache(RowDecoder)
