"""What the references in a text read as, in a game as it stands."""

from functools import cache, partial

from dustup.core.base.state import BaseState
from dustup.core.names import fold
from dustup.core.references.marks import Named, resolved
from dustup.core.references.pronouns import FORMS, read_pronouns
from dustup.core.state import State


def with_references(state: State, text: str) -> str:
    if "[[" not in text or not isinstance(state, BaseState):
        return text
    return resolved(text, cache(partial(_named, state)))


def _named(state: BaseState, name: str) -> Named | None:
    key = fold(name)
    if who := state.names.get(key):
        return Named(state.name(who), read_pronouns(state.record(who).pronouns) or FORMS)
    if group := state.group_names.get(key):
        return Named(state.groups[group].record.name)
    if thing := state.shown_name(name):
        return Named(thing)
    handout = state.handout_titles.get(key)
    return Named(state.handouts[handout].record.shown) if handout else None
