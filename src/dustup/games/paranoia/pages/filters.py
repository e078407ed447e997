"""What Paranoia's templates ask of actions and odds."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dustup.core.actions import Action
from dustup.games.paranoia.odds.chances import percent
from dustup.games.paranoia.rules.views.types import DeclarationView


class RollOption(Struct, frozen=True):
    group: str
    label: str
    fields: str  # JSON
    chosen: bool


def choices(action: Action, name: str) -> tuple[str, ...]:
    return next((field.choices for field in action.fields if field.name == name), ())


def about(actions: Iterable[Action], name: str) -> list[Action]:
    """Those that can be aimed at this character, with that choice already made."""
    return [
        replace(
            action,
            given={**action.given, "character": name},
            fields=tuple(field for field in action.fields if field.name != "character"),
        )
        for action in actions
        if name in choices(action, "character")
    ]


def roll_options(actions: Iterable[Action], made: DeclarationView | None) -> Iterator[RollOption]:
    """Every roll that these ways of declaring offer, as one list to choose from."""

    def option(group: str, label: str, **fields: str) -> RollOption:
        chosen = all(getattr(made, name, None) == value for name, value in fields.items())
        return RollOption(group, label, msgspec.json.encode(fields).decode(), chosen)

    for action in actions:
        for weapon in choices(action, "weapon"):
            for target in choices(action, "attack"):
                label = f"Attack {target} with {weapon}"
                yield option(weapon, label, attack=target, weapon=weapon)
        for skill in choices(action, "skill"):
            yield option("Skills", f"Roll {skill}", skill=skill)


FILTERS: dict[str, Callable[..., Any]] = {
    "about": about,
    "choices": choices,
    "percent": lambda text: percent(Fraction(text)),
    "roll_options": roll_options,
}
