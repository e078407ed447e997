"""Getting a stuck fight moving: calling a GM, and voiding it."""

from collections.abc import Iterator

from dustup.core.events import Event, TakeBack
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.edge.rules import messages
from dustup.games.edge.rules.fight.attack import invitations
from dustup.games.edge.rules.model import lookup
from dustup.games.edge.rules.model.commands import CallGm, DismissCall, Void
from dustup.games.edge.rules.model.events import CallsDismissed
from dustup.games.edge.rules.model.fight import Fight
from dustup.games.edge.rules.model.state import EdgeState


def call_gm(state: EdgeState, command: CallGm, call: Call) -> Iterator[Event]:
    fight = None
    with state.untraced_reads():  # so that the call outlasts whatever becomes of the fight
        if command.number is None:
            fight = _asked_into(state, call.actor, command.turn)
            if not fight and (command.turn or state.characters[call.actor].fight):
                fight = _same_fight(state, call.actor, command.turn)
    return messages.call_over(state, command, call, fight.id if fight else "")


def dismiss_call(state: EdgeState, command: DismissCall, call: Call) -> Iterator[Event]:
    who = lookup.find(state, command.character)
    with state.untraced_reads():
        key = state.characters[who].fight
        about_fight = command.turn or (key and messages.calls_from(state, state.fights[key]))
    if command.message is not None or not about_fight:
        yield from messages.dismiss(state, who, command.message)
        return
    with state.untraced_reads():
        fight = _same_fight(state, who, command.turn)
        if not messages.calls_from(state, fight):
            raise Refusal("no_call", "", "Nobody in that fight is calling: there is nothing to do.")
    yield from messages.dismiss_from(state, fight)
    if fight.calls:
        yield CallsDismissed(fight.id)


def void(state: EdgeState, command: Void, call: Call) -> Iterator[Event]:
    fight = _same_fight(state, lookup.find(state, command.character), command.turn)
    yield TakeBack(fight.row, command.reason)


def _asked_into(state: EdgeState, who: str, turn: str | None) -> Fight | None:
    """The invitation that a call is about. With no turn, one's own fight comes first."""
    asked = invitations(state, who)
    if turn is not None:
        return next((fight for fight in asked if fight.turn == turn), None)
    return asked[0] if asked and not state.characters[who].fight else None


def _same_fight(state: EdgeState, who: str, turn: str | None) -> Fight:
    """These are about the whole fight, so a move made meanwhile does not make them late."""
    still_on = turn is not None and turn.partition("-")[0] == state.characters[who].fight
    return lookup.fight_of(state, who, None if still_on else turn, "")
