"""From the names of characters and groups to the people whom they mean."""

from collections.abc import Iterable

from dustup.core.base.state import BaseState
from dustup.core.groups.model import ALL, Group, GroupView
from dustup.core.history import EVERYONE
from dustup.core.names import fold
from dustup.core.refusal import UnknownName


def key_of(state: BaseState, name: str) -> str | None:
    """The id of a character or a group, or EVERYONE."""
    key = fold(name)
    return state.names.get(key) or state.group_names.get(key) or (EVERYONE if key == ALL else None)


def keys_of(
    state: BaseState, names: str | Iterable[str], *, by_code: bool = False
) -> tuple[str, ...]:
    """For GMs alone: the refusal can name anyone."""
    keys = []
    for name in [names] if isinstance(names, str) else names:
        if not (key := key_of(state, name) or (by_code and state.tagged(name))):
            raise UnknownName("character or group", name, recipients(state))
        keys.append(key)
    return tuple(dict.fromkeys(keys))


def members(state: BaseState, keys: Iterable[str]) -> list[str]:
    """The characters whom these keys mean now, each once."""
    found: list[str] = []
    for key in keys:
        group = state.groups.get(key)
        found += state.names.values() if key == EVERYONE else group.members if group else (key,)
    return list(dict.fromkeys(found))


def people(state: BaseState, names: str | Iterable[str]) -> list[str]:
    """The ids of the characters that a GM means by these characters, groups or `everyone`."""
    return members(state, keys_of(state, names, by_code=True))


def recipients(state: BaseState) -> tuple[str, ...]:
    """Every name that `people` takes."""
    groups = (group.record.name for group in state.groups.values())
    return (ALL, *groups, *sorted(map(state.name, state.names.values()), key=fold))


def groups_of(state: BaseState, character: str, *, every: bool = False) -> list[GroupView]:
    """The open ones. A member is told nothing of any other, not even its name."""
    return [
        GroupView(group.record.name, group.record.members)
        for group in groups_with(state, character)
        if every or group.record.open
    ]


def groups_with(state: BaseState, character: str) -> list[Group]:
    def by_member() -> dict[str, list[Group]]:
        found: dict[str, list[Group]] = {}
        for group in state.groups.values():
            for member in set(group.members):
                found.setdefault(member, []).append(group)
        return found

    return state.remember("groups by member", None, by_member).get(character, [])
