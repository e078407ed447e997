"""A game's state and clock, kept in step with its log by making rows and by folding stored ones."""

from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dustup.core.codes import keyed_id
from dustup.core.commands import Command
from dustup.core.events import Event
from dustup.core.history import WITHDRAWAL, Entry
from dustup.core.roles import GM, Viewer
from dustup.core.state import State
from dustup.core.system import Dice, System
from dustup.engine import checkpoints, log
from dustup.engine.checkpoints import Checkpoint, Progress
from dustup.engine.clock import Clock
from dustup.engine.log import Item, Outcome, Row, RowKind, Step
from dustup.engine.reading import InMemory, Log, Past


class Sender(Struct, frozen=True):
    viewer: Viewer = GM
    seat: str = ""
    name: str = ""


NOBODY = Sender()


def _has_mixed_readers(entry: Entry) -> bool:
    """Whether it goes to all who read any part of some steps, who do not know of one another."""
    return entry.kind in ("undo", WITHDRAWAL) and not entry.gm


class Recorder:
    """It keeps no log: new rows wait in `fresh` for their owner, who gives back the rows that it
    has taken through `past`."""

    def __init__(
        self, system: System, key: str, dice: Dice, past: Past | Callable[[], Sequence[Row[Event]]]
    ) -> None:
        self.system = system
        self.dice = dice
        self.fresh: list[Step] = []
        self.failed_timers: set[str] = set()  # they are passed over
        self._past = past if isinstance(past, Past) else InMemory(past)
        self._repeats: Counter[tuple[tuple[str, ...], str]] = Counter()  # in this millisecond
        self._clear(key)

    def _clear(self, key: str) -> None:
        self.state: State = self.system.state_type(key)
        self.progress = Progress(Clock())
        self.checkpoints: list[Checkpoint] = []  # oldest first
        self._known = 0  # the undos up to this row are allowed for, even beyond the head
        self._soonest: tuple[object, tuple[int, str] | None] = (None, None)

    def take(self) -> list[Step]:
        steps, self.fresh = self.fresh, []
        return steps

    @property
    def reading(self) -> Log:
        fresh = [step.row for step in self.fresh]
        return Log(self._past, self.progress.head - len(fresh), fresh)

    def rows(self) -> list[Row[Event]]:
        """The whole log at once, for checks. Play reads the part that it needs from `reading`."""
        return list(self.reading.rows())

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.progress.copy(), self.state.contents())

    def _keep_checkpoint(self, head: int) -> None:
        if not self.checkpoints or self.checkpoints[-1].head < self.progress.head:
            self.checkpoints = checkpoints.thinned([*self.checkpoints, self.checkpoint()], head)

    def resume(self, earlier: Sequence[Checkpoint], known: int = 0) -> None:
        """Go to the last of these checkpoints, which allow for every undo up to row `known`."""
        self._clear(self.state.key)
        self.checkpoints, self._known = list(earlier), known
        if earlier:
            self.state.fill({name: dict(rows) for name, rows in earlier[-1].tables.items()})
            self.progress = earlier[-1].progress.copy()

    def record(
        self,
        events: Iterable[Event],
        wall: int,
        *,
        kind: RowKind = "command",
        command: Command | None = None,
        sender: Sender = NOBODY,
        entries: Iterable[Entry] = (),
        at: int | None = None,
    ) -> None:
        """Make a row of these events, and apply it. Keys already in the trace count as its own."""
        events, trace = tuple(events), self.state.trace
        progress = self.progress
        if progress.head and not progress.head % checkpoints.SPACINGS[0]:
            self._keep_checkpoint(progress.head)
        if at is None:
            at = progress.clock.at(wall) if progress.head else 0
        if wall > progress.clock.wall:
            self._repeats.clear()
        told = [part for entry in entries for part in self._apart(entry)]
        seq, wall = progress.head + 1, max(wall, progress.clock.wall) if kind != "fixed" else wall
        for event in events:
            if not isinstance(event, log.SHARED_EVENTS):
                reads, trace.reads = trace.reads, set()  # wording is no reason to undo a row
                told += self.system.history(self.state, event)
                trace.reads = reads
            self._evolve(event, seq, at, wall)
        undoable = kind != "fixed"
        row = Row(
            seq,
            at,
            wall,
            events,
            kind,
            sender.seat,
            sender.name,
            msgspec.to_builtins(command),
            tuple(sorted(trace.reads - trace.writes)) if undoable else (),
            tuple(sorted(trace.writes)) if undoable else (),
            tuple(sorted({reader for entry in told for reader in entry.to})) if undoable else (),
        )
        self._count(row)
        items = (Item(seq, n, self._id(e, wall), wall, sender.name, e) for n, e in enumerate(told))
        self.fresh.append(Step(row, tuple(items)))

    def move_clock(self, by: int) -> None:
        """The calendar has been set. It takes no game time."""
        clock = self.progress.clock
        self.record((log.ClockMoved(by),), clock.wall + by, kind="fixed", at=clock.now)

    def _apart(self, entry: Entry) -> list[Entry]:
        """Split a line about steps that are gone, if only some of its readers have just had it."""
        if not _has_mixed_readers(entry):
            return [entry]
        alike: dict[int, list[str]] = {}
        for reader in entry.to:
            alike.setdefault(self._repeats[(reader,), entry.text], []).append(reader)
        return [replace(entry, to=tuple(alike[count])) for count in sorted(alike)] or [entry]

    def _id(self, entry: Entry, wall: int) -> str:
        # Counted within one audience, so that an id says nothing of what others were told.
        apart = entry.to and _has_mixed_readers(entry)
        for audience in zip(entry.to) if apart else [entry.to]:
            self._repeats[audience, entry.text] += 1
        repeat = self._repeats[audience, entry.text]
        # With the ref, so that sharing one note by its id never opens another.
        facts = entry.text, entry.author, entry.thread, entry.ref, repeat
        # The time, which its readers see anyway, keeps new ids together in the store's index.
        return f"{wall:x}{keyed_id(self.state.key, *facts)[:10]}"

    def fold(self, rows: Sequence[Outcome[Event]]) -> None:
        """Catch up with stored rows that follow the head."""
        self._follow(Log(self._past, self.progress.head, rows))

    def catch_up(self, head: int) -> None:
        """As `fold`, with the rows up to this one, which are read from the past."""
        self._follow(Log(self._past, head))

    def refold(self) -> None:
        """Fold the whole log again, without what has been undone."""
        self._become(self._replay(self.reading, 0, self.progress.head))

    def as_at(self, row: int) -> "Recorder":
        """The game as it stood after this row, with whatever was undone only later."""
        undone_later = self.reading.voids(row)
        return self._replay(self.reading, min({row + 1} | undone_later) - 1, row)

    def void(
        self,
        undone: log.Undone,
        wall: int,
        *,
        command: Command | None = None,
        sender: Sender = NOBODY,
        entries: Iterable[Entry] = (),
    ) -> None:
        """Take these rows back. If the log cannot be read, nothing has changed."""
        head = self.progress.head
        without = self._replay(
            self.reading, min(undone.rows, default=head + 1) - 1, head, undone.rows
        )
        self.record([undone], wall, kind="fixed", command=command, sender=sender, entries=entries)
        without._fold([self.fresh[-1].row], head + 1)
        self._become(without)

    def _follow(self, rows: Log) -> None:
        head = self.progress.head
        void = rows.voids(max(head, self._known))
        if void and min(void) <= head:
            self._become(self._replay(rows, min(void) - 1, rows.head))
        else:
            void |= rows.voids(head, self._known)
            self._fold(rows.outcomes(head, rows.head), rows.head, void)

    def _replay(self, rows: Log, sound: int, until: int, but: Collection[int] = ()) -> "Recorder":
        """Another recorder at row `until`, from the last checkpoint that is not past `sound`."""
        other = Recorder(self.system, self.state.key, self.dice, self._past)
        other.resume(checkpoints.up_to(self.checkpoints, sound))
        start = other.progress.head
        other._fold(rows.outcomes(start, until), until, rows.voids(start, until).union(but))
        return other

    def _become(self, other: "Recorder") -> None:
        self.state, self.progress, self.checkpoints = other.state, other.progress, other.checkpoints
        self._soonest = None, None

    def _fold(self, rows: Iterable[Outcome[Event]], until: int, void: Container[int] = ()) -> None:
        places = checkpoints.places(until)
        for row in rows:
            if self.progress.head in places:
                self._keep_checkpoint(until)
            if row.seq in void:
                self.progress.head = row.seq
                continue
            for event in row.events:
                self._evolve(event, row.seq, row.at, row.wall)
            self._count(row)
        self.state.trace.reset()

    def _count(self, row: Outcome[Event]) -> None:
        progress = self.progress
        progress.head = row.seq
        progress.undoable += row.kind == "command"
        progress.clock.now, progress.clock.wall = row.at, row.wall

    def _evolve(self, event: Event, seq: int, at: int, wall: int) -> None:
        progress = self.progress
        if not isinstance(event, log.SHARED_EVENTS):
            self.system.evolve(self.state, event)
        elif isinstance(event, log.Rang):
            self.state.timers.discard(event.timer)
            if (date := self.state.dates.rows.get(event.timer)) is not None:
                self.state.dates.discard(event.timer)
                self.state.past_dates[event.timer] = date
        elif isinstance(event, log.PutOff):
            self.state.put_off(event.timer, event.due)
        elif isinstance(event, log.Opened):
            progress.clock.offset = wall - at
        elif isinstance(event, log.Resumed):
            progress.clock.resume(at, wall)
        elif isinstance(event, log.ClockMoved):
            progress.clock.offset += event.by
            for name, date in list(self.state.past_dates.rows.items()):
                if date > wall:
                    self.state.set_date(name, date)
        elif isinstance(event, log.Paused):
            progress.clock.paused = True
        elif isinstance(event, log.PracticeBegan):
            progress.practice_from = seq
        elif isinstance(event, log.PracticeEnded):
            progress.practice_from = 0
        elif isinstance(event, log.Reseated):
            progress.reseated[event.character] = event.first_row

    def _next_timer(self, *, but_failed: bool = True) -> tuple[int, str] | None:
        """Its game time and name."""
        timers, dates, offset = self.state.timers, self.state.dates, self.progress.clock.offset
        failed = frozenset(self.failed_timers if but_failed else ())
        if self._soonest[0] != (basis := (timers.version, dates.version, offset, failed)):
            due = timers.rows | {name: date - offset for name, date in dates.rows.items()}
            waiting = ((time, name) for name, time in due.items() if name not in failed)
            self._soonest = basis, min(waiting, default=None)
        return self._soonest[1]

    def deadline(self, *, but_failed: bool = False) -> int | None:
        """The time of day at which the next timer is due."""
        timer, clock = self._next_timer(but_failed=but_failed), self.progress.clock
        return None if timer is None or clock.paused else timer[0] + clock.offset
