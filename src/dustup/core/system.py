"""What a rule system must provide."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, Protocol

from msgspec import Struct

from dustup.core.commands import Command
from dustup.core.events import Event
from dustup.core.history import Entry
from dustup.core.records.events import Baseline
from dustup.core.roles import Role, Staff, Viewer
from dustup.core.scenario import Preview, Problem
from dustup.core.state import State
from dustup.core.views import View

Dice = Callable[[int], int]  # from the number of sides to a roll


class Step(Protocol):
    """A row of the log, as rules may read it."""

    @property
    def at(self) -> int: ...  # game time

    @property
    def wall(self) -> int: ...  # milliseconds since 1970

    @property
    def events(self) -> Sequence[Event]: ...

    @property
    def command(self) -> Mapping[str, Any] | None: ...


class Call(Struct, frozen=True):
    """The circumstances of one command. `role` is already among the command's `roles`."""

    role: Role  # PLAYER too when a GM or a script sends `as`
    actor: str  # the id of the character who acts, or ""
    now: int  # game time, in milliseconds
    dice: Dice
    row: int  # the log row that this will be; for GMs' eyes only
    trusted: bool  # sent by a GM or a script, who may name anyone and be told of any name
    baseline: Callable[[str], Baseline]  # for a corrected scenario, from its `exported`
    before: Callable[[int], int]  # the game time as it was this many real milliseconds ago
    logged: Callable[[], Iterable[Event]] = tuple  # every event so far, undone ones too
    standing: Callable[[], Iterable[Step]] = tuple  # the rows that no undo has taken back
    printed: bool = False  # some of the game is on paper, so an edit can put that out of date


class Member(Struct, frozen=True):
    """Who someone is, for handing out seats."""

    id: str
    name: str
    seated: bool  # False for temporary characters and NPCs
    tag: str = ""
    player: str = ""
    former_names: tuple[str, ...] = ()  # those with which their older entries are signed


class System(Hashable, Protocol):
    """`Any` stands for the system's own state and scenario types."""

    name: str
    state_type: type[State]
    scenario_type: type[Any]
    commands: tuple[type[Command], ...]
    events: tuple[type[Event], ...]
    views: tuple[type[View], ...]
    staff: tuple[Staff, ...]
    downtime_pauses: bool
    by_post: bool = False  # its players are far apart, so a venue's address is no use to them
    # Notices that are not mailed again until their reader has looked: from each one's text to its
    # topic, which is "posts" or "notes".
    mailed_once: Mapping[str, str]
    # Notices that ask their reader to act, and so are sent only while `reminder_stands`.
    reminders: tuple[str, ...]
    # A table that is written whenever someone joins the cast or is renamed, and seldom else.
    cast_table: str

    def check(self, scenario: Any) -> list[Problem]:
        """Everything that is wrong with a well-typed scenario."""

    def begin(self, state: Any, scenario: Any) -> Sequence[Event]:
        """The first events, for an empty state and a scenario that passed `check`."""

    def decide(self, state: Any, command: Command, call: Call) -> Sequence[Event]:
        """The events that a command leads to, or a `Refusal`. It changes nothing."""

    def fire(self, state: Any, timer: str, now: int) -> Sequence[Event]:
        """The events that a timer leads to. It changes nothing."""

    def rang_early(
        self, state: Any, timer: str, since: Sequence[Sequence[Event]], now: int
    ) -> Sequence[Event]:
        """The events that make up for one of `state.dates` having rung under a wrong date.

        `since` has the events of each row from that timer's own on.
        """

    def hand_over(self, state: Any, character: str, since: Sequence[Event]) -> Sequence[Event]:
        """The events that clear an earlier player's private plans from this character.

        `since` is what has happened since the new player came, which is usually nothing.
        """

    def evolve(self, state: Any, event: Event) -> None:
        """Apply an event. This decides nothing, so an old log always gives the same game."""

    def history(self, state: Any, event: Event) -> Sequence[Entry]:
        """The history of an event. `state` is as it stands just before that event."""

    def reminder_stands(self, state: Any, viewer: Viewer, text: str) -> bool:
        """Whether this one of `reminders` is still true."""

    def next_deadline(self, state: Any, viewer: Viewer) -> tuple[str, int] | None:
        """For notices: what closes next that this viewer knows of, and at what game time."""

    def view(self, state: Any, viewer: Viewer) -> View:
        """What this viewer may see. Only the keys that it reads will wake the viewer again."""

    def readers(self, state: Any, viewer: Viewer) -> tuple[str, ...]:
        """The keys in `Entry.to` that let this viewer read an entry. Not asked for GMs."""

    def find(self, state: Any, name: str) -> str:
        """The id of the character with this name or tag code, or `UnknownName`."""

    def playing(self, state: Any, character: str) -> str | None:
        """The id of whoever this character's player plays now; None if there is no such id."""

    def depend_on_actor(self, state: Any, character: str) -> None:
        """Read what any command of this character's needs, such as that they are in the game."""
        self.playing(state, character)

    def cast(self, state: Any) -> list[Member]:
        """Every character, in the scenario's order."""

    def export(self, state: Any) -> Any:
        """The game as it stands, as a scenario."""

    def set_up(self, prepared: Any, new: Any) -> Sequence[dict[str, Any]]:
        """The commands that give a new game, made from `export(prepared)`, what that left out."""

    def file_again(self, prepared: Any, new: Any, baseline: Baseline) -> Event:
        """A `Merged` that tells a new game, made from `export(prepared)`, what a file last said."""

    def preview(
        self, state: Any, scenario: Any, renames: Mapping[str, str], baseline: Baseline
    ) -> Preview:
        """What the `revise` command would do with this corrected scenario."""


Systems = Mapping[str, System]  # by name
