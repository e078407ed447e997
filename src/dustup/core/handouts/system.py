"""A rule system with fields, groups, handouts, a start and an end added to it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import asdict, replace

from dustup.core.actions import Field
from dustup.core.codes import read_code
from dustup.core.commands import Command
from dustup.core.events import Event
from dustup.core.handouts import commands as c
from dustup.core.handouts import edits, fields, groups, views
from dustup.core.handouts import events as e
from dustup.core.handouts.evolve import EVOLVE
from dustup.core.handouts.history import history
from dustup.core.handouts.library import Library, keys_for, library
from dustup.core.handouts.records import TABLES
from dustup.core.handouts.stages import WHY_NOT, is_stopped, stage_of
from dustup.core.handouts.state import TIMER, HandoutState
from dustup.core.handouts.tables import (
    HandoutRecords,
    check_unambiguous,
    group_from,
    handout_from,
    rows_of,
)
from dustup.core.history import EVERYONE, Entry
from dustup.core.names import fold
from dustup.core.refusal import Refusal, UnknownName
from dustup.core.roles import Role, Viewer
from dustup.core.system import Call, System
from dustup.core.views import View

S = TypeVar("S", bound=HandoutState)

_COMMANDS: tuple[type[Command], ...] = (
    c.Release,
    c.Read,
    c.Adjust,
    c.Pay,
    c.Hold,
    c.End,
    c.SetField,
    *edits.ADDS,
    *edits.EDITS,
)
_NEVER_PLAY = ("release", "adjust", "hold", "end")


class WithHandouts(ABC, Generic[S]):
    """It takes its own commands, events and timers, and passes all else on to the game's rules.

    A game subclasses this to say how its players meet, and what they can do while play is stopped.
    """

    not_play: ClassVar[tuple[str, ...]] = ()  # commands, besides those that outlast a practice

    def __init__(self, rules: System) -> None:
        self.rules = rules
        self.commands: tuple[type[Command], ...] = (*rules.commands, *_COMMANDS)
        self.events: tuple[type[Event], ...] = (*rules.events, *e.EVENTS)
        lasting = (kind.__struct_config__.tag for kind in self.commands if kind.outlasts_practice)
        self._not_play = {*lasting, *_NEVER_PLAY, *self.not_play}

    def __getattr__(self, name: str) -> Any:
        found = vars(self)[name] = getattr(self.rules, name)  # a failed look-up is slow
        return found

    # What each game supplies

    @abstractmethod
    def records(self, state: S, now: int) -> HandoutRecords[S]: ...

    @abstractmethod
    def payee(self, state: S, typed: str, call: Call) -> str:
        """Whom a player pays, or a `Refusal`."""

    @abstractmethod
    def payee_box(self, state: S, character: str) -> Field | None:
        """Where they name a payee, or None if they cannot pay now."""

    def player_of(self, state: S, character: str) -> str:
        """The own character of whoever plays this one now."""
        return character

    def is_busy(self, state: S, character: str) -> bool:
        """Whether their player has better things to be offered than reading a code."""
        return False

    def is_under_way(self, state: S) -> bool:
        """Whether players would be left in the middle of something if the game were held."""
        return False

    def filed(self, entry: Entry) -> Entry:
        """One of this part's entries, in its place in the game's history."""
        return entry

    def is_play(self, do: str, given: Mapping[str, Any], role: Role) -> bool:
        """Whether a command is refused before the start and after the end."""
        return do not in self._not_play

    # The system

    def begin(self, state: S, scenario: Any) -> Sequence[Event]:
        events = list(self.rules.begin(state, replace(scenario, **dict.fromkeys(TABLES, ()))))
        if not any(getattr(scenario, table) for table in TABLES):
            return events
        state = state.fork()
        for event in events:
            self.rules.evolve(state, event)
        for group in scenario.groups:
            self.evolve(state, e.GroupSet(group_from(state, group)))
        for handout in scenario.handouts:
            self.evolve(state, e.HandoutSet(handout_from(state, handout)))
        made = tuple(state.groups.values()), tuple(state.handouts.values())
        return [*events, e.Prepared(scenario.fields, *made)]

    def export(self, state: S) -> Any:
        scenario = self.rules.export(state)
        cast = tuple(
            fields.with_counters(state, state.names[fold(row.name)], row)
            for row in scenario.characters
        )
        return replace(scenario, characters=cast, **{t: tuple(rows_of(state, t)) for t in TABLES})

    def set_up(self, prepared: S, new: S) -> Sequence[dict[str, Any]]:
        """Timed handouts must not come out while a second run's links are still being sent."""
        timed = any(handout.after is not None for handout in new.handouts.values())
        return [*self.rules.set_up(prepared, new), *([{"do": "hold"}] if timed else [])]

    def decide(self, state: S, command: Command, call: Call) -> Sequence[Event]:
        if is_stopped(state) and self.is_play(command.do, asdict(command), call.role):
            code, message = WHY_NOT[stage_of(state)]
            raise Refusal(code, "", message)
        if type(command) in _COMMANDS:
            return list(self._decide(state, command, call))
        if command.do == "add_character":
            check_unambiguous(state, "characters", asdict(command)["name"])
        return self.rules.decide(state, command, call)

    def _decide(self, state: S, command: Command, call: Call) -> Iterator[Event]:
        match command:
            case c.Release():
                yield _release(state, command, call.now)
            case c.Read():
                yield from self._read(state, command, call)
            case c.Adjust():
                yield from _adjust(state, command)
            case c.Pay():
                field = fields.counter_named(state, command.field, for_gm=False)
                if command.amount < 1:
                    raise Refusal("bad_value", "", "The amount must be above 0.")
                payee = self.payee(state, command.to, call)
                yield fields.paid(state, call.actor, payee, field, command.amount)
            case c.Hold():
                if self.is_under_way(state):
                    message = (
                        "Play is under way, so it is too late to wait: pause the game instead."
                    )
                    raise Refusal("not_now", "", message)
                if state.stage.get() != "playing" or state.practising.get():
                    message = "Only a game that is being played, and not in practice, can be held."
                    raise Refusal("not_now", "", message)
                yield e.Held()
            case c.End():
                if state.stage.get() in ("revealed", "" if command.reveal else "ended"):
                    raise Refusal("ended", "", "The game has already ended.")
                yield e.Ended(command.reveal)
            case c.SetField():
                who = self.rules.find(state, command.character)
                yield from edits.set_field(self.records(state, call.now), who, command)
            case c.EditRow():
                yield from edits.edit(self.records(state, call.now), command)
            case _:
                yield from edits.add(self.records(state, call.now), command)

    def _read(self, state: S, command: c.Read, call: Call) -> Iterator[Event]:
        own = self.player_of(state, call.actor)
        handout = state.handouts.get(state.handout_codes.get(read_code(command.code)) or "")
        is_open = handout and handout.record.on_scan
        # One refusal for all, so that nobody learns that a code is for someone else.
        if not (handout and is_open) or (
            handout.to and keys_for(state, (own, call.actor)).isdisjoint(handout.to)
        ):
            message = "There is nothing for you to read with that code: check it, or ask a GM."
            raise Refusal("unknown_tag", "", message)
        yield e.Scanned(handout.id, call.now, own)

    def fire(self, state: S, timer: str, now: int) -> Sequence[Event]:
        is_ours = timer.startswith(TIMER)
        stage = stage_of(state)
        if stage in ("ended", "revealed") or (
            is_ours and (stage == "waiting" or state.practising.get())
        ):
            state.stage.get()  # so that undoing the end brings the timer back
            return []
        if is_ours:
            return [e.CameDue(state.handouts[timer.removeprefix(TIMER)].id, now)]
        return self.rules.fire(state, timer, now)

    def evolve(self, state: S, event: Event) -> None:
        (EVOLVE.get(type(event)) or self.rules.evolve)(state, event)

    def history(self, state: S, event: Event) -> Sequence[Entry]:
        if type(event) not in EVOLVE:
            return self.rules.history(state, event)
        return [each if EVERYONE in each.to else self.filed(each) for each in history(state, event)]

    def view(self, state: S, viewer: Viewer) -> View:
        view = self.rules.view(state, viewer)
        view.stage = state.stage.get()
        if viewer.role is Role.GM:
            views.fill_for_gm(state, view)
        elif isinstance(view, views.HandoutView):
            self._fill_for_player(state, view, viewer.character)
        if is_stopped(state):
            view.actions = [a for a in view.actions if not self.is_play(a.do, a.given, viewer.role)]
        return view

    def _fill_for_player(self, state: S, view: views.HandoutView, own: str) -> None:
        who = self.rules.playing(state, own) or own

        def make() -> tuple[tuple[str, ...], list[groups.GroupView], bool]:
            titles = library(state, *dict.fromkeys((own, who))).titles
            return titles, groups.groups_of(state, who), bool(len(state.fields))

        view.handouts, view.groups, has_fields = state.remember(("handouts", own), who, make)
        if has_fields and (box := self.payee_box(state, who)):
            view.actions += views.pay_actions(state, who, box)
        if not self.is_busy(state, who):
            view.actions.append(views.READ)
        if view.stage == "revealed":
            view.sheets = self.open_sheets(state)

    def open_sheets(self, state: S) -> list[views.OpenSheet]:
        cast = self.export(state).characters
        return [views.open_sheet(state, state.names[fold(row.name)], row) for row in cast]

    def library(self, state: S, viewer: Viewer) -> Library:
        """The handouts that this viewer may read now."""
        if viewer.role is Role.GM:
            titles = tuple(each.record.name for each in state.handouts.values())
            return Library(dict.fromkeys(state.handouts, 0), titles)
        who = viewer.role is Role.PLAYER and self.rules.playing(state, viewer.character)
        return library(state, *dict.fromkeys((viewer.character, who))) if who else Library({}, ())


