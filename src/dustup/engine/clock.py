"""Game time: whole milliseconds that never go back, and stop in a pause."""

from msgspec import Struct


class Clock(Struct):
    offset: int = 0  # the time of day, less game time
    now: int = 0  # the game time of the latest row
    wall: int = 0  # its time of day
    paused: bool = False

    def at(self, wall: int) -> int:
        return self.now if self.paused else max(self.now, wall - self.offset)
