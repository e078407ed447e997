"""Shorthand for the fields and actions that both players and the GM are offered."""

from collections.abc import Iterable
from typing import Any

from dustup.core.actions import Action, Field, optional
from dustup.games.paranoia.rules.model.state import ParanoiaState, Round

TEXT = Field("text", "prose", "Your words")
REASON = optional("reason", "line", "Why?")

_POST = Field("post", "line", "Which post")
EDIT_POST = Action("edit_post", "Edit a post", fields=(_POST, TEXT), open=True)
WITHDRAW_POST = Action("withdraw_post", "Withdraw a post", fields=(_POST,), open=True)


def named(state: ParanoiaState, characters: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(state.name, characters))


def one_of(name: str, label: str, choices: Iterable[str]) -> Field:
    return Field(name, "one", label, choices=tuple(choices))


def in_round(round_: Round) -> dict[str, Any]:
    """A form names its round, so that a late tap is refused."""
    return {"scene": round_.scene, "round": round_.token}


def possible(actions: Iterable[Action]) -> list[Action]:
    """Without those that must choose from nothing."""
    return [
        action
        for action in actions
        if all(field.choices for field in action.fields if field.required and field.kind == "one")
    ]
