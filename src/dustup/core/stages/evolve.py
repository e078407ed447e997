"""How a change of stage changes the state."""

from dustup.core.base.state import BaseState
from dustup.core.dispatch import Handlers
from dustup.core.handouts.model import TIMER
from dustup.core.stages.model import Ended, Held, Started

EVOLVE: Handlers[None] = Handlers("event")


@EVOLVE
def _held(state: BaseState, event: Held) -> None:
    state.stage.set("waiting")


@EVOLVE
def _started(state: BaseState, event: Started) -> None:
    state.started_at.set(event.at)
    if state.stage.get() == "waiting":
        state.stage.set("playing")
    for handout in state.handouts.values():
        if handout.after is not None and not (event.carries_on and handout.id in state.came_due):
            state.came_due.discard(handout.id)
            state.timers[TIMER + handout.id] = event.at + handout.after


@EVOLVE
def _ended(state: BaseState, event: Ended) -> None:
    state.stage.set("revealed" if event.reveal else "ended")
