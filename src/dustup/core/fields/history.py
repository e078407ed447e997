"""What the events of fields and counters tell, and to whom."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from dustup.core.base.state import BaseState
from dustup.core.dispatch import Handlers
from dustup.core.fields.model import Adjusted, Paid, ValueSet
from dustup.core.history import Entry, addressed, as_news
from dustup.core.names import fold

HISTORY: Handlers[Iterable[Entry]] = Handlers("event")


def to_owner(
    state: BaseState, who: str, field: str, what: str, total: int, to_you: str = ""
) -> list[Entry]:
    """Tells a counter's owner what happened to it, unless only the GMs see it.

    `to_you` is `what` in the second person.
    """
    if state.fields[fold(field)].seen_by == "gm":
        return []
    text = f"{what}. {state.name(who)} now has {total:,}."
    notice = "One of your character's counters has changed."
    entry = Entry(text, state.audience(who), "counter", gm=False, notice=notice)
    yours = f"{to_you}. You now have {total:,}."
    return [addressed(entry, state.name(who), text, yours) if to_you else entry]


@HISTORY
def _adjusted(state: BaseState, event: Adjusted) -> Iterator[Entry]:
    name, amount = state.name(event.character), f"{abs(event.by):,} {event.field}"
    what = f"A GM gave {name} {amount}" if event.by > 0 else f"A GM took {amount} from {name}"
    if event.by_owner:
        what = (
            f"{name} {'raised' if event.by > 0 else 'lowered'} {event.field} by {abs(event.by):,}"
        )
    reason = f" Reason: {event.reason}" if event.reason else ""
    yield Entry(f"{what}. {name} now has {event.total:,}.{reason}", kind="gm")
    yours = f"A GM gave you {amount}" if event.by > 0 else f"A GM took {amount} from you"
    if event.by_owner:
        yours = f"You{what.removeprefix(name)}"
    for entry in to_owner(state, event.character, event.field, what, event.total, yours):
        yield replace(entry, notice="") if event.by_owner else as_news(entry)


def transfer_entry(state: BaseState, event: Paid, what: str) -> Entry:
    """For the GMs: `what` happened, with both new totals."""
    payer, payee = state.name(event.payer), state.name(event.payee)
    totals = f"{payer} now has {event.left:,}, and {payee} has {event.total:,}."
    return Entry(f"{what}. {totals}", kind="gm")


@HISTORY
def _paid(state: BaseState, event: Paid) -> Iterator[Entry]:
    payer, payee = state.name(event.payer), state.name(event.payee)
    what = f"{payer} paid {payee} {event.amount:,} {event.field}"
    yield transfer_entry(state, event, what)
    yours = f"You{what.removeprefix(payer)}"
    for entry in to_owner(state, event.payer, event.field, what, event.left, yours):
        yield replace(entry, notice="")  # the payer needs no mail
    yours = f"{payer} paid you {event.amount:,} {event.field}"
    yield from map(as_news, to_owner(state, event.payee, event.field, what, event.total, yours))


@HISTORY
def _value_set(state: BaseState, event: ValueSet) -> Iterator[Entry]:
    if (field := state.fields.get(fold(event.field))) and field.seen_by != "gm":
        text = f"A GM has changed {field.name} on {state.name(event.character)}'s sheet."
        readers, notice = state.audience(event.character), "Your character's sheet has changed."
        entry = Entry(text, readers, "counter", gm=False, notice=notice)
        name = state.name(event.character)
        yield as_news(addressed(entry, name, f"on {name}'s sheet", "on your sheet"))
