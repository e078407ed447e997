"""The shape of a command, and the GM's commands that both systems have."""

from collections.abc import Container
from typing import Annotated, ClassVar

from msgspec import Meta, Struct, field

from dustup.core.roles import Role

MAX_NAME = 200
MAX_LINE = 1_000
MAX_PROSE = 20_000
MAX_NUMBER = 1_000_000
MAX_LIST = 200

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Names = Annotated[tuple[Name, ...], Meta(max_length=MAX_LIST)]
# One name, or a list. A group stands for its members, and `everyone` for the whole cast.
People = Names | Name
Line = Annotated[str, Meta(max_length=MAX_LINE)]
Reason = Annotated[str, Meta(min_length=1, max_length=MAX_LINE)]
Prose = Annotated[str, Meta(max_length=MAX_PROSE)]
Number = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
RowNumber = Annotated[int, Meta(ge=1, le=2**31 - 1)]


class Command(
    Struct,
    frozen=True,
    kw_only=True,
    tag_field="do",
    forbid_unknown_fields=True,
    omit_defaults=True,
):
    """Subclass with `frozen=True, tag="the_name"`. The docstring goes into the OpenAPI schema."""

    roles: ClassVar[frozenset[Role]] = frozenset({Role.GM})
    # True for changes to the cast and its cards, which are kept when practice ends.
    outlasts_practice: ClassVar[bool] = False

    actor: Name | None = field(default=None, name="as")

    @classmethod
    def is_gms_own(cls, sent: Container[str]) -> bool:
        """Whether no player could have sent it, with these fields."""
        return cls.roles == {Role.GM}

    @property
    def do(self) -> str:
        return str(self.__struct_config__.tag)


class Pause(Command, frozen=True, tag="pause"):
    """Stop every clock. Commands still work."""


class Resume(Command, frozen=True, tag="resume"):
    """Start the clocks again."""


class Undo(Command, frozen=True, tag="undo"):
    """Take back the latest command, or the one in `row` and all that depend on it.

    With `expect`, it is refused unless exactly those rows would be taken back. In place of a long
    list, give their number as `expect_count` and the last of them as `expect_last`.

    Players lose the history of those rows. With `keep_words`, they keep it, crossed out.
    """

    reason: Line = ""
    row: RowNumber | None = None
    expect: tuple[RowNumber, ...] | None = None
    expect_count: RowNumber | None = None
    expect_last: RowNumber | None = None
    keep_words: bool = False


class Announce(Command, frozen=True, tag="announce"):
    """Tell everyone something."""

    text: Reason


class Withdraw(Command, frozen=True, tag="withdraw"):
    """Take the announcement, narration or GM's message in `row` away from the players, for good."""

    row: RowNumber


class Practice(Command, frozen=True, tag="practice"):
    """Begin a practice. `start` takes back whatever is played in it."""


class Start(Command, frozen=True, tag="start"):
    """Start a game that is waiting, or end the practice.

    Ending a practice puts the game back as it was. Changes to the cast are kept.
    """


SHARED_COMMANDS: tuple[type[Command], ...] = (
    *(Pause, Resume, Undo, Announce, Withdraw, Practice, Start),
)
