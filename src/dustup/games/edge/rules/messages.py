"""Messages between the GMs and the players, and calls for a GM. None depends on a fight."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from dustup.core.codes import keyed_id, read_code
from dustup.core.events import Event
from dustup.core.refusal import Forbidden, Refusal
from dustup.core.roles import Role
from dustup.core.system import Call
from dustup.games.edge.rules.model import lookup
from dustup.games.edge.rules.model.commands import Answer, CallGm, Help, Message
from dustup.games.edge.rules.model.events import DealtWith, GmWrote, MessagesDismissed, WroteToGms
from dustup.games.edge.rules.model.fight import Fight, Summons
from dustup.games.edge.rules.model.state import EdgeState, Letter

MOST_WAITING = 20  # messages from one player, and as many calls
_NOTHING_WAITS = "No such call or message is waiting: there is nothing to do."


def message(state: EdgeState, command: Message, call: Call) -> Iterator[Event]:
    if not (text := command.text.strip()):
        raise Refusal("bad_value", "", "The message is empty: write something first.")
    if call.role is Role.GM:
        yield GmWrote(_recipients(state, command.to), text)
    elif command.to:
        raise Forbidden("A player's message goes to the GMs alone: leave out 'to'.")
    else:
        yield _to_gms(state, call, text, is_call=False)


def help_(state: EdgeState, command: Help, call: Call) -> Iterator[Event]:
    words = command.text.strip()
    yield replace(_to_gms(state, call, words or "help", is_call=True), own_words=bool(words))


def call_over(state: EdgeState, command: CallGm, call: Call, fight: str = "") -> Iterator[Event]:
    why: str = command.reason
    if command.number is not None:
        number = read_code(command.number)
        if _player(state, call.actor) not in (state.past_holders.get(number) or ()):
            raise Refusal("no_card", "E35", "No card with that number has left you: check it.")
        why = f"card no. {number} was not handed over"
    yield _to_gms(state, call, why, is_call=True, fight=fight)


def calls_from(state: EdgeState, fight: Fight) -> list[Summons]:
    """The calls that its fighters have made from it, and that are waiting, the oldest first."""
    calls = sorted((each for _, each in _from_fight(state, fight)), key=lambda each: int(each.id))
    return [*fight.calls, *(Summons(each.by, each.text, each.at) for each in calls)]


def _from_fight(state: EdgeState, fight: Fight) -> list[tuple[str, Letter]]:
    players = dict.fromkeys(state.player_of(fighter.id) for fighter in fight.fighters)
    return [(who, each) for who in players for each in state.waiting(who) if each.fight == fight.id]


def all_waiting(state: EdgeState) -> list[tuple[str, Letter]]:
    """Each with its player, the oldest first."""
    found = [(player, each) for player in state.letters for each in state.waiting(player)]
    return sorted(found, key=lambda pair: int(pair[1].id))


def desk_id(state: EdgeState, player: str, letter: Letter) -> str:
    """A call's own id is its row in the log, which only GMs may know."""
    return keyed_id(state.key, "call", player, letter.at, letter.text, letter.fight)


def answer(state: EdgeState, command: Answer, call: Call) -> Iterator[Event]:
    at_desk, text = call.role is not Role.GM, command.text.strip()
    with state.untraced_reads():
        found = [
            (player, each)
            for player, each in all_waiting(state)
            if command.message == desk_id(state, player, each)
            or (command.message == each.id and not at_desk)
        ]
    if not found:
        raise Refusal("no_call", "", _NOTHING_WAITS)
    player, letter = found[0]
    if at_desk and (text or letter.own_words or not letter.call):
        raise Forbidden("Only a GM reads a player's words, or replies: fetch one.")
    state.letters.get(player)  # so that undoing the letter takes its answer too
    if text:
        yield GmWrote((player,), text)
    yield DealtWith(player, (letter.id,), at_desk)


def dismiss(state: EdgeState, who: str, only: str | None) -> Iterator[Event]:
    player = who if state.waiting(who) else _player(state, who)
    if not (ids := tuple(each.id for each in state.waiting(player) if only in (None, each.id))):
        raise Refusal("no_call", "", _NOTHING_WAITS)
    yield DealtWith(player, ids)


def dismiss_from(state: EdgeState, fight: Fight) -> Iterator[Event]:
    with state.untraced_reads():  # the calls would outlast the fight, so their answer does
        calls = _from_fight(state, fight)
    for player, letter in calls:
        yield from dismiss(state, player, letter.id)


def handed_over(state: EdgeState, player: str, since: Sequence[Event]) -> Iterator[Event]:
    """A reply to an earlier player's message would go to the new one, so it waits no longer."""
    own = {event.id for event in since if isinstance(event, WroteToGms)}
    if ids := tuple(each.id for each in state.waiting(player) if each.id not in own):
        yield MessagesDismissed(player, ids, handed_over=True)


def _player(state: EdgeState, who: str) -> str:
    with state.untraced_reads():  # or voiding a fight would take back what its fighters wrote
        return state.player_of(who)


def _to_gms(
    state: EdgeState, call: Call, text: str, *, is_call: bool, fight: str = ""
) -> WroteToGms:
    player = _player(state, call.actor)
    with state.untraced_reads():  # or undoing an answer would take this back
        alike = [each for each in state.waiting(player) if each.call == is_call]
    if is_call and any((each.text, each.fight) == (text, fight) for each in alike):
        raise Refusal("called", "", "The GMs have that call already: one of them will come.")
    if len(alike) >= MOST_WAITING:
        words = f"The GMs have {MOST_WAITING} of your messages still to read: go and find one."
        raise Refusal("too_many", "", words)
    return WroteToGms(str(call.row), call.now, call.actor, player, text, is_call, fight)


def _recipients(state: EdgeState, typed: tuple[str, ...]) -> tuple[str, ...]:
    if not typed:
        raise Refusal("no_recipient", "", "Choose who gets this message, or announce it to all.")
    people = tuple(lookup.people(state, typed))
    if all(who in state.temporaries and _player(state, who) == who for who in people):
        words = "Nobody is playing that temporary character, so nobody would read this."
        raise Refusal("no_recipient", "E20", words)
    return people
