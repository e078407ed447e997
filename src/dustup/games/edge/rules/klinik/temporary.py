"""Being out, and temporary characters (E19, E20)."""

from collections.abc import Iterator

from dustup.core.events import Event
from dustup.core.refusal import Refusal
from dustup.core.system import Call
from dustup.games.edge.rules.model import lookup
from dustup.games.edge.rules.model.commands import Lend
from dustup.games.edge.rules.model.events import Lent, Returned, StatusSet
from dustup.games.edge.rules.model.state import EdgeState

HAND_IN = "This card is with a temporary character that nobody plays: hand it in at the Klinik."


def milliseconds(minutes: float) -> int:
    return round(minutes * 60_000)


def fall(state: EdgeState, who: str, killed: bool, at: int, now: int) -> Iterator[Event]:
    """What finalizing at the time `at` does to someone who was popped."""
    borrower = state.characters[who].borrower
    if killed:
        yield StatusSet(who, at, "dead")
    if borrower:
        yield Returned(who)
        if _is_due(state, borrower, now):
            yield StatusSet(borrower, now, "active")
    elif not killed:
        back_at = at + milliseconds(state.house_rules.get().minutes_out)
        yield StatusSet(who, at, "out", back_at, late=now - at)


def come_back(state: EdgeState, who: str, now: int) -> Iterator[Event]:
    """E19, E20: their time is up. They stay out while their temporary character is in a fight."""
    if temporary := state.loans.get(who):
        if state.characters[temporary].fight:
            return
        yield Returned(temporary)
    yield StatusSet(who, now, "active")


def overdue(state: EdgeState, who: str, now: int) -> Iterator[Event]:
    """E20: someone is leaving a fight. Their player's own character may be waiting for that."""
    borrower = state.characters[who].borrower
    if borrower and _is_due(state, borrower, now):
        yield Returned(who)
        yield StatusSet(borrower, now, "active")


def _is_due(state: EdgeState, who: str, now: int) -> bool:
    back_at = state.characters[who].back_at
    return back_at is not None and back_at <= now


def can_borrow(state: EdgeState, who: str) -> bool:
    """E20: the player of someone who is out or dead, with no temporary character yet."""
    return who in state.absent and who not in state.loans


def lend(state: EdgeState, command: Lend, call: Call) -> Iterator[Event]:
    temporary, to = lookup.find(state, command.character), lookup.find(state, command.to)
    if borrower := state.characters[temporary].borrower:
        message = f"{state.name(borrower)}'s player has {state.name(temporary)}: pick another."
        raise Refusal("not_in_reserve", "E20", message)
    if temporary not in state.temporaries or state.characters[temporary].status != "reserve":
        message = f"{state.name(temporary)} is not a temporary character in reserve: pick another."
        raise Refusal("not_in_reserve", "E20", message)
    if not can_borrow(state, to):
        klinik = state.house_rules.get().klinik
        rule = f"lend one at a time, to someone who is out or dead and has been through {klinik}"
        raise Refusal("cannot_borrow", "E20", f"{state.name(to)}'s player cannot borrow: {rule}.")
    yield Lent(temporary, to)
