"""A whole game in memory, with a clock that moves only when told: for scripts and the library."""

import random
from itertools import islice
from typing import Any

from dustup.core.events import Event
from dustup.core.history import Told
from dustup.core.roles import GM, Role, Viewer
from dustup.core.system import System
from dustup.core.views import View
from dustup.engine import wrong_dates
from dustup.engine.game import RECENT, Engine, newest_first
from dustup.engine.log import Item, Row
from dustup.engine.parse import parse_command
from dustup.engine.recorder import Sender


class LocalGame:
    def __init__(
        self, system: System, scenario: Any, seed: int = 0, key: str | None = None
    ) -> None:
        """`scenario` must have passed its system's `check`."""
        self.system = system
        self.rows: list[Row[Event]] = []
        self.items: list[Item] = []
        self.wall = 0
        self._void: set[int] = set()
        dice = random.Random(seed)
        self.engine = Engine(
            self.system, key or f"seed {seed}", lambda n: dice.randint(1, n), lambda: self.rows
        )
        self.engine.open(scenario, self.wall)
        self._keep()

    def apply(self, command: Any, viewer: Viewer = GM) -> list[Item]:
        """Send plain data from a seat, and get the new history. Raises `Malformed`, `Refusal`."""
        try:
            self.engine.apply(parse_command(self.system, command), Sender(viewer), self.wall)
        finally:
            items = self._keep()
        return items

    def wait(self, milliseconds: int) -> list[Item]:
        self.wall += milliseconds
        self.engine.advance(self.wall)
        return self._keep()

    def hand_over(self, name: str) -> None:
        """What the rules do when a new player comes. There are no seats here to keep apart."""
        self.engine.hand_over(self.player(name).character, self.engine.progress.head + 1)
        self._keep()

    def set_calendar(self, by: int) -> None:
        self.wall += by
        wrong_dates.follow(self.engine, by, self.wall)
        self.wait(0)

    def player(self, name: str) -> Viewer:
        return Viewer(Role.PLAYER, self.system.find(self.engine.state, name))

    def view(self, viewer: Viewer = GM) -> View:
        view = self.engine.view(viewer)
        view.history = self.history(viewer, RECENT)
        return view

    def history(self, viewer: Viewer = GM, limit: int | None = None) -> list[Told]:
        """The latest entries that this viewer may read, oldest first."""
        readers = self.engine.readers(viewer)
        found = list(islice(newest_first(self.items, readers, self._void), limit))[::-1]
        return [item.told(gm=readers is None, undone=item.seq in self._void) for item in found]

    def _keep(self) -> list[Item]:
        before = len(self.items)
        for step in self.engine.take():
            self.rows.append(step.row)
            self.items += step.items
            self._void.update(step.row.voids)
        return self.items[before:]
