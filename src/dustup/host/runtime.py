"""What a host's games share: the rules, the store, the time of day and the dice."""

import secrets
import time
from collections.abc import Callable

from dustup.core.system import Dice, Systems
from dustup.host.reserve import Reserve
from dustup.host.warnings import Warnings
from dustup.store import Store

GRACE = 5_000  # milliseconds without a heartbeat that count as downtime, as of a closed laptop
GRACE_AT_START = 1_500


def wall_clock() -> int:
    return time.time_ns() // 1_000_000


def system_dice(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class Runtime:
    def __init__(
        self,
        systems: Systems,
        store: Store,
        clock: Callable[[], int] = wall_clock,
        dice: Dice = system_dice,
    ) -> None:
        self.systems = systems
        self.store = store
        self.clock = clock
        self.dice = dice
        self.warnings = Warnings()
        self.reserve = Reserve(store)
        self.grace = GRACE  # a test that moves the clock by days raises this
        self.downtime: list[tuple[int, int]] = []
        self._last_beat: int | None = None

    def heartbeat(self) -> int:
        now = self.clock()
        grace = GRACE_AT_START if self._last_beat is None else self.grace
        self.downtime = self.store.heartbeat(now, grace)
        self._last_beat = now
        return now

    def warn_of_full_disk(self, full: bool = True) -> None:
        text = "The database's disk is full, so play cannot be saved. Free some space."
        self.warnings.report("disk", text if full else "")

    def now(self) -> int:
        """The time of day, with all downtime before it known."""
        now = self.clock()
        overdue = self._last_beat is None or now - self._last_beat > self.grace
        return self.heartbeat() if overdue else now
