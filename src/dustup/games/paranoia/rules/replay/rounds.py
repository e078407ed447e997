"""What the events of a round do to the state."""

from dustup.core.events import Event
from dustup.games.paranoia.rules.model import events as ev
from dustup.games.paranoia.rules.model.state import (
    DEADLINE,
    REMINDER,
    ParanoiaState,
    Purse,
    Round,
)
from dustup.games.paranoia.rules.replay.bodies import apply_result, mark, pay
from dustup.games.paranoia.rules.replay.rows import all_but, change_round, put, without


def evolve_round(state: ParanoiaState, event: Event) -> None:
    match event:
        case ev.RoundOpened(scene):
            state.rounds[scene] = Round(scene, event.number, event.token, 0, event.waiting)
            _set_deadline(state, scene, event.deadline, event.reminder)
            mark(state, event, state.scenes[scene].members)
        case ev.DeadlineSet():
            _set_deadline(state, event.scene, event.deadline, event.reminder)
        case ev.Reminded():
            change_round(state, state.rounds[event.scene], reminded=True)
        case ev.Declared(character):
            round_ = state.rounds[state.places[character]]
            if event.stub:
                state.posts[event.declaration.post] = event.stub
            declarations = all_but(round_.declarations, character) | {character: event.declaration}
            change_round(
                state,
                round_,
                declarations=declarations,
                waiting=without(round_.waiting, character),
                heard=round_.heard + 1,
                audiences=round_.audiences | {character: state.scenes[round_.scene].members},
                inherited=without(round_.inherited, character),
                stood_in=without(round_.stood_in, character) + (character,) * event.standing,
            )
        case ev.RollSet(character):
            round_ = state.rounds[state.places[character]]
            heard = round_.heard + event.newly_open
            change_round(
                state,
                round_,
                declarations=round_.declarations | {character: event.declaration},
                heard=heard,
                last_set=heard if event.newly_open else round_.last_set,
            )
        case ev.Excused(character):
            round_ = state.rounds[state.places[character]]
            change_round(state, round_, waiting=without(round_.waiting, character))
        case ev.Admitted(character):
            round_ = state.rounds[state.places[character]]
            waiting, forfeited = (*round_.waiting, character), without(round_.forfeited, character)
            change_round(state, round_, phase="open", waiting=waiting, forfeited=forfeited)
        case ev.Allowed(character):
            round_ = state.rounds[state.places[character]]
            change_round(state, round_, allowed=(*without(round_.allowed, character), character))
        case ev.RoundClosed(scene):
            round_ = state.rounds[scene]
            forfeited = round_.forfeited + event.forfeited
            change_round(state, round_, phase="closed", waiting=(), forfeited=forfeited)
            state.timers.discard(DEADLINE + scene)
            state.timers.discard(REMINDER + scene)
        case ev.Spent(character, target, points):
            spends = all_but(state.purse(character).spends, target)
            spends |= {target: points} if points else {}
            state.purses[character] = Purse(spends, state.rounds[state.places[character]].heard)
        case ev.Finished(character):
            heard = state.rounds[state.places[character]].heard
            state.purses[character] = Purse(state.purse(character).spends, heard, done=True)
        case ev.Drafted(scene):
            if scene not in state.drafts:
                change_round(state, state.rounds[scene], phase="rolled")
            state.drafts[scene] = event.draft
        case ev.Published():
            _publish(state, event)
        case _:
            raise KeyError(type(event))


def _set_deadline(state: ParanoiaState, scene: str, deadline: int, reminder: int | None) -> None:
    change_round(state, state.rounds[scene], deadline=deadline)
    state.timers[DEADLINE + scene] = deadline + 1  # P21: at exactly a day it is still open
    put(state.timers, REMINDER + scene, reminder)


def _publish(state: ParanoiaState, event: ev.Published) -> None:
    members = state.scenes[event.scene].members
    for result in event.results:
        apply_result(state, event.scene, result)
    for payment in event.payments:
        pay(state, payment.spender, 0 if payment.void else abs(payment.points))
    mark(state, event, members)
    for character in members:
        state.purses.discard(character)
        if (state.clones_due.get(character) or 0) > 1:
            state.clones_due[character] -= 1
    state.rounds_played[event.scene] += 1
    state.rounds.discard(event.scene)
    state.drafts.discard(event.scene)
