"""The game's timers. Each is named for its kind and for the scene or character that it is about."""

from collections.abc import Iterator

from dustup.core.events import Event
from dustup.games.paranoia.rules.model import events
from dustup.games.paranoia.rules.model.state import DEADLINE, DEPARTURE, REMINDER, ParanoiaState
from dustup.games.paranoia.rules.rounds.absence import depart, is_away
from dustup.games.paranoia.rules.rounds.phases import time_up


def fire(state: ParanoiaState, timer: str, now: int) -> Iterator[Event]:
    about = timer.partition(":")[2]
    if timer.startswith(DEADLINE):
        yield from time_up(state, state.rounds[about], now)
    elif timer.startswith(REMINDER):
        # An undo can bring a reminder back when it is too late to act on.
        if now <= state.rounds[about].deadline:
            yield events.Reminded(about)
    elif timer.startswith(DEPARTURE):
        if is_away(state, about, now):  # a pause can outlast the whole absence
            yield from depart(state, about)
    elif not state.absences[about].by_calendar:  # dates stay, since the calendar may be wrong
        yield events.AbsenceSet(about, None)
