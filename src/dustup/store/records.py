"""What the store takes and gives."""

from collections.abc import Container

from msgspec import Struct

from dustup.core.roles import Role, Viewer


class GameRecord(Struct, frozen=True):
    id: str
    system: str
    title: str
    key: str
    format: int
    created: int
    head: int = 0
    deadline: int | None = None
    seating: int = 0
    restores: int = 0


class Seat(Struct, frozen=True):
    """Someone's way into one game. `token` and `code` are its secrets; `id` is none."""

    id: str
    game: str
    number: int  # its place in lists
    role: Role
    character: str
    name: str
    token: str
    code: str
    revoked: bool = False
    private_from: int = 0  # private history before this row was an earlier player's...
    shared: tuple[str, ...] = ()  # ...except for the entries with these ids

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.role, self.character)


class Receipt(Struct, frozen=True):
    """The answer that a command got, kept so that a retry gets it too."""

    key: str
    digest: str
    status: int
    body: bytes


class Relay(Struct, frozen=True, omit_defaults=True):
    """Some of a game's players type elsewhere, and a service brings their commands in later.

    That service alone fires the game's timers, once it has read all that was typed before them.
    """

    page: str  # the path of the GM's page about it
    trouble: str = ""  # for every GM's page
    restored: bool = False  # what it remembers is from a backup, so a GM must check it


def is_printed(notes: Container[str]) -> bool:
    """Whether a game with these notes has had any of its kit printed."""
    return "printed" in notes or "printed_for" in notes
