"""The game's timers. Each is named for its kind and for the scene or character that it is about."""

from collections.abc import Iterator, Sequence

from dustup.core.events import Event
from dustup.games.paranoia.rules.model import events
from dustup.games.paranoia.rules.model.state import DEADLINE, DEPARTURE, REMINDER, ParanoiaState
from dustup.games.paranoia.rules.rounds.absence import come_back, depart, is_away
from dustup.games.paranoia.rules.rounds.phases import time_up, wait_again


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
    else:
        if not state.absences[about].by_calendar:  # dates stay, since the calendar may be wrong
            yield events.AbsenceSet(about, None)
        yield from come_back(state, about)


def rang_early(
    state: ParanoiaState, timer: str, since: Sequence[Sequence[Event]], now: int
) -> Iterator[Event]:
    """P20: a round that went on without someone, who has not left yet, waits for them again."""
    who = timer.removeprefix(DEPARTURE)
    if not (timer.startswith(DEPARTURE) and (round_ := state.round_of(who))):
        return
    passed_over = any(isinstance(event, events.Excused | events.Declared) for event in since[0])
    for event in (event for row in since[1:] for event in row):
        if isinstance(event, events.RoundOpened) and event.scene == round_.scene:
            passed_over = who not in event.waiting
        elif isinstance(event, events.Declared) and event.character == who:
            passed_over &= event.standing
        elif isinstance(event, events.Admitted) and event.character == who:
            passed_over = False
    if passed_over:
        yield from wait_again(state, round_, who, now)
