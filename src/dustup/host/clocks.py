"""The machine's two clocks: its calendar, which can be wrong and be set, and a steady one."""

import sys
import time
from collections.abc import Callable


def wall_clock() -> int:
    return time.time_ns() // 1_000_000


def steady_clock() -> int:
    """Milliseconds that nobody can set, and that go on while a laptop sleeps.

    `time.monotonic` counts sleep on Windows, but not on Linux or macOS.
    """
    if sys.platform == "linux":
        return time.clock_gettime_ns(time.CLOCK_BOOTTIME) // 1_000_000
    if sys.platform == "darwin":
        return time.clock_gettime_ns(time.CLOCK_MONOTONIC_RAW) // 1_000_000
    return time.monotonic_ns() // 1_000_000


def lead(calendar: Callable[[], int], steady: Callable[[], int]) -> int:
    """How far the calendar is ahead of the steady clock. It changes when the calendar is set."""
    while True:
        before, date, after = steady(), calendar(), steady()
        if after - before < 100:  # or this thread was held up between the readings
            return date - after
