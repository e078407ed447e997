"""One game: its state and clock, and the making of new log rows."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from dustup.core.codes import keyed_id
from dustup.core.commands import SHARED_COMMANDS, Command
from dustup.core.events import Event, TakeBack
from dustup.core.history import EVERYONE, Entry
from dustup.core.refusal import Forbidden, Refusal
from dustup.core.roles import GM, Role, Viewer
from dustup.core.state import State
from dustup.core.system import Call, Dice, System
from dustup.core.views import ClockView, View
from dustup.engine import log, shared_commands
from dustup.engine.clock import Clock
from dustup.engine.log import Item, Outcome, Row, RowKind, Step
from dustup.engine.undo import standing

RECENT = 12  # entries of history in a view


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


class Engine:
    """Decides commands and folds rows. It keeps no log: new rows wait in `fresh` for their owner,
    who gives back all the rows that it has taken when `past` is called."""

    def __init__(
        self, system: System, key: str, dice: Dice, past: Callable[[], Sequence[Row[Event]]]
    ) -> None:
        self.system = system
        self.dice = dice
        self.fresh: list[Step] = []
        self._past = past
        self._repeats: Counter[tuple[tuple[str, ...], str]] = Counter()  # in this millisecond
        self._clear(key)

    def _clear(self, key: str) -> None:
        self.state: State = self.system.state_type(key)
        self.progress = Progress(Clock())
        self._soonest: tuple[int, tuple[int, str] | None] = (-1, None)

    def take(self) -> list[Step]:
        steps, self.fresh = self.fresh, []
        return steps

    def rows(self) -> list[Row[Event]]:
        return [*self._past(), *(step.row for step in self.fresh)]

    # Making rows

    def open(self, scenario: Any, wall: int) -> None:
        opened = log.Opened(log.FORMAT, self.system.name, self.state.key)
        self.record((opened, *self.system.begin(self.state, scenario)), wall, kind="fixed")

    def apply(self, command: Command, sender: Sender, wall: int) -> None:
        """Raises `Refusal`. Timers that were due have fired either way."""
        self.advance(wall)
        call = self._call(command, sender.viewer, wall)
        if isinstance(command, SHARED_COMMANDS):
            shared_commands.carry_out(self, command, sender, wall)
        else:
            events = self.system.decide(self.state, command, call)
            if events and isinstance(events[0], TakeBack):
                shared_commands.take_back(
                    self, events[0].row, events[0].reason, command, sender, wall
                )
            else:
                self.record(events, wall, command=command, sender=sender)
        self.advance(wall)

    def _call(self, command: Command, viewer: Viewer, wall: int) -> Call:
        self.state.trace.reset()
        role, actor = viewer.role, ""
        if command.actor is not None:
            if role is not Role.GM:
                raise Forbidden("Only a GM can act for someone else: leave out 'as'.")
            role, actor = Role.PLAYER, self.system.find(self.state, command.actor)
        elif role is Role.PLAYER:
            actor = self.system.playing(self.state, viewer.character) or ""
            if not actor:
                raise Forbidden("Your character is no longer in this game: ask a GM.")
        if role not in command.roles:
            if role is Role.GM:
                raise Refusal(
                    "no_actor", "", f"A character does '{command.do}': say who with 'as'."
                )
            raise Forbidden(f"'{command.do}' is not yours to do: ask a GM.")
        now = self.progress.clock.at(wall)
        return Call(role, actor, now, self.dice, self.progress.head + 1, viewer.role is Role.GM)

    def advance(self, wall: int) -> None:
        """Fire the timers that are due, each at its own time."""
        while (timer := self._next_timer()) and timer[0] <= self.progress.clock.at(wall):
            due, name = timer
            clock = self.progress.clock
            self.state.trace.reset()
            events = self.system.fire(self.state, name, max(due, clock.now))
            self.record((log.Rang(name), *events), min(wall, due + clock.offset), kind="timer")

    def sleep(self, since: int, until: int) -> None:
        """The server was down between these times of day."""
        clock = self.progress.clock
        if self.system.downtime_pauses and until > clock.wall and self.deadline() is not None:
            self.advance(since)
            self.record((log.Resumed(),), until, kind="fixed", at=clock.at(since))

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

    def _id(self, entry: Entry, wall: int) -> str:
        # Counted within one audience, so that an id says nothing of what others were told.
        self._repeats[entry.to, entry.text] += 1
        facts = entry.text, entry.author, entry.thread, self._repeats[entry.to, entry.text]
        # The time, which its readers see anyway, keeps new ids together in the store's index.
        return f"{wall:x}{keyed_id(self.state.key, *facts)[:10]}"

    # Folding rows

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
        elif isinstance(event, log.Opened | log.Resumed):
            progress.clock.paused, progress.clock.offset = False, wall - at
        elif isinstance(event, log.Paused):
            progress.clock.paused = True
        elif isinstance(event, log.PracticeBegan):
            progress.practice_from = seq
        elif isinstance(event, log.PracticeEnded):
            progress.practice_from = 0

    # Looking

    def _next_timer(self) -> tuple[int, str] | None:
        timers = self.state.timers
        if self._soonest[0] != timers.version:
            soonest = min(((due, name) for name, due in timers.rows.items()), default=None)
            self._soonest = timers.version, soonest
        return self._soonest[1]

    def deadline(self) -> int | None:
        """The time of day at which the next timer is due."""
        timer, clock = self._next_timer(), self.progress.clock
        return None if timer is None or clock.paused else timer[0] + clock.offset

    def view(self, viewer: Viewer) -> View:
        """A view without its history. Afterwards the state's trace has the keys that it read."""
        self.state.trace.reset()
        view, clock = self.system.view(self.state, viewer), self.progress.clock
        view.system, view.role = self.system.name, viewer.role.value
        view.title = self.state.title.get() or f"An untitled game of {self.system.name.title()}"
        view.practice = bool(self.progress.practice_from)
        view.clock = ClockView(clock.offset, clock.now if clock.paused else None)
        if viewer.role is Role.GM:
            view.actions = [*view.actions, *shared_commands.actions(self)]
        return view

    def readers(self, viewer: Viewer) -> frozenset[str] | None:
        """The keys that open history to this viewer; None for a GM, who needs none."""
        if viewer.role is Role.GM:
            return None
        return frozenset((EVERYONE, *self.system.readers(self.state, viewer)))


def may_read(readers: frozenset[str] | None, entry: Entry) -> bool:
    return entry.gm if readers is None else not readers.isdisjoint(entry.to)
