"""What the two kinds of scenario share."""

from typing import TypeVar

from msgspec import Struct


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A row of one of a scenario's tables. It is stored in the log, like an event."""

    name: str
    extra: dict[str, str] = {}  # Columns that we don't know, for GMs alone


class CharacterRecord(Record, frozen=True, kw_only=True):
    player: str = ""
    public: str = ""
    secret: str = ""
    gm_notes: str = ""


class Problem(Struct, frozen=True):
    """Something wrong in a scenario. `path` is like ("characters", 0, "cards", 2)."""

    path: tuple[str | int, ...]
    message: str


class Change(Struct, frozen=True):
    """One thing that a corrected scenario would do to a running game."""

    text: str
    conflict: bool = False  # play has changed this too, so it is left as it is


R = TypeVar("R", bound=Record)


def record_from(kind: type[R], command: Struct) -> R:
    """The row that a command such as `add_character` spells out field by field."""
    names = (name for name in kind.__struct_fields__ if name != "extra")
    return kind(**{name: getattr(command, name) for name in names})
