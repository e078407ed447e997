"""The stages, with the commands and events that move a game between them."""

from typing import Literal

from dustup.core.commands import Command
from dustup.core.events import Event

Stage = Literal["waiting", "playing", "ended", "revealed"]


class Hold(Command, frozen=True, tag="hold"):
    """Make the game wait until `start`. Players can read, but not play."""


class End(Command, frozen=True, tag="end"):
    """Stop play. With `reveal`, every player can read every sheet, handout and secret."""

    reveal: bool = False


class Held(Event, frozen=True, tag="game_held"):
    pass


class Practising(Event, frozen=True, tag="game_practising"):
    """No longer written: the engine's own event in the same row says as much."""

    def upcast(self) -> tuple[Event, ...]:
        return ()


class Started(Event, frozen=True, tag="game_started"):
    at: int  # timed handouts count from here
    carries_on: bool = False  # it was under way before a practice or a stop, so what had come stays


class Ended(Event, frozen=True, tag="game_ended"):
    if_undone = "The game has not ended."
    reveal: bool = False
