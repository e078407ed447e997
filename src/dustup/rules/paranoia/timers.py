"""The game's timers. Each is named for its kind and for the scene or character that it is about."""

from collections.abc import Iterator

from dustup.rules.core.events import Event
from dustup.rules.paranoia import events
from dustup.rules.paranoia.absence import depart
from dustup.rules.paranoia.rounds import time_up
from dustup.rules.paranoia.state import ParanoiaState

DEADLINE = "deadline:"
REMINDER = "reminder:"
DEPARTURE = "departure:"
RETURN = "return:"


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
