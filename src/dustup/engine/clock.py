"""Game time: whole milliseconds that never go back, and stop in a pause."""

from msgspec import Struct


class Clock(Struct):
    offset: int = 0  # the time of day, less game time
    now: int = 0  # the game time of the latest row
    wall: int = 0  # its time of day
    paused: bool = False
    stops: list[tuple[int, int]] = []  # the game time at which it stood still, and for how long

    def at(self, wall: int) -> int:
        return self.now if self.paused else max(self.now, wall - self.offset)

    def resume(self, at: int, wall: int) -> None:
        self.stops.append((at, max(0, wall - at - self.offset)))
        self.paused, self.offset = False, wall - at

    def before(self, wall: int, elapsed: int) -> int:
        """The game time as it was `elapsed` real milliseconds before this time of day."""
        time = self.at(wall)
        present = [(time, max(0, wall - time - self.offset))] if self.paused else []
        for stop, length in reversed(self.stops + present):
            if elapsed <= time - stop:
                break
            time, elapsed = stop, max(0, elapsed - (time - stop) - length)
        return time - elapsed
