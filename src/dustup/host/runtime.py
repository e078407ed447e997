"""What a host's games share: the rules, the store, the time of day and the dice."""

import threading
from collections.abc import Callable

from dustup.core.system import Dice, Systems
from dustup.host.calendar_jumps import move_games, overstated
from dustup.host.clocks import lead, steady_clock, wall_clock
from dustup.host.dice import system_dice
from dustup.host.reserve import Reserve
from dustup.host.warnings import Warnings
from dustup.store import Store, uptime
from dustup.store.uptime import Jumps

GRACE = 5_000  # milliseconds without a heartbeat that count as downtime, as of a closed laptop
GRACE_AT_START = 1_500
JUMP = 2_000  # a smaller change of the calendar is only drift


class Runtime:
    """Its time of day runs by the steady clock, and takes up a jump of the calendar only in the
    commit that moves every game along with it."""

    def __init__(
        self,
        systems: Systems,
        store: Store,
        clock: Callable[[], int] = wall_clock,
        dice: Dice = system_dice,
        steady: Callable[[], int] | None = None,
    ) -> None:
        """Without `steady`, a `clock` of one's own is taken never to be set."""
        self.systems = systems
        self.store = store
        self.dice = dice
        self.warnings = Warnings()
        self.reserve = Reserve(store)
        self.grace = GRACE  # a test that moves the clock by days raises this
        self.downtime: list[tuple[int, int]] = []
        self._calendar = clock
        self._steady = steady or (steady_clock if clock is wall_clock else clock)
        # How far the time of day, and the calendar when last read, are ahead of the steady clock.
        self._lead = self._calendar_lead = lead(self._calendar, self._steady)
        self._jumps: Jumps | None = None
        self._ran_from = 0  # by the steady clock
        self._lowest = 0  # the least that the jumps have come to since then
        self._last_beat: int | None = None  # by the steady clock
        self._lock = threading.RLock()  # never held while waiting for the database

    def clock(self) -> int:
        return self._steady() + self._lead

    def catch_up(self) -> None:
        """Make sure that all downtime until now is known."""
        if self._last_beat is None or self._steady() - self._last_beat > self.grace:
            self.heartbeat()

    def heartbeat(self) -> None:
        """Record that a server is running, and follow the calendar if it has been set."""
        with self.store.database.write() as connection:
            uptime.lock(connection)
            jumps, first = self.follow(uptime.jumps(connection)), self._last_beat is None
            last = uptime.last(connection, self.clock() + JUMP) if first else None
            beat, calendar = self._steady(), lead(self._calendar, self._steady)
            with self._lock:
                if last is not None and last > self.clock() + JUMP:
                    # It was set back while no server ran. Go on from then, and follow it now.
                    self._lead = self._calendar_lead = last - beat
            with self._lock:
                change = calendar - self._calendar_lead
                if abs(change) < JUMP:
                    self._lead, self._calendar_lead = self._lead + change, calendar
                grace = GRACE_AT_START if first else self.grace
                now, by = beat + self._lead, calendar - self._lead
            if first:
                self._ran_from, self._lowest = beat, jumps.total
            downtime = uptime.beat(connection, now, grace)
            with self._lock:
                self.downtime = downtime
            if min(abs(change), abs(by)) >= JUMP:  # another process may have followed it already
                jumps = Jumps(jumps.times + 1, jumps.total + by)
                uptime.move(connection, by, jumps)
                # Sleep since the start was measured by the steady clock, so it cannot be wrong.
                started = self._ran_from + self._lead + JUMP
                doubtful = [(s + by, until + by) for s, until in downtime if until <= started]
                too_long = overstated(doubtful, self._lowest - jumps.total)
                move_games(self.systems, connection, by, now + by, too_long)
        self.follow(jumps)
        self._lowest = min(self._lowest, jumps.total)
        self._last_beat, self._calendar_lead = beat, calendar

    def follow(self, jumps: Jumps) -> Jumps:
        """Take up the jumps that the database has followed. Gives the latest that are known."""
        with self._lock:
            known = self._jumps = self._jumps or jumps
            if jumps.times <= known.times:
                return known
            by = jumps.total - known.total
            self._jumps, self._lead = jumps, self._lead + by
            self.downtime = [(since + by, until + by) for since, until in self.downtime]
        self.warnings.report("clock", _jumped(by))
        return jumps

    def warn_of_full_disk(self, full: bool = True) -> None:
        text = "The database's disk is full, so play cannot be saved. Free some space."
        self.warnings.report("disk", text if full else "")


def _jumped(by: int) -> str:
    seconds = abs(by) / 1000
    units = ("days", 86_400), ("hours", 3_600), ("minutes", 60), ("seconds", 1)
    unit, size = next((each for each in units if seconds >= 1.5 * each[1]), units[-1])
    return (
        f"This computer's clock jumped {'forward' if by > 0 else 'back'} by "
        f"{round(seconds / size)} {unit}. No countdown has lost time. If its date or time is wrong "
        "now, correct it, and nothing more is needed."
    )
