"""Fills in an action at random, for property tests and the simulator."""

from collections.abc import Sequence
from random import Random
from typing import Any

from dustup.core.actions import Action, Field


def complete(action: Action, rng: Random, names: Sequence[str]) -> dict[str, Any]:
    """A command made from this action. Open fields are filled from `names`."""
    command = {"do": action.do, **action.given}
    for field in action.fields:
        if field.required or rng.random() < 0.5:
            command[field.name] = _value(field, rng, field.choices or names)
    return command


def _value(field: Field, rng: Random, choices: Sequence[str]) -> Any:
    def number() -> int:
        least = -5 if field.least is None else field.least
        most = least + 20 if field.most is None else field.most
        return rng.randint(max(least, min(most, -20)), min(most, max(least, 0) + 20))

    def some() -> list[str]:
        return rng.sample(choices, rng.randint(min(field.required, len(choices)), len(choices[:3])))

    match field.kind:
        case "line" | "prose":
            return f"words {rng.randrange(10**6)}"
        case "number":
            return number()
        case "flag":
            return rng.random() < 0.5
        case "one" | "name":
            return rng.choice(choices)
        case "many" | "names":
            return some()
        case "numbers":
            return {name: number() for name in some()}
