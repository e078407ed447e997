"""Copies of a game as it was a while ago, so that an undo need not fold the log from its start."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dustup.engine.clock import Clock

# Rows. There is a checkpoint at the last two multiples of each, so at most six in all.
SPACINGS = (64, 256, 2_048)


class Progress(Struct):
    """What the log has come to, besides the rules' own state."""

    clock: Clock
    head: int = 0
    undoable: int = 0
    practice_from: int = 0  # the row that began the practice, while it lasts
    reseated: dict[str, int] = {}  # by character, the first row of their latest new player

    def copy(self) -> "Progress":
        clock = replace(self.clock, stops=list(self.clock.stops))
        return replace(self, clock=clock, reseated=dict(self.reseated))


class Checkpoint(Struct, frozen=True):
    """The fold of the standing rows up to `head`, until an undo takes one of those back.

    It shares its values, which are frozen, with the state. Nothing in it is ever changed.
    """

    progress: Progress
    tables: dict[str, dict[str, Any]]

    @property
    def head(self) -> int:
        return self.progress.head


def places(head: int) -> list[int]:
    """The rows after which a log of this length has checkpoints, the latest first."""
    rows = {(head // spacing - back) * spacing for spacing in SPACINGS for back in (0, 1)}
    return sorted((row for row in rows if row > 0), reverse=True)


def up_to(checkpoints: Sequence[Checkpoint], row: int) -> list[Checkpoint]:
    return [each for each in checkpoints if each.head <= row]


def thinned(checkpoints: Sequence[Checkpoint], head: int) -> list[Checkpoint]:
    """The last before each place, or else the oldest that there is."""
    nearest = (up_to(checkpoints, row) or checkpoints[:1] for row in places(head))
    kept = {each[-1].head: each[-1] for each in nearest}
    return [kept[row] for row in sorted(kept)]
