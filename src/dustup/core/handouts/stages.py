"""Waiting, starting and ending. The engine asks these of any state, with or without this part."""

from dustup.core.events import Event
from dustup.core.handouts.events import Practising, Started
from dustup.core.handouts.state import HandoutState, Stage
from dustup.core.state import State

WHY_NOT: dict[Stage, tuple[str, str]] = {
    "waiting": ("not_started", "The game has not started yet: wait for the GM to start it."),
    "ended": ("ended", "The game has ended, so there is no more play."),
    "revealed": ("ended", "The game has ended, so there is no more play."),
}


def stage_of(state: State) -> Stage:
    """Untraced. No play follows an end or a wait, so no play need rest on one."""
    return state.tables["stage"].rows["it"] if isinstance(state, HandoutState) else "playing"


def is_stopped(state: HandoutState) -> bool:
    """A game that is waiting can still have a practice."""
    stage = stage_of(state)
    return stage != "playing" and not (stage == "waiting" and state.practising.get())


def on_practice(state: State) -> list[Event]:
    return [Practising()] if isinstance(state, HandoutState) else []


def on_start(state: State, now: int) -> list[Event]:
    return [Started(now)] if isinstance(state, HandoutState) else []


def revealed_readers(state: State) -> frozenset[str]:
    """The keys to every player's history, once every secret has been opened."""
    if isinstance(state, HandoutState) and stage_of(state) == "revealed":
        return frozenset(state.names.rows.values())
    return frozenset()
