"""The class that a game's system extends, to get fields, groups, handouts and stages."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import asdict, replace

from dustup.core.actions import Field
from dustup.core.base import views
from dustup.core.base.evolve import EVOLVE
from dustup.core.base.history import HISTORY
from dustup.core.base.model import ADD_COMMANDS, EDIT_COMMANDS, TABLES, Prepared
from dustup.core.base.records import BaseRecords
from dustup.core.base.rows import group_from, rows_of
from dustup.core.base.state import BaseState
from dustup.core.commands import Command
from dustup.core.events import Event
from dustup.core.fields import rules as fields
from dustup.core.fields.editing import set_field
from dustup.core.fields.model import Adjust, Pay, SetField
from dustup.core.groups.members import groups_of
from dustup.core.groups.model import GroupSet, GroupView
from dustup.core.handouts import rules as handouts
from dustup.core.handouts.library import library
from dustup.core.handouts.model import TIMER, CameDue, HandoutSet, Open, Read, Release
from dustup.core.handouts.views import Sealed, sealed_in
from dustup.core.history import EVERYONE, Entry
from dustup.core.look import Look, LookSet, look_of
from dustup.core.names import fold
from dustup.core.records.commands import Add, Edit
from dustup.core.records.editing import add_or_edit
from dustup.core.records.events import Renaming
from dustup.core.references.linking import LinkMentions, link_mentions, offers_to_link
from dustup.core.refusal import Refusal
from dustup.core.roles import Role, Viewer
from dustup.core.stages import rules as stages
from dustup.core.stages.model import End, Hold, Practising
from dustup.core.system import Call, System
from dustup.core.views import View

S = TypeVar("S", bound=BaseState)

BASE_COMMANDS: tuple[type[Command], ...] = (
    *(Release, Read, Open, Adjust, Pay, Hold, End, SetField, LinkMentions),
    *ADD_COMMANDS,
    *EDIT_COMMANDS,
)
_NEVER_PLAY = ("release", "adjust", "hold", "end")


class BaseSystem(System, Generic[S]):
    """Handles the base's commands, events and timers, and leaves the rest to the `own_` methods.

    For example, `own_decide` is `System.decide` for the game's own commands.
    """

    own_commands: ClassVar[tuple[type[Command], ...]]
    own_events: ClassVar[tuple[type[Event], ...]]
    # Commands that work before the start and after the end, besides those that outlast a practice.
    not_play: ClassVar[tuple[str, ...]] = ()

    mailed_once: Mapping[str, str] = {}
    reminders: tuple[str, ...] = ()

    __hash__ = object.__hash__  # `System` asks for one, so that it can be a cache's key

    def __init__(self) -> None:
        self.commands = (*self.own_commands, *BASE_COMMANDS)
        self.events = (*self.own_events, *EVOLVE, Practising)  # which stored games still hold
        lasting = (kind.__struct_config__.tag for kind in self.commands if kind.outlasts_practice)
        self._not_play = {*lasting, *_NEVER_PLAY, *self.not_play}

    # What each game supplies

    @abstractmethod
    def own_begin(self, state: S, scenario: Any) -> Iterable[Event]: ...

    @abstractmethod
    def own_decide(self, state: S, command: Command, call: Call) -> Iterable[Event]: ...

    @abstractmethod
    def own_fire(self, state: S, timer: str, now: int) -> Iterable[Event]: ...

    @abstractmethod
    def own_evolve(self, state: S, event: Event) -> None: ...

    @abstractmethod
    def own_history(self, state: S, event: Event) -> Iterable[Entry]: ...

    @abstractmethod
    def own_view(self, state: S, viewer: Viewer) -> View: ...

    @abstractmethod
    def own_export(self, state: S) -> Any: ...

    @abstractmethod
    def records(self, state: S, now: int) -> BaseRecords[S]: ...

    @abstractmethod
    def payee(self, state: S, typed: str, call: Call) -> str:
        """Whom a player pays, or a `Refusal`."""

    @abstractmethod
    def payee_box(self, state: S, character: str) -> Field | None:
        """Where they name a payee, or None if they cannot pay now."""

    def is_busy(self, state: S, character: str) -> bool:
        """Whether to leave reading a code out of their player's actions for now."""
        return False

    def is_under_way(self, state: S) -> bool:
        """Whether players would be left in the middle of something if the game were held."""
        return False

    def filed(self, entry: Entry) -> Entry:
        """One of the base's private entries, moved to where this game shows such things."""
        return entry

    def is_play(self, do: str, given: Mapping[str, Any], role: Role) -> bool:
        """Whether a command is refused before the start and after the end."""
        return do not in self._not_play or (do == "adjust" and role is Role.PLAYER)

    # The system

    def begin(self, state: S, scenario: Any) -> Sequence[Event]:
        events = list(self.own_begin(state, replace(scenario, **dict.fromkeys(TABLES, ()))))
        look = [LookSet(look_of(scenario))] * (look_of(scenario) != Look())
        if not any(getattr(scenario, table) for table in TABLES):
            return [*events, *look]
        state = state.fork()
        for event in events:
            self.own_evolve(state, event)
        for group in scenario.groups:
            self.evolve(state, GroupSet(group_from(state, group)))
        for handout in scenario.handouts:
            self.evolve(state, HandoutSet(handouts.handout_from(state, handout)))
        made = tuple(state.groups.values()), tuple(state.handouts.values())
        return [*events, *look, Prepared(scenario.fields, *made)]

    def export(self, state: S) -> Any:
        scenario = self.own_export(state)
        cast = tuple(
            fields.with_counters(state, state.names[fold(row.name)], row)
            for row in scenario.characters
        )
        if (look := state.look.get()) != Look():
            scenario = replace(scenario, **asdict(look))
        return replace(scenario, characters=cast, **{t: tuple(rows_of(state, t)) for t in TABLES})

    def set_up(self, prepared: S, new: S) -> Sequence[dict[str, Any]]:
        """Timed handouts must not come out while a second run's links are still being sent."""
        timed = any(handout.after is not None for handout in new.handouts.values())
        return [{"do": "hold"}] if timed else []

    def decide(self, state: S, command: Command, call: Call) -> Sequence[Event]:
        if stages.is_stopped(state) and self.is_play(command.do, asdict(command), call.role):
            raise stages.stopped(state)
        decide = self._decide if type(command) in BASE_COMMANDS else self.own_decide
        # Rules are generators. None of their events is applied until they have all been made.
        events = [handouts.held_if_late(state, e, call.now) for e in decide(state, command, call)]
        return [*events, *self._after_renaming(state, events, call.now)]

    def _after_renaming(self, state: S, events: list[Event], now: int) -> list[Event]:
        """It looks at the texts as the whole command leaves them: an upload may mend them too."""
        renamings = (e for e in events if isinstance(e, Renaming) and e.table == "characters")
        if not (names := {key: new for each in renamings for key, new in each.names.items()}):
            return []
        with state.untraced_reads():
            after = state.fork()
            for event in events:
                self.evolve(after, event)
            old = {state.name(state.names[key]): new for key, new in names.items()}
            return list(offers_to_link(self.records(after, now), old))

    def _decide(self, state: S, command: Command, call: Call) -> Iterator[Event]:
        match command:
            case Release():
                yield handouts.release(state, command, call.now)
            case Read():
                yield handouts.read(state, command, call)
            case Open():
                yield handouts.open_packet(state, command, call)
            case Adjust() if call.role is Role.PLAYER:
                yield fields.adjust_own(state, command, call.actor)
            case Adjust():
                yield from fields.adjust(state, command)
            case LinkMentions():
                name = state.name(self.find(state, command.character))
                yield from link_mentions(self.records(state, call.now), command.words, name)
            case Pay():
                field = fields.counter_named(state, command.field, for_gm=False)
                if field.changed_by != "paying":
                    raise Refusal("not_payable", "", f"{field.name} is not something that is paid.")
                if command.amount < 1:
                    raise Refusal("bad_value", "", "The amount must be above 0.")
                payee = self.payee(state, command.to, call)
                yield fields.paid(state, call.actor, payee, field, command.amount)
            case Hold():
                yield stages.hold(state, under_way=self.is_under_way(state))
            case End():
                yield stages.end(state, command)
            case SetField():
                who = self.find(state, command.character)
                yield from set_field(self.records(state, call.now), who, command)
            case Add() | Edit():
                yield from add_or_edit(self.records(state, call.now), command)

    def fire(self, state: S, timer: str, now: int) -> Sequence[Event]:
        is_handout, stage = timer.startswith(TIMER), stages.stage_of(state)
        if stage in ("ended", "revealed") or (
            is_handout and (stage == "waiting" or state.practice_from.get())
        ):
            state.stage.get()  # a traced read, so that undoing the end brings the timer back
            return []
        if is_handout:
            return [CameDue(state.handouts[timer.removeprefix(TIMER)].id, now)]
        return list(self.own_fire(state, timer, now))

    def evolve(self, state: S, event: Event) -> None:
        (EVOLVE.get(type(event)) or self.own_evolve)(state, event)

    def history(self, state: S, event: Event) -> Sequence[Entry]:
        if type(event) not in EVOLVE:
            return list(self.own_history(state, event))
        entries = HISTORY[type(event)](state, event) if type(event) in HISTORY else ()
        return [each if EVERYONE in each.to else self.filed(each) for each in entries]

    def reminder_stands(self, state: S, viewer: Viewer, text: str) -> bool:
        return True

    def next_deadline(self, state: S, viewer: Viewer) -> tuple[str, int] | None:
        return None

    def view(self, state: S, viewer: Viewer) -> View:
        view = self.own_view(state, viewer)
        view.stage = state.stage.get()
        if viewer.role is Role.GM:
            views.fill_for_gm(state, view)
        elif isinstance(view, views.BasePlayerView):
            self._fill_for_player(state, view, viewer.character)
        if stages.is_stopped(state):
            view.actions = [a for a in view.actions if not self.is_play(a.do, a.given, viewer.role)]
        return view

    def _fill_for_player(self, state: S, view: views.BasePlayerView, own: str) -> None:
        who = self.playing(state, own) or own

        def make() -> tuple[tuple[str, ...], list[Sealed], list[GroupView], bool]:
            found = library(state, *dict.fromkeys((own, who)))
            return (
                found.titles,
                sealed_in(state, found),
                groups_of(state, who),
                bool(len(state.fields)),
            )

        kept = state.remember(("handouts", own), who, make)
        view.handouts, view.sealed, view.groups, has_fields = kept
        if has_fields and (box := self.payee_box(state, who)):
            view.actions += fields.pay_actions(state, who, box)
        if not self.is_busy(state, who):
            view.actions.append(views.READ)
            view.actions += fields.adjust_actions(state, who) if has_fields else ()
        if view.sealed and not state.practice_from.get():
            view.actions += views.open_actions(view.sealed)
        if view.stage == "revealed":
            view.sheets = views.open_sheets(self, state)
