"""The game's timers. Each is named for its kind and for the scene or character that it is about."""

from collections.abc import Iterator

from dustup.core.events import Event
from dustup.games.paranoia.rules.model import events
from dustup.games.paranoia.rules.model.state import DEADLINE, DEPARTURE, REMINDER, ParanoiaState
from dustup.games.paranoia.rules.rounds.absence import depart
from dustup.games.paranoia.rules.rounds.phases import time_up


def fire(state: ParanoiaState, timer: str, now: int) -> Iterator[Event]:
    about = timer.partition(":")[2]
    if timer.startswith(DEADLINE):
        yield from time_up(state, state.rounds[about])
    elif timer.startswith(REMINDER):
        # An undo can bring a reminder back when it is too late to act on.
        if now <= state.rounds[about].deadline:
            yield events.Reminded(about)
    elif timer.startswith(DEPARTURE):
        yield from depart(state, about)
    else:
        yield events.AbsenceSet(about, None)
