"""What the events of handouts tell, and to whom."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from dustup.core.base.model import RowDropped
from dustup.core.base.state import BaseState
from dustup.core.dispatch import Handlers
from dustup.core.documents import for_players
from dustup.core.groups.members import members
from dustup.core.groups.model import GroupSet
from dustup.core.handouts.library import holders, opened_at, unsealed_at
from dustup.core.handouts.model import CameDue, Handout, HandoutSet, Released, Scanned, Unsealed
from dustup.core.history import EVERYONE, GMS, WITHDRAWAL, Entry, as_news
from dustup.core.records.tables import some

HISTORY: Handlers[Iterable[Entry]] = Handlers("event")


def _arrival(state: BaseState, handout: Handout, to: Iterable[str]) -> Iterator[Entry]:
    """News for those who do not have it yet. It says nothing of who else has it."""
    old = state.handouts.get(handout.id)
    had = set(holders(state, old)) if old else set()
    if old and old.record.open_when and not handout.record.open_when:  # its seal has been taken off
        had = {who for who in had if unsealed_at(state, old, (who,)) is not None}
    if handout.for_gms:
        return
    if readers := {key: None for who in to if who not in had for key in state.audience(who)}:
        text, notice = f"You have a new handout: {handout.record.shown}", "There is a new handout."
        link = {"label": "Read it", "link": f"library/{handout.id}"}
        if when := handout.record.open_when:
            text = f"You have a sealed packet. Open it when: {for_players(state, when)}"
            link["label"] = "See it"
        yield as_news(Entry(text, tuple(readers), "handout", data=link, gm=False, notice=notice))


def _rewritten(state: BaseState, handout: Handout) -> Iterator[Entry]:
    """News for those who have it already, and keep it."""
    old = state.handouts.get(handout.id)
    if old is None or old.edition == handout.edition:
        return
    keeping = set(holders(state, handout))
    if old.record.open_when or handout.record.open_when:
        keeping = {who for who in keeping if unsealed_at(state, old, (who,)) is not None}
    had = (who for who in holders(state, old) if who in keeping)
    if readers := {key: None for who in had for key in state.audience(who)}:
        text, notice = f"A handout has changed: {handout.record.shown}", "A handout has changed."
        link = {"label": "Read it", "link": f"library/{handout.id}"}
        yield as_news(Entry(text, tuple(readers), "handout", data=link, gm=False, notice=notice))


def _taken_back(state: BaseState, handout: Handout, keeping: Iterable[str]) -> Iterator[Entry]:
    """Whoever loses it loses its news too, since a title can be a secret, as after an undo."""
    keep = {key for who in keeping for key in state.audience(who)}
    had = (key for who in holders(state, handout) for key in state.audience(who))
    if readers := tuple(dict.fromkeys(key for key in had if key not in keep)):
        link = f"library/{handout.id}"
        yield as_news(Entry(Released.if_undone, readers, WITHDRAWAL, ref=link, gm=False))


def _names(state: BaseState, keys: Iterable[str]) -> str:
    return "everyone" if EVERYONE in keys else some([state.name(w) for w in members(state, keys)])


@HISTORY
def _handout_set(state: BaseState, event: HandoutSet) -> Iterator[Entry]:
    yield from _rewritten(state, event.handout)
    if old := state.handouts.get(event.handout.id):
        yield from _taken_back(state, old, holders(state, event.handout))
    if event.late:
        text = f"The time for '{event.handout.record.name}' has passed already, so it has not gone"
        link = {"label": "See the timeline", "link": "timeline"}
        entry = Entry(f"{text} out. Release it, or give it a later time.", kind="gm", data=link)
        yield as_news(entry, (GMS,))
    if opened_at(state, event.handout) is not None:
        yield from _arrival(state, event.handout, members(state, event.handout.to))


@HISTORY
def _group_set(state: BaseState, event: GroupSet) -> Iterator[Entry]:
    for handout in state.handouts.values():
        if event.group.id in handout.to and opened_at(state, handout) is not None:
            yield from _arrival(state, handout, event.group.members)
            others = (key for key in handout.to if key != event.group.id)
            after = replace(handout, to=(*others, *event.group.members))
            yield from _taken_back(state, handout, holders(state, after))


@HISTORY
def _dropped(state: BaseState, event: RowDropped) -> Iterator[Entry]:
    if event.table == "handouts":
        yield from _taken_back(state, state.handouts[event.key], ())


@HISTORY
def _released(state: BaseState, event: Released) -> Iterator[Entry]:
    handout = state.handouts[event.handout]
    to = event.to or handout.to
    yield Entry(f"Released '{handout.record.name}' to {_names(state, to) or 'nobody'}.", kind="gm")
    yield from _arrival(state, handout, members(state, to))


@HISTORY
def _came_due(state: BaseState, event: CameDue) -> Iterator[Entry]:
    handout = state.handouts[event.handout]
    if handout.id not in state.released:
        names = _names(state, handout.to)
        text = f"'{handout.record.name}' is due{f', and has gone to {names}' if names else ''}."
        link = {"label": "See the timeline", "link": "timeline"}
        yield as_news(Entry(text, kind="gm", data=link), (GMS,))
        yield from _arrival(state, handout, members(state, handout.to))


@HISTORY
def _scanned(state: BaseState, event: Scanned) -> Iterator[Entry]:
    handout = state.handouts[event.handout]
    yield Entry(f"{state.name(event.by)} found '{handout.record.name}'.", kind="gm")
    yield from _arrival(state, handout, [event.by])


@HISTORY
def _unsealed(state: BaseState, event: Unsealed) -> Iterator[Entry]:
    record = state.handouts[event.handout].record
    text = f"{state.name(event.by)} opened the sealed packet '{record.name}'"
    yield as_news(Entry(f"{text} ({for_players(state, record.open_when)}).", kind="gm"), (GMS,))
    yield Entry(f"You opened a sealed packet: {record.shown}", (event.by,), "packet", gm=False)
