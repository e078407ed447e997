"""A game's state and clock, kept in step with its log by making rows and by folding stored ones."""

from collections import Counter
from collections.abc import Iterable, Sequence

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
from dustup.engine import log
from dustup.engine.clock import Clock
from dustup.engine.history import History, Item
from dustup.engine.log import Log, Row, RowKind


class Progress(Struct):
    """What the log has come to, besides the rules' own state."""

    clock: Clock
    head: int = 0  # the latest row
    undoable: int = 0  # how many commands still stand
    reseated: dict[str, int] = {}  # by character, the first row of their latest new player


class Sender(Struct, frozen=True):
    viewer: Viewer = GM
    seat: str = ""
    name: str = ""
    repeats: int = 0  # the row of a practice that this command makes again


NOBODY = Sender()


def _has_mixed_readers(entry: Entry) -> bool:
    """Whether it goes to everyone who read some steps, though each may have read another part."""
    return entry.kind in ("undo", WITHDRAWAL) and not entry.gm


class Recorder:
    """Its state is always what its standing rows fold to. Whoever owns it stores the new rows."""

    def __init__(self, system: System, key: str, dice: Dice) -> None:
        self.system = system
        self.dice = dice
        self.log = Log()
        self.history = History(system, self.log)
        self.failed_timers: set[str] = set()  # passed over until the next undo
        self._key = key
        self._repeats: Counter[tuple[tuple[str, ...], str]] = Counter()  # in this millisecond
        self._refold()

    def load(self, rows: Sequence[Row[Event]], items: Iterable[Item] = ()) -> None:
        """Catch up with stored rows that follow the head, and with their history."""
        self.log.extend(rows)
        self.history.extend(items)
        if any(row.voids for row in rows):
            self._refold()
        else:
            self._fold(rows)

    def rewind(self, head: int) -> None:
        """Forget all that came after this row, as when it could not be stored."""
        items, self.log = self.history.after(0, head), Log(self.log.rows[:head])
        self.history = History(self.system, self.log)
        self.history.extend(items)
        self._refold()

    def as_at(self, row: int) -> "Recorder":
        """The game as it stood after this row, with whatever was undone only later."""
        then = Recorder(self.system, self._key, self.dice)
        then.load(self.log.rows[:row])
        return then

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
        if at is None:
            at = progress.clock.at(wall) if progress.head else 0
        if wall > progress.clock.wall:
            self._repeats.clear()
        told = [part for entry in entries for part in self._split_by_repeats(entry)]
        seq, wall = progress.head + 1, max(wall, progress.clock.wall) if kind != "fixed" else wall
        try:
            for event in events:
                if not isinstance(event, log.SHARED_EVENTS):
                    reads, trace.reads = trace.reads, set()  # wording is no reason to undo a row
                    told += self.system.history(self.state, event)
                    trace.reads = reads
                self._evolve(event, seq, at, wall)
        except Exception:
            self._refold()  # half of the row may have been applied
            raise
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
        self.log.extend([row])
        self.history.extend(
            Item(seq, n, self._id(entry, wall), wall, sender.name, entry)
            for n, entry in enumerate(told)
        )
        if row.voids:
            self.failed_timers.clear()
            self._refold()

    def move_clock(self, by: int) -> None:
        """The calendar has been set. It takes no game time."""
        clock = self.progress.clock
        self.record((log.ClockMoved(by),), clock.wall + by, kind="fixed", at=clock.now)

    def _split_by_repeats(self, entry: Entry) -> list[Entry]:
        """Split an entry by how often each reader has just had its words, since ids count that."""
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
        # Its readers see the time anyway.
        return f"{wall:x}{keyed_id(self.state.key, *facts)[:10]}"

    def _refold(self) -> None:
        self.state: State = self.system.state_type(self._key)
        self.progress = Progress(Clock())
        self._soonest: tuple[object, tuple[int, str] | None] = (None, None)
        self._fold(self.log.standing())

    def _fold(self, rows: Iterable[Row[Event]]) -> None:
        for row in rows:
            for event in row.events:
                self._evolve(event, row.seq, row.at, row.wall)
            self._count(row)
        self.state.trace.reset()

    def _count(self, row: Row[Event]) -> None:
        progress = self.progress
        progress.head = row.seq
        progress.undoable += row.kind == "command" and not row.is_for_good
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
        elif isinstance(event, log.PictureChanged):
            self.state.trace.writes.add(f"pictures/{event.id}")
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
            self.state.practice_from.set(seq)
        elif isinstance(event, log.PracticeEnded):
            self.state.practice_from.set(0)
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
