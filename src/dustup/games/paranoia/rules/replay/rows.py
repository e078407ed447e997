"""Small changes to rows, which the other parts of `evolve` share."""

from typing import TypeVar

from msgspec.structs import replace

from dustup.core.state import Table
from dustup.games.paranoia.rules.model.state import (
    ParanoiaState,
    Round,
)

T = TypeVar("T")


def put(table: Table[T], key: str, value: T | None) -> None:
    if value is None:
        table.discard(key)
    else:
        table[key] = value


def without(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    return tuple(each for each in items if each != item)


def all_but(mapping: dict[str, T], key: str) -> dict[str, T]:
    return {each: value for each, value in mapping.items() if each != key}


def change_round(state: ParanoiaState, round_: Round, **changes: object) -> None:
    state.rounds[round_.scene] = replace(round_, **changes)
