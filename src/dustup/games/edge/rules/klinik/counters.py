"""Counters that are looted like equipment."""

from collections.abc import Iterator, Mapping

from dustup.core.fields.history import to_owner, transfer_entry
from dustup.core.fields.model import FieldRecord, Paid
from dustup.core.fields.rules import count_of
from dustup.core.history import Entry, as_news
from dustup.games.edge.rules.model.state import EdgeState


def loot_fields(state: EdgeState) -> list[FieldRecord]:
    # The others are untraced, so that undoing a change to one of them takes no fight with it.
    return [state.fields[key] for key, field in state.fields.rows.items() if field.loot]


def looted(state: EdgeState, looters: Mapping[str, str]) -> Iterator[Paid]:
    """`looters` has who loots each loser. With no looter, a counter stays where it is."""
    for field in loot_fields(state):
        totals = dict[str, int]()
        for loser, looter in looters.items():
            if looter and (amount := count_of(state, loser, field)):
                totals[looter] = totals.get(looter, count_of(state, looter, field)) + amount
                yield Paid(loser, looter, field.name, amount, 0, totals[looter], looted=True)


def looting_history(state: EdgeState, event: Paid) -> Iterator[Entry]:
    loser, looter = state.name(event.payer), state.name(event.payee)
    what = f"{looter} looted {event.amount:,} {event.field} from {loser}"
    yield transfer_entry(state, event, what)
    amount = f"{event.amount:,} {event.field}"
    for who, total, yours in (
        (event.payer, event.left, f"{looter} looted {amount} from you"),
        (event.payee, event.total, f"You looted {amount} from {loser}"),
    ):
        yield from map(as_news, to_owner(state, who, event.field, what, total, yours))
