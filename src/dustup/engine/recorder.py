"""A game's state and clock, kept in step with its log by making rows and by folding stored ones."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import msgspec
from msgspec import Struct

from dustup.core.codes import keyed_id
from dustup.core.commands import Command
from dustup.core.events import Event
from dustup.core.history import Entry
from dustup.core.roles import GM, Viewer
from dustup.core.state import State
from dustup.core.system import Dice, System
from dustup.engine import log
from dustup.engine.clock import Clock
from dustup.engine.log import Item, Outcome, Row, RowKind, Step
from dustup.engine.undo import standing


class Sender(Struct, frozen=True):
    viewer: Viewer = GM
    seat: str = ""
    name: str = ""


NOBODY = Sender()


class Progress(Struct):
    """What the log has come to, besides the rules' own state."""

    clock: Clock
    head: int = 0
    undoable: int = 0
    practice_from: int = 0  # the row that began the practice, while it lasts
    reseated: dict[str, int] = {}  # by character, the first row of their latest new player


class Recorder:
    """It keeps no log: new rows wait in `fresh` for their owner, who gives back all the rows that
    it has taken when `past` is called."""

    def __init__(
        self, system: System, key: str, dice: Dice, past: Callable[[], Sequence[Row[Event]]]
    ) -> None:
        self.system = system
        self.dice = dice
        self.fresh: list[Step] = []
        self.failed_timers: set[str] = set()  # they are passed over
        self._past = past
        self._repeats: Counter[tuple[tuple[str, ...], str]] = Counter()  # in this millisecond
        self._clear(key)

    def _clear(self, key: str) -> None:
        self.state: State = self.system.state_type(key)
        self.progress = Progress(Clock())
        self._soonest: tuple[object, tuple[int, str] | None] = (None, None)

    def take(self) -> list[Step]:
        steps, self.fresh = self.fresh, []
        return steps

    def rows(self) -> list[Row[Event]]:
        return [*self._past(), *(step.row for step in self.fresh)]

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
        events, told, trace = tuple(events), list(entries), self.state.trace
        progress = self.progress
        if at is None:
            at = progress.clock.at(wall) if progress.head else 0
        if wall > progress.clock.wall:
            self._repeats.clear()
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

    def _id(self, entry: Entry, wall: int) -> str:
        # Counted within one audience, so that an id says nothing of what others were told.
        self._repeats[entry.to, entry.text] += 1
        facts = entry.text, entry.author, entry.thread, self._repeats[entry.to, entry.text]
        # The time, which its readers see anyway, keeps new ids together in the store's index.
        return f"{wall:x}{keyed_id(self.state.key, *facts)[:10]}"

    def fold(self, rows: Sequence[Outcome[Event]]) -> None:
        """Catch up with stored rows that follow the head."""
        if any(row.voids for row in rows if row.kind == "fixed"):
            self.refold(rows if rows[0].seq == 1 else None)
        else:
            self._fold(rows)

    def refold(self, rows: Sequence[Outcome[Event]] | None = None) -> None:
        """Fold the whole log again, without what has been undone."""
        rows = standing(self.rows() if rows is None else rows)
        self._clear(self.state.key)
        self._fold(rows)

    def _fold(self, rows: Iterable[Outcome[Event]]) -> None:
        for row in rows:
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
