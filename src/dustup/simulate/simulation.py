"""What a game tells the simulator."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from dustup.core.events import Event
from dustup.core.system import Member
from dustup.engine.game import Engine
from dustup.engine.log import Row
from dustup.scenario.importer import Importer
from dustup.simulate.secrets import Secrets
from dustup.web.http.routes import GamePages

MINUTE, HOUR = 60_000, 3_600_000


class Accounts:
    """A game's invariants. They are kept from the events alone, to check the state against."""

    def enter(self, event: Event) -> None: ...
    def check(self, engine: Engine) -> None: ...


class Follower:
    """Notes the secrets that each new row passes on by the rules."""

    def __init__(self, secrets: Secrets) -> None:
        self.secrets = secrets

    def follow(self, row: Row[Event], log: Sequence[Row[Event]]) -> None:
        """`log` can already hold later rows."""


@dataclass(frozen=True, eq=False)
class Simulation:
    importer: Importer  # the bots play its demo
    accounts: type[Accounts] = Accounts
    span: int = HOUR  # about as long as the game's timers run; the clock's jumps are sized by it
    weights: Mapping[str, float] = field(default_factory=dict)  # by command; the rest weigh 1
    tallied: Sequence[str] = ()  # commands whose rows are counted in the report
    house_rules: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # values to choose from
    # Plants markers in the secrets that only this game's scenarios have.
    mark_scenario: Callable[[Any, Secrets], Any] = lambda scenario, secrets: scenario
    counter_flags: Mapping[str, Any] = field(default_factory=dict)  # for the counter that bots get
    pages: GamePages | None = None  # these are searched for markers
    # Fills in what an open action cannot list, given the id of the sender's character (or "").
    aim: Callable[[dict[str, Any], str, Engine, Random], None] = lambda *_: None
    # Addresses under a seat's own that no page links to, such as a scan or another's note.
    guess_pages: Callable[[Engine, Random], Sequence[str]] = lambda *_: ()
    # Plants markers in a command, given the id of the sender's character (or "") and the cast.
    mark_command: Callable[[dict[str, Any], str, Sequence[Member], Secrets], None] = lambda *_: None
    follower: type[Follower] = Follower
    # What each character's printed envelope is made from, by their id.
    envelopes: Callable[[Engine], Mapping[str, object]] = lambda _: {}
