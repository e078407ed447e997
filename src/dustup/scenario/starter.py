"""A game that can be played at once, with nothing to write."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple


class Ready(NamedTuple):
    scenario: Any
    opening: Sequence[dict[str, Any]] = ()  # its first commands


@dataclass(frozen=True, kw_only=True)
class Starter:
    file: Path
    make: Callable[[Any, int, Callable[[int], int]], Ready]  # from that file, the players and dice
    label: str  # of its button
    about: str
    usual: int
    players: range
