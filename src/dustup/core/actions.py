"""What a view offers: templates of commands. Pages draw their forms from these."""

from typing import Any, Literal

from msgspec import Struct

FieldKind = Literal[
    "line",  # text
    "prose",  # text of several lines
    "number",  # from `least` to `most`
    "flag",  # true or false
    "one",  # one of `choices`
    "many",  # a list of distinct `choices`, in any order
    "numbers",  # an object: some of `choices`, each to a number from `least` to `most`
    "name",  # open: a name, or a tag code. `choices`, if any, are only suggestions
    "names",  # open: a list of those
]


class Field(Struct, frozen=True, omit_defaults=True):
    """A part of the command that the sender fills in."""

    name: str
    kind: FieldKind
    label: str
    required: bool = True
    choices: tuple[str, ...] = ()
    least: int | None = None
    most: int | None = None
    default: Any = None
    hint: str = ""


class Action(Struct, frozen=True, omit_defaults=True):
    """The command is `do`, plus `given`, plus a value for each required field.

    Every such command is accepted, unless the action is `open`: then the answer rests on
    something that cannot be listed, such as who is free to be attacked.
    """

    do: str
    label: str
    given: dict[str, Any] = {}
    fields: tuple[Field, ...] = ()
    open: bool = False


def optional(name: str, kind: FieldKind, label: str, **more: Any) -> Field:
    return Field(name, kind, label, required=False, **more)
