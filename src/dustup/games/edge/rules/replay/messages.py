"""How messages, calls for a GM and requests for cards change the state."""

from dustup.core.dispatch import Handlers
from dustup.games.edge.rules.model import events as e
from dustup.games.edge.rules.model.state import Claim, EdgeState, Letter

EVOLVE: Handlers[None] = Handlers("event")


@EVOLVE
def _wrote_to_gms(state: EdgeState, event: e.WroteToGms) -> None:
    with state.untraced_reads():  # or undoing any edit of their sheet would take the letter
        name = state.name(event.by)
    letter = Letter(event.id, name, event.text, event.at, event.call, event.fight, event.own_words)
    state.letters[event.player] = (*(state.letters.get(event.player) or ()), letter)


@EVOLVE
def _dealt_with(state: EdgeState, event: e.DealtWith) -> None:
    for id_ in event.ids:
        state.dealt_with[id_] = event.player


@EVOLVE
def _messages_dismissed(state: EdgeState, event: e.MessagesDismissed) -> None:
    waiting = state.letters.get(event.player) or ()  # a hand-over outlasts an undo of the writing
    if rest := tuple(each for each in waiting if each.id not in event.ids):
        state.letters[event.player] = rest
    else:
        state.letters.discard(event.player)


@EVOLVE
def _take_asked(state: EdgeState, event: e.TakeAsked) -> None:
    state.claims[event.number] = Claim(event.by, event.player, event.at)


@EVOLVE
def _take_refused(state: EdgeState, event: e.TakeRefused) -> None:
    state.claims.discard(event.number)
