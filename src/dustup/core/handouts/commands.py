"""The commands that this part adds to a game."""

from typing import Annotated, Literal

from msgspec import Meta, field

from dustup.core.commands import Command, Line, Name, Names, Number, Prose
from dustup.core.handouts.records import MAX_HANDOUT, FieldRecord, GroupRecord, HandoutRecord
from dustup.core.records.commands import Correction, adding
from dustup.core.roles import Role

_PLAYER = frozenset({Role.PLAYER})

# One name, or a list. A group stands for its members, and `everyone` for the whole cast.
People = Names | Name


class Release(Command, frozen=True, tag="release"):
    """Give a handout now: to characters, groups or `everyone`, or by default to its own `to`."""

    handout: Name
    to: People = ()


class Read(Command, frozen=True, tag="read"):
    """Get the handout whose printed code this is."""

    roles = _PLAYER
    code: Name


class Adjust(Command, frozen=True, tag="adjust"):
    """Add to a counter, or take from it, for one character or several. Only GMs read `reason`."""

    character: People
    field: Name
    by: Number
    reason: Line = ""


class SetField(Correction, frozen=True, kw_only=True, tag="set_field"):
    """Write in one of the cast's own columns, for one character. An empty `value` clears it."""

    outlasts_practice = True
    character: Name
    field: Name
    value: Prose | int = ""


class Pay(Command, frozen=True, tag="pay"):
    """Move some of one of your counters to another character."""

    roles = _PLAYER
    field: Name
    amount: Number
    to: Name


class Hold(Command, frozen=True, tag="hold"):
    """Make the game wait until `start`. Players can read, but not play."""


class End(Command, frozen=True, tag="end"):
    """Stop play. With `reveal`, every player can read every sheet, handout and secret."""

    reveal: bool = False


class AddField(adding(FieldRecord), frozen=True, kw_only=True, tag="add_field"):  # type: ignore[misc, call-arg]
    """Say who sees one of the cast's own columns, and whether it is a counter."""


class AddGroup(adding(GroupRecord), frozen=True, kw_only=True, tag="add_group"):  # type: ignore[misc, call-arg]
    """Add a group of characters."""


class AddHandout(adding(HandoutRecord), frozen=True, kw_only=True, tag="add_handout"):  # type: ignore[misc, call-arg]
    """Add a handout."""


class EditRow(Command, frozen=True, kw_only=True):
    """What is left out stays as it is. `expect` is the row's `version`, as the GM last saw it."""

    outlasts_practice = True
    row: Name
    expect: Line | None = None
    reason: Line = ""


class EditField(EditRow, frozen=True, kw_only=True, tag="edit_field"):
    """Change a field. A new `name` renames its column too. What is left out stays as it is."""

    row: Name = field(name="field")
    name: Name | None = None
    seen_by: Literal["everyone", "player", "gm"] | None = None
    counter: bool | None = None
    loot: bool | None = None


class EditGroup(EditRow, frozen=True, kw_only=True, tag="edit_group"):
    """Change a group. What is left out stays as it is."""

    row: Name = field(name="group")
    name: Name | None = None
    members: Names | None = None
    open: bool | None = None


class EditHandout(EditRow, frozen=True, kw_only=True, tag="edit_handout"):
    """Change a handout. Its printed code stays good. What is left out stays as it is."""

    row: Name = field(name="handout")
    name: Name | None = field(default=None, name="title")
    to: Names | Line | None = None
    after: Line | None = None
    on_scan: bool | None = None
    pinned: bool | None = None
    picture: Line | None = None
    text: Annotated[str, Meta(max_length=MAX_HANDOUT)] | None = None
