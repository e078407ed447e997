"""One game: it decides commands, fires timers and gives views."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from dustup.core.commands import SHARED_COMMANDS, Command
from dustup.core.events import Event, TakeBack
from dustup.core.history import EVERYONE, GMS, Entry, as_news
from dustup.core.look import plain_colour
from dustup.core.pictures import picture_id
from dustup.core.refusal import Forbidden, Refusal
from dustup.core.roles import Role, Viewer
from dustup.core.scenario import Preview
from dustup.core.stages import rules as stages
from dustup.core.system import Call
from dustup.core.views import ClockView, View
from dustup.engine import log, shared_commands
from dustup.engine.baselines import baseline
from dustup.engine.history import Query, Reader
from dustup.engine.recorder import Recorder, Sender
from dustup.engine.spent_ids import SpentIds

_RECENT = Query(limit=12)  # the history in a view
HELD = (
    "The server was stopped or asleep for over an hour, so the timed handouts waited. They are "
    "counting down again. The Timeline shows when each will come, and can release one now."
)


class Engine(Recorder):
    # With this, a timer on which the rules raise an error is reported and then passed over.
    on_failed_timer: Callable[[], None] | None = None

    # For `Call.printed`. Printing is no step, so it may have been done unless the owner knows.
    printed = True

    def open(self, scenario: Any, wall: int) -> None:
        opened = log.Opened(log.FORMAT, self.system.name, self.state.key, title_as_filed=True)
        self.record((opened, *self.system.begin(self.state, scenario)), wall, kind="fixed")

    def apply(
        self,
        command: Command,
        sender: Sender,
        wall: int,
        along: Sequence[Event] = (),
        entries: Sequence[Entry] = (),
    ) -> None:
        """Raises `Refusal`. Timers that were due have fired either way.

        `along` and its `entries` go into the same step, so that one undo takes all of it back.
        """
        self.advance(wall)
        call = self._call(command, sender.viewer, wall)
        if isinstance(command, SHARED_COMMANDS):
            shared_commands.carry_out(self, command, sender, wall, self.apply)
        else:
            self.state.spent_ids = SpentIds(self.log.rows, self.system.cast_table, sender.repeats)
            events = self.system.decide(self.state, command, call)
            if events and isinstance(events[0], TakeBack):
                shared_commands.take_back(
                    self, events[0].row, events[0].reason, command, sender, wall
                )
            else:
                events = [*events, *along]
                self.record(events, wall, command=command, sender=sender, entries=entries)
        self.advance(wall)

    def _call(self, command: Command, viewer: Viewer, wall: int) -> Call:
        self.state.trace.reset()
        with self.state.untraced_reads():  # a step is the same from a seat as with `as`
            role, actor = self._acting(command, viewer)
        if actor:
            self.system.depend_on_actor(self.state, actor)
        if role not in command.roles:
            if role is Role.GM:
                raise Refusal(
                    "no_actor", "", f"A character does '{command.do}': say who with 'as'."
                )
            raise Forbidden(f"'{command.do}' is not yours to do: ask a GM.")
        now = self.progress.clock.at(wall)
        self.state.offset = wall - now  # in a pause too
        row, trusted = self.progress.head + 1, viewer.role is Role.GM
        before = partial(self.progress.clock.before, wall)
        of_the_past = partial(baseline, self), before, self._logged, self.log.standing
        return Call(role, actor, now, self.dice, row, trusted, *of_the_past, self.printed)

    def _acting(self, command: Command, viewer: Viewer) -> tuple[Role, str]:
        if command.actor is not None:
            if viewer.role is not Role.GM:
                raise Forbidden("Only a GM can act for someone else: leave out 'as'.")
            return Role.PLAYER, self.system.find(self.state, command.actor)
        if viewer.role is not Role.PLAYER:
            return viewer.role, ""
        if actor := self.system.playing(self.state, viewer.character):
            return Role.PLAYER, actor
        raise Forbidden("Your character is no longer in this game: ask a GM.")

    def preview(self, scenario: Any, renames: Mapping[str, str] | None = None) -> Preview:
        """What `revise` would do. Raises `Refusal` for a rename that cannot be made."""
        base = baseline(self, scenario.exported)
        self.state.spent_ids = SpentIds(self.log.rows, self.system.cast_table)
        return self.system.preview(self.state, scenario, renames or {}, base)

    def _logged(self) -> Iterator[Event]:
        return (event for row in self.log.rows for event in row.events)

    def hand_over(self, character: str, first_row: int) -> None:
        """A new player has had this character from `first_row` on. It takes no game time."""
        since = [event for row in self.log.standing(first_row - 1) for event in row.events]
        events = self.system.hand_over(self.state, character, since)
        wall, at = self.progress.clock.wall, self.progress.clock.now
        self.record((log.Reseated(character, first_row), *events), wall, kind="fixed", at=at)

    def advance(self, wall: int) -> None:
        """Fire the timers that are due, each at its own time."""
        while (timer := self._next_timer()) and timer[0] <= self.progress.clock.at(wall):
            due, name = timer
            clock = self.progress.clock
            self.state.trace.reset()
            self.state.offset = clock.offset
            try:
                events = self.system.fire(self.state, name, max(due, clock.now))
                self.record((log.Rang(name), *events), min(wall, due + clock.offset), kind="timer")
            except Exception:
                if self.on_failed_timer is None:
                    raise
                self.failed_timers.add(name)
                self.on_failed_timer()

    def sleep(self, since: int, until: int) -> None:
        """The server was down between these times of day."""
        clock = self.progress.clock
        if self.system.downtime_pauses and until > clock.wall and self.deadline() is not None:
            self.advance(since)
            self.record((log.Resumed(),), until, kind="fixed", at=clock.at(since))
        elif self.holds_handouts(since, until):
            self._hold_handouts(max(since, clock.wall), until)

    def holds_handouts(self, since: int, until: int) -> bool:
        """Whether this downtime is long enough to put timed handouts off, and has yet to."""
        clock = self.progress.clock
        is_long = until - max(since, clock.wall) > stages.LONG_STOP
        return is_long and not clock.paused and stages.has_handouts_to_come(self.state)

    def _hold_handouts(self, since: int, until: int) -> None:
        """Game time runs on, since fights may have gone on on paper, to be entered later."""
        self.advance(since)
        if not stages.has_handouts_to_come(self.state):
            return
        self.state.trace.reset()
        self.record([stages.put_off_handouts(self.state, until - since)], since, kind="fixed")
        self.advance(until)
        self.state.trace.reset()
        self.record([], until, kind="fixed", entries=[as_news(Entry(HELD, kind="gm"), [GMS])])

    def stop_short(self, wall: int) -> None:
        """If a countdown has run out by now, have the clocks wait just before its end instead."""
        clock, timers = self.progress.clock, self.state.timers.rows
        due = min((timers[name] for name in timers.keys() - self.failed_timers), default=None)
        if due is not None and clock.now < due <= clock.at(wall):
            self.record((log.Resumed(),), wall, kind="fixed", at=due - 1)

    def pause_as_restored(self, since: int, wall: int) -> None:
        """Stop the clocks where they stood when the game was last served, or last played."""
        since = max(since, self.progress.clock.wall)
        self.advance(since)
        text = "The game was restored from a backup, and is paused until a GM resumes the clocks."
        entries, at = [Entry(text, (EVERYONE,), "notice")], self.progress.clock.at(since)
        self.state.trace.reset()
        self.record((log.Paused(),), max(since, wall), kind="fixed", entries=entries, at=at)

    def view(self, viewer: Viewer, reader: Reader | None = None) -> View:
        """It has history only with a `reader`. Afterwards the state's trace has what it read."""
        self.state.trace.reset()
        self.state.offset = self.progress.clock.offset
        view, clock = self.system.view(self.state, viewer), self.progress.clock
        view.system, view.role = self.system.name, viewer.role.value
        view.title = self.state.title.get() or f"An untitled game of {self.system.name.title()}"
        look = self.state.look.get()
        view.banner = picture_id(self.state.key, look.banner)
        view.colour = look.colour and plain_colour(look.colour)
        view.practice = bool(self.state.practice_from.get())
        view.clock = ClockView(clock.offset, clock.now if clock.paused else None)
        if viewer.role is Role.GM:
            view.former_names = dict(self.state.renamed_from.rows)
            view.actions = [*view.actions, *shared_commands.actions(self)]
        if reader:
            view.history = self.history.find(reader, _RECENT)
        return view

    def readers(self, viewer: Viewer) -> frozenset[str] | None:
        """The keys that open history to this viewer; None for a GM, who needs none."""
        if viewer.role is Role.GM:
            return None
        return frozenset((EVERYONE, *self.system.readers(self.state, viewer)))
