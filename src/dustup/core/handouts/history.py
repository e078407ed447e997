"""What each event tells, and to whom. `state` is as it stands just before the event."""

from collections.abc import Iterable, Iterator

from dustup.core.dispatch import Handlers
from dustup.core.events import Event
from dustup.core.handouts import events as e
from dustup.core.handouts.groups import members
from dustup.core.handouts.library import holders, opened_at
from dustup.core.handouts.state import Handout, HandoutState
from dustup.core.history import EVERYONE, GMS, Entry, as_news
from dustup.core.names import fold
from dustup.core.records.tables import some

_TOLD: Handlers[Iterable[Entry]] = Handlers("event")


def history(state: HandoutState, event: Event) -> Iterable[Entry]:
    return _TOLD[type(event)](state, event) if type(event) in _TOLD else ()


def _arrival(state: HandoutState, handout: Handout, to: Iterable[str]) -> Iterator[Entry]:
    """News for those who do not have it yet. It says nothing of who else has it."""
    old = state.handouts.get(handout.id)
    had = set(holders(state, old)) if old else set()
    if readers := {key: None for who in to if who not in had for key in state.audience(who)}:
        text, notice = f"You have a new handout: {handout.record.name}", "There is a new handout."
        link = {"label": "Read it", "link": f"library/{handout.id}"}
        yield as_news(Entry(text, tuple(readers), "handout", data=link, gm=False, notice=notice))


def _names(state: HandoutState, keys: Iterable[str]) -> str:
    return "everyone" if EVERYONE in keys else some([state.name(w) for w in members(state, keys)])


@_TOLD
def _handout_set(state: HandoutState, event: e.HandoutSet) -> Iterator[Entry]:
    if opened_at(state, event.handout) is not None:
        yield from _arrival(state, event.handout, members(state, event.handout.to))


@_TOLD
def _group_set(state: HandoutState, event: e.GroupSet) -> Iterator[Entry]:
    for handout in state.handouts.values():
        if event.group.id in handout.to and opened_at(state, handout) is not None:
            yield from _arrival(state, handout, event.group.members)


@_TOLD
def _noted(state: HandoutState, event: e.Noted) -> Iterator[Entry]:
    yield Entry(event.text, kind="gm")


@_TOLD
def _released(state: HandoutState, event: e.Released) -> Iterator[Entry]:
    handout = state.handouts[event.handout]
    to = event.to or handout.to
    yield Entry(f"Released '{handout.record.name}' to {_names(state, to) or 'nobody'}.", kind="gm")
    yield from _arrival(state, handout, members(state, to))


@_TOLD
def _came_due(state: HandoutState, event: e.CameDue) -> Iterator[Entry]:
    handout = state.handouts[event.handout]
    if handout.id not in state.released:
        names = _names(state, handout.to)
        text = f"'{handout.record.name}' is due{f', and has gone to {names}' if names else ''}."
        link = {"label": "See the timeline", "link": "timeline"}
        yield as_news(Entry(text, kind="gm", data=link), (GMS,))
        yield from _arrival(state, handout, members(state, handout.to))


@_TOLD
def _scanned(state: HandoutState, event: e.Scanned) -> Iterator[Entry]:
    handout = state.handouts[event.handout]
    yield Entry(f"{state.name(event.by)} found '{handout.record.name}'.", kind="gm")
    yield from _arrival(state, handout, [event.by])


def _to_owner(state: HandoutState, who: str, field: str, what: str, total: int) -> list[Entry]:
    """Nothing, if the counter is the GM's alone."""
    if state.fields[fold(field)].seen_by == "gm":
        return []
    text = f"{what}. {state.name(who)} now has {total:,}."
    notice = "One of your character's counters has changed."
    return [Entry(text, state.audience(who), "counter", gm=False, notice=notice)]


@_TOLD
def _adjusted(state: HandoutState, event: e.Adjusted) -> Iterator[Entry]:
    name, amount = state.name(event.character), f"{abs(event.by):,} {event.field}"
    what = f"A GM gave {name} {amount}" if event.by > 0 else f"A GM took {amount} from {name}"
    reason = f" Reason: {event.reason}" if event.reason else ""
    yield Entry(f"{what}. {name} now has {event.total:,}.{reason}", kind="gm")
    yield from map(as_news, _to_owner(state, event.character, event.field, what, event.total))


@_TOLD
def _paid(state: HandoutState, event: e.Paid) -> Iterator[Entry]:
    payer, payee = state.name(event.payer), state.name(event.payee)
    amount = f"{event.amount:,} {event.field}"
    what = (
        f"{payee} looted {amount} from {payer}"
        if event.looted
        else f"{payer} paid {payee} {amount}"
    )
    totals = f"{payer} now has {event.left:,}, and {payee} has {event.total:,}."
    yield Entry(f"{what}. {totals}", kind="gm")
    for entry in _to_owner(state, event.payer, event.field, what, event.left):
        yield as_news(entry) if event.looted else Entry(entry.text, entry.to, entry.kind, gm=False)
    yield from map(as_news, _to_owner(state, event.payee, event.field, what, event.total))


@_TOLD
def _value_set(state: HandoutState, event: e.ValueSet) -> Iterator[Entry]:
    if (field := state.fields.get(fold(event.field))) and field.seen_by != "gm":
        text = f"A GM has changed {field.name} on {state.name(event.character)}'s sheet."
        yield as_news(Entry(text, state.audience(event.character), "counter", gm=False))


@_TOLD
def _held(state: HandoutState, event: e.Held) -> Iterator[Entry]:
    yield Entry("The game is waiting for its start. You can read meanwhile.", (EVERYONE,), "notice")


@_TOLD
def _ended(state: HandoutState, event: e.Ended) -> Iterator[Entry]:
    text = "The game has ended." + " Every secret is now open to the players." * event.reveal
    link = {"label": "Read them", "link": "secrets"} if event.reveal else {}
    yield as_news(Entry(text, (EVERYONE,), "notice", data=link, notice=text, broadcast=True))
