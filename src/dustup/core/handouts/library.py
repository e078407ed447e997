"""Who may read which handout. Every view, page and file asks this module."""

from typing import NamedTuple

from dustup.core.base.state import BaseState
from dustup.core.groups.members import groups_with, members
from dustup.core.handouts.model import Handout
from dustup.core.history import EVERYONE


class Library(NamedTuple):
    since: dict[str, int]  # by id, the game time at which each came; in the scenario's order
    titles: tuple[str, ...]


def opened_at(state: BaseState, handout: Handout) -> int | None:
    """When it was opened to those whom it is for, if it has been."""
    if handout.record.is_given_at_once:
        return 0
    times = [state.released.get(handout.id)]
    if state.stage.get() != "waiting":
        times.append(state.came_due.get(handout.id))
    return min((at for at in times if at is not None), default=None)


def keys_for(state: BaseState, characters: tuple[str, ...]) -> set[str]:
    """What a handout's `to` can hold that means one of these characters."""
    groups = (group.id for each in characters for group in groups_with(state, each))
    return {EVERYONE, *characters, *groups}


def library(state: BaseState, *characters: str) -> Library:
    """What a player may read now. They can have several characters at once."""

    def make() -> Library:
        stage = state.stage.get()
        receipts = [state.receipts.of(reader) for reader in (EVERYONE, *characters)]
        places, addressed = _index(state)
        theirs = {id_ for key in keys_for(state, characters) for id_ in addressed.get(key, ())}
        had = {id_ for each in receipts for id_ in each or () if id_ in places}
        rows, since = state.handouts.rows, {}
        for id_ in places if stage == "revealed" else sorted(theirs | had, key=places.__getitem__):
            times = [opened_at(state, rows[id_]) if id_ in theirs else None]
            times += [each.get(id_) for each in receipts if each]
            is_open = stage == "revealed" and not rows[id_].record.is_reminder
            if (came := [at for at in times if at is not None]) or is_open:
                since[id_] = min(came, default=0)
        return Library(since, tuple(rows[id_].record.name for id_ in since))

    return state.remember(("library", characters), None, make)


def _index(state: BaseState) -> tuple[dict[str, int], dict[str, list[str]]]:
    """Each handout's place in the scenario, and the handouts for each key in a `to`."""

    def make() -> tuple[dict[str, int], dict[str, list[str]]]:
        addressed: dict[str, list[str]] = {}
        for handout in state.handouts.values():
            for key in handout.to:
                addressed.setdefault(key, []).append(handout.id)
        return {id_: place for place, id_ in enumerate(state.handouts)}, addressed

    return state.remember("handouts by reader", None, make)


def holders(state: BaseState, handout: Handout) -> list[str]:
    """The characters who have come by it in play, whether or not all has been revealed."""
    keys = [reader for reader, had in state.receipts.rows.items() if handout.id in had]
    return members(state, (*(() if opened_at(state, handout) is None else handout.to), *keys))
