"""Parts of a view that are made again only when a row that they read has changed."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from dustup.core.actions import Action
from dustup.core.state import Table
from dustup.games.paranoia.rules.model.state import ParanoiaState
from dustup.games.paranoia.rules.views.forms import possible

T = TypeVar("T")
_Seen = tuple[Table[Any], str, object]  # a row's value, or with no key the table's version


def kept(state: ParanoiaState, make: Callable[..., T], *given: object, more: object = None) -> T:
    """`make(state, *given)`, traced as if it had run. `more` is what else it rests on, untraced."""
    key, trace = (make, *given), state.trace
    found = state.memo.get(key)
    if found is None or found[0][0] != more or not _unchanged(found[0][1]):
        before, trace.reads = trace.reads, set()
        try:
            fresh = make(state, *given)
        finally:
            reads, trace.reads = trace.reads, before
        found = state.memo[key] = (more, [_seen(state, each) for each in reads]), fresh, reads
    trace.reads |= found[2]
    made: T = found[1]
    return made


def offers(
    state: ParanoiaState, make: Callable[..., Iterable[Action]], *given: object
) -> tuple[Action, ...]:
    return kept(state, _all_of, make, *given, more=state.offset)


def _all_of(
    state: ParanoiaState, make: Callable[..., Iterable[Action]], *given: object
) -> tuple[Action, ...]:
    return tuple(possible(make(state, *given)))


def _seen(state: ParanoiaState, read: str) -> _Seen:
    name, _, key = read.partition("/")
    table = state.tables[name]
    return table, key, table.rows.get(key) if key else table.version


def _unchanged(seen: list[_Seen]) -> bool:
    """Values are frozen, so the same object is the same value."""
    for table, key, was in seen:
        if table.rows.get(key) is not was if key else table.version != was:
            return False
    return True
