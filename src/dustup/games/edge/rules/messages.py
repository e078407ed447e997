"""Messages between the GMs and the players, and calls for a GM outside a fight."""

from collections.abc import Iterator, Sequence

from dustup.core.codes import read_code
from dustup.core.events import Event
from dustup.core.refusal import Forbidden, Refusal
from dustup.core.roles import Role
from dustup.core.system import Call
from dustup.games.edge.rules.model import lookup
from dustup.games.edge.rules.model.commands import CallGm, Message
from dustup.games.edge.rules.model.events import GmWrote, MessagesDismissed, WroteToGms
from dustup.games.edge.rules.model.state import EdgeState

MOST_WAITING = 20  # from one player


def message(state: EdgeState, command: Message, call: Call) -> Iterator[Event]:
    if not (text := command.text.strip()):
        raise Refusal("bad_value", "", "The message is empty: write something first.")
    if call.role is Role.GM:
        yield GmWrote(_recipients(state, command.to), text)
    elif command.to:
        raise Forbidden("A player's message goes to the GMs alone: leave out 'to'.")
    else:
        yield _to_gms(state, call, text, is_call=False)


def call_over(state: EdgeState, command: CallGm, call: Call) -> Iterator[Event]:
    why: str = command.reason
    if command.number is not None:
        number = read_code(command.number)
        if _player(state, call.actor) not in (state.past_holders.get(number) or ()):
            raise Refusal("no_card", "E35", "No card with that number has left you: check it.")
        why = f"card no. {number} was not handed over"
    if any(each.text == why for each in state.letters.get(_player(state, call.actor)) or ()):
        raise Refusal("called", "", "The GMs have that call already: one of them will come.")
    yield _to_gms(state, call, why, is_call=True)


def dismiss(state: EdgeState, who: str, only: str | None) -> Iterator[Event]:
    player = who if who in state.letters else _player(state, who)
    ids = tuple(each.id for each in state.letters.get(player) or () if only in (None, each.id))
    if not ids:
        raise Refusal("no_call", "", "No such call or message is waiting: there is nothing to do.")
    yield MessagesDismissed(player, ids)


def handed_over(state: EdgeState, player: str, since: Sequence[Event]) -> Iterator[Event]:
    """A reply to an earlier player's message would go to the new one, so it waits no longer."""
    own = {event.id for event in since if isinstance(event, WroteToGms)}
    if ids := tuple(each.id for each in state.letters.get(player) or () if each.id not in own):
        yield MessagesDismissed(player, ids, handed_over=True)


def _player(state: EdgeState, who: str) -> str:
    with state.untraced_reads():  # or voiding a fight would take back what its fighters wrote
        return state.player_of(who)


def _to_gms(state: EdgeState, call: Call, text: str, *, is_call: bool) -> WroteToGms:
    player = _player(state, call.actor)
    if len(state.letters.get(player) or ()) >= MOST_WAITING:
        words = f"The GMs have {MOST_WAITING} of your messages still to read: go and find one."
        raise Refusal("too_many", "", words)
    return WroteToGms(str(call.row), call.now, call.actor, player, text, is_call)


def _recipients(state: EdgeState, typed: tuple[str, ...]) -> tuple[str, ...]:
    if not typed:
        raise Refusal("no_recipient", "", "Choose who gets this message, or announce it to all.")
    people = tuple(lookup.people(state, typed))
    if all(who in state.temporaries and _player(state, who) == who for who in people):
        words = "Nobody is playing that temporary character, so nobody would read this."
        raise Refusal("no_recipient", "E20", words)
    return people
