"""A whole game in memory, with a clock that moves only when told: for scripts and the library."""

import random
import secrets
from typing import Any

from dustup.core.events import Event
from dustup.core.history import Told
from dustup.core.roles import GM, Role, Viewer
from dustup.core.system import System
from dustup.core.views import View
from dustup.engine import wrong_dates
from dustup.engine.game import Engine
from dustup.engine.history import Item, Query, Reader
from dustup.engine.log import Row
from dustup.engine.parse import parse_command
from dustup.engine.recorder import Sender


class LocalGame:
    def __init__(
        self, system: System, scenario: Any, seed: int | None = 0, key: str | None = None
    ) -> None:
        """`scenario` must have passed its system's `check`. With no seed, all is random."""
        self.system = system
        self.wall = 0
        dice = random.SystemRandom() if seed is None else random.Random(seed)
        key = key or (secrets.token_hex(16) if seed is None else f"seed {seed}")
        self.engine = Engine(self.system, key, lambda n: dice.randint(1, n))
        self.engine.open(scenario, self.wall)

    @property
    def rows(self) -> list[Row[Event]]:
        return self.engine.log.rows

    @property
    def items(self) -> list[Item]:
        return self.engine.history.items

    def apply(self, command: Any, viewer: Viewer = GM) -> list[Item]:
        """Send plain data from a seat, and get the new history. Raises `Malformed`, `Refusal`."""
        head = self.engine.progress.head
        self.engine.apply(parse_command(self.system, command), Sender(viewer), self.wall)
        return self.engine.history.after(head)

    def wait(self, milliseconds: int) -> list[Item]:
        head = self.engine.progress.head
        self.wall += milliseconds
        self.engine.advance(self.wall)
        return self.engine.history.after(head)

    def hand_over(self, name: str) -> None:
        """What the rules do when a new player comes. There are no seats here to keep apart."""
        self.engine.hand_over(self.player(name).character, self.engine.progress.head + 1)

    def set_calendar(self, by: int) -> None:
        self.wall += by
        wrong_dates.follow(self.engine, by, self.wall)
        self.wait(0)

    def player(self, name: str) -> Viewer:
        return Viewer(Role.PLAYER, self.system.find(self.engine.state, name))

    def view(self, viewer: Viewer = GM) -> View:
        return self.engine.view(viewer, Reader(self.engine.readers(viewer)))

    def history(self, viewer: Viewer = GM, limit: int | None = None) -> list[Told]:
        """The latest entries that this viewer may read, oldest first."""
        return self.engine.history.find(Reader(self.engine.readers(viewer)), Query(limit=limit))