def readable(system: System, state: Any, viewer: Viewer) -> list[views.HandoutText]:
    """The handouts that this viewer may read now, in any game."""
    if not isinstance(system, WithHandouts):
        return []
    found = (state.handouts[id_] for id_ in system.library(state, viewer).since)
    return [
        views.HandoutText(
            each.id,
            each.record.name,
            each.record.text,
            each.record.picture,
            each.code if viewer.role is Role.GM and each.record.on_scan else "",
        )
        for each in found
    ]


def _release(state: HandoutState, command: c.Release, now: int) -> e.Released:
    if (id_ := state.handout_titles.get(fold(command.handout))) is None:
        titles = (each.record.name for each in state.handouts.values())
        raise UnknownName("handout", command.handout, titles)
    handout, keys = state.handouts[id_], groups.keys_of(state, command.to, by_code=True)
    to = (EVERYONE,) if EVERYONE in keys else tuple(groups.members(state, keys))
    if not (to if keys else handout.to):
        message = f"'{handout.record.name}' would go to nobody: choose who is to have it."
        raise Refusal("no_readers", "", message)
    return e.Released(id_, now, to)


def _adjust(state: HandoutState, command: c.Adjust) -> Iterator[Event]:
    field = fields.counter_named(state, command.field, for_gm=True)
    if not command.by:
        raise Refusal("bad_value", "", "Adjusting by 0 would change nothing: give another number.")
    if not (people := groups.people(state, command.character)):
        raise Refusal("no_readers", "", "This is for nobody: choose whose counter to adjust.")
    return (fields.adjusted(state, who, field, command.by, command.reason) for who in people)
