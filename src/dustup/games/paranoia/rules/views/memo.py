"""Parts of a view that are made again only when a row that they read has changed."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from dustup.core.actions import Action
from dustup.games.paranoia.rules.model.state import ParanoiaState
from dustup.games.paranoia.rules.views.forms import possible

T = TypeVar("T")


def kept(state: ParanoiaState, make: Callable[..., T], *given: object, more: object = None) -> T:
    """`make(state, *given)`, traced as if it had run. `more` is what else it rests on, untraced."""
    return state.remember((make, *given), more, lambda: make(state, *given))


def offers(
    state: ParanoiaState, make: Callable[..., Iterable[Action]], *given: object
) -> tuple[Action, ...]:
    return kept(state, _all_of, make, *given, more=state.offset)


def _all_of(
    state: ParanoiaState, make: Callable[..., Iterable[Action]], *given: object
) -> tuple[Action, ...]:
    return tuple(possible(make(state, *given)))
