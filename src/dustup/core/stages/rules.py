"""Waiting, starting and ending. A game that does not extend `BaseState` is always playing."""

from collections.abc import Iterator

from dustup.core.actions import Action, optional
from dustup.core.base.state import BaseState
from dustup.core.events import Event
from dustup.core.handouts.model import TIMER
from dustup.core.refusal import Refusal
from dustup.core.stages.model import End, Ended, Held, Stage, Started
from dustup.core.state import State

LONG_STOP = 3_600_000  # milliseconds of downtime, beyond which timed handouts wait

_HOLD = Action("hold", "Make the game wait for its start", open=True)
_REVEAL = optional("reveal", "flag", "Open every sheet, handout and secret to all players")
_END = Action("end", "End the game", fields=(_REVEAL,))
_END_AND_REVEAL = Action("end", "Open every secret to all players", {"reveal": True})


def stage_of(state: State) -> Stage:
    """The read is not traced, so that undoing an end or a hold leaves later commands alone."""
    return state.tables["stage"].rows["it"] if isinstance(state, BaseState) else "playing"


def is_stopped(state: BaseState) -> bool:
    """A game that is waiting can still have a practice."""
    stage = stage_of(state)
    return stage != "playing" and not (stage == "waiting" and state.practice_from.get())


def stopped(state: BaseState) -> Refusal:
    """Why there can be no play now."""
    if stage_of(state) == "waiting":
        message = "The game has not started yet: wait for the GM to start it."
        return Refusal("not_started", "", message)
    return Refusal("ended", "", "The game has ended, so there is no more play.")


def hold(state: BaseState, *, under_way: bool) -> Held:
    if under_way:
        message = "Play is under way, so it is too late to wait: pause the game instead."
        raise Refusal("not_now", "", message)
    if state.stage.get() != "playing" or state.practice_from.get():
        message = "Only a game that is being played, and not in practice, can be held."
        raise Refusal("not_now", "", message)
    return Held()


def end(state: BaseState, command: End) -> Ended:
    """A game that has ended can be ended again, but only to open its secrets."""
    stage = state.stage.get()
    if stage == "revealed" or (stage == "ended" and not command.reveal):
        raise Refusal("ended", "", "The game has already ended.")
    return Ended(command.reveal)


def stage_actions(state: BaseState) -> Iterator[Action]:
    stage = state.stage.get()
    if stage == "playing" and not state.practice_from.get():
        yield _HOLD
    if stage != "revealed":
        yield _END_AND_REVEAL if stage == "ended" else _END


def on_start(state: State, now: int, practised: int) -> list[Event]:
    """In a game that was under way, the time spent in practice does not count for handouts."""
    if not isinstance(state, BaseState):
        return []
    if stage_of(state) == "waiting":
        return [Started(now)]
    return [Started(state.started_at.get() + practised, carries_on=True)]


def has_handouts_to_come(state: State) -> bool:
    """Not in a practice, whose end gives them back their time anyway."""
    if stage_of(state) != "playing" or state.practice_from.get():
        return False
    return any(timer.startswith(TIMER) for timer in state.timers.rows)


def put_off_handouts(state: State, by: int) -> Started:
    assert isinstance(state, BaseState)
    return Started(state.started_at.get() + by, carries_on=True)


def revealed_readers(state: State) -> frozenset[str]:
    """The keys to every player's history, once every secret has been opened."""
    if isinstance(state, BaseState) and stage_of(state) == "revealed":
        return frozenset(state.names.rows.values())
    return frozenset()
