"""Who may read which handout. Every view, page and file asks this module."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from dustup.core.handouts.groups import members
from dustup.core.handouts.state import Handout, HandoutState
from dustup.core.history import EVERYONE
from dustup.core.state import Table

T = TypeVar("T")


class Library(NamedTuple):
    since: dict[str, int]  # by id, the game time at which each came; in the scenario's order
    titles: tuple[str, ...]


def remembered(
    state: HandoutState,
    key: object,
    tables: tuple[Table[Any], ...],
    more: object,
    make: Callable[[], T],
) -> T:
    """`make()`, worked out again only once these tables or `more` change.

    So a move costs the same, however many handouts there are.
    """
    stamp = [(len(table), table.version) for table in tables], more  # `len` traces the table
    kept = state.memo.get(key)
    if kept is None or kept[0] != stamp:
        kept = state.memo[key] = stamp, make()
    made: T = kept[1]
    return made


def opened_at(state: HandoutState, handout: Handout) -> int | None:
    """When it was opened to those whom it is for, if it has been."""
    if handout.record.is_given_at_once:
        return 0
    times = [state.released.get(handout.id)]
    if state.stage.get() != "waiting":
        times.append(state.came_due.get(handout.id))
    return min((at for at in times if at is not None), default=None)


def keys_for(state: HandoutState, characters: tuple[str, ...]) -> set[str]:
    """What a handout's `to` can hold that means one of these characters."""
    groups = (g.id for g in state.groups.values() if any(c in g.members for c in characters))
    return {EVERYONE, *characters, *groups}


def library(state: HandoutState, *characters: str) -> Library:
    """What a player may read now. They can have several characters at once."""
    stage = state.stage.get()
    receipts = [state.receipts.of(reader) for reader in (EVERYONE, *characters)]

    def make() -> Library:
        keys, since = keys_for(state, characters), {}
        for handout in state.handouts.values():
            times = [None if keys.isdisjoint(handout.to) else opened_at(state, handout)]
            times += [each.get(handout.id) for each in receipts if each]
            if (came := [at for at in times if at is not None]) or stage == "revealed":
                since[handout.id] = min(came, default=0)
        return Library(since, tuple(state.handouts.rows[id_].record.name for id_ in since))

    tables = state.handouts, state.groups, state.released, state.came_due
    return remembered(state, characters, tables, (stage, receipts), make)


def holders(state: HandoutState, handout: Handout) -> list[str]:
    """The characters who have come by it in play, whether or not all has been revealed."""
    keys = [reader for reader, had in state.receipts.rows.items() if handout.id in had]
    return members(state, (*(() if opened_at(state, handout) is None else handout.to), *keys))
