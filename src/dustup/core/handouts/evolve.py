"""How the events of handouts change the state."""

from dustup.core.base.state import BaseState
from dustup.core.dispatch import Handlers
from dustup.core.handouts.model import (
    TIMER,
    CameDue,
    Handout,
    HandoutSet,
    Released,
    Scanned,
    Unsealed,
)
from dustup.core.names import fold

EVOLVE: Handlers[None] = Handlers("event")


@EVOLVE
def _handout_set(state: BaseState, event: HandoutSet) -> None:
    put_handout(state, event.handout)
    if event.late:
        state.timers.discard(TIMER + event.handout.id)


def put_handout(state: BaseState, handout: Handout) -> None:
    old = state.handouts.get(handout.id)
    state.handouts[handout.id] = handout
    if old is None:
        state.handout_titles[fold(handout.record.name)] = handout.id
        state.handout_codes[handout.code] = handout.id
    if handout.after == (old.after if old else None):
        return
    if handout.after is None:
        state.timers.discard(TIMER + handout.id)
        state.came_due.discard(handout.id)
    elif handout.id not in state.came_due:
        state.timers[TIMER + handout.id] = state.started_at.get() + handout.after


@EVOLVE
def _released(state: BaseState, event: Released) -> None:
    for reader in event.to:
        state.receipts.add(reader, event.handout, event.at)
    if not event.to and event.handout not in state.released:
        state.released[event.handout] = event.at


@EVOLVE
def _came_due(state: BaseState, event: CameDue) -> None:
    state.came_due[event.handout] = event.at


@EVOLVE
def _scanned(state: BaseState, event: Scanned) -> None:
    state.receipts.add(event.by, event.handout, event.at)


@EVOLVE
def _unsealed(state: BaseState, event: Unsealed) -> None:
    state.unsealed.add(event.by, event.handout, event.at)
