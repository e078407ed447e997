"""Who may read which handout. Every view, page and file asks this module."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from dustup.core.base.state import BaseState
from dustup.core.groups.members import groups_with, members
from dustup.core.handouts.model import Handout
from dustup.core.history import EVERYONE


class Library(NamedTuple):
    since: dict[str, int]  # by id, the game time at which each came; in the scenario's order
    titles: tuple[str, ...]
    # The packets that they have not opened, likewise. One whose time is still to come has None.
    sealed: Mapping[str, int | None] = MappingProxyType({})


def opened_at(state: BaseState, handout: Handout) -> int | None:
    """When it was opened to those whom it is for, if it has been."""
    if handout.record.is_given_at_once:
        return 0
    times = [state.released.get(handout.id)]
    if state.stage.get() != "waiting":
        times.append(state.came_due.get(handout.id))
    return _first(times)


def keys_for(state: BaseState, characters: tuple[str, ...]) -> set[str]:
    """What a handout's `to` can hold that means one of these characters."""
    groups = (group.id for each in characters for group in groups_with(state, each))
    return {EVERYONE, *characters, *groups}


def came_at(state: BaseState, handout: Handout, characters: tuple[str, ...]) -> int | None:
    """When it came to the player of these characters, sealed or not, if it has."""
    times = [(state.receipts.of(each) or {}).get(handout.id) for each in (EVERYONE, *characters)]
    if not keys_for(state, characters).isdisjoint(handout.to):
        times.append(opened_at(state, handout))
    return None if handout.for_gms else _first(times)


def unsealed_at(state: BaseState, handout: Handout, characters: tuple[str, ...]) -> int | None:
    return _first((state.unsealed.of(each) or {}).get(handout.id) for each in characters)


def is_in_envelope(handout: Handout, keys: set[str]) -> bool:
    """A packet with a time is theirs from the beginning, though they cannot open it yet."""
    is_timed_packet = bool(handout.record.open_when) and handout.after is not None
    return is_timed_packet and not keys.isdisjoint(handout.to)


def _first(times: Iterable[int | None]) -> int | None:
    return min((at for at in times if at is not None), default=None)


def library(state: BaseState, *characters: str) -> Library:
    """What a player may read now. They can have several characters at once."""

    def make() -> Library:
        revealed, keys = state.stage.get() == "revealed", keys_for(state, characters)
        places, addressed = _index(state)
        theirs = {id_ for key in keys for id_ in addressed.get(key, ())}
        for reader in EVERYONE, *characters:
            theirs.update(id_ for id_ in state.receipts.of(reader) or () if id_ in places)
        rows, since, sealed = state.handouts.rows, {}, {}
        for id_ in places if revealed else sorted(theirs, key=places.__getitem__):
            handout = rows[id_]
            came = came_at(state, handout, characters) if id_ in theirs else None
            if handout.record.open_when and (came is not None or is_in_envelope(handout, keys)):
                opened = unsealed_at(state, handout, characters)
                if not revealed and (opened is None or came is None):
                    sealed[id_] = came
                    continue
                came = opened
            is_open = revealed and not (handout.for_gms or handout.record.is_reminder)
            if came is not None or is_open:
                since[id_] = came or 0
        return Library(since, tuple(rows[id_].record.shown for id_ in since), sealed)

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
    if handout.for_gms:
        return []
    keys = [reader for reader, had in state.receipts.rows.items() if handout.id in had]
    return members(state, (*(() if opened_at(state, handout) is None else handout.to), *keys))
