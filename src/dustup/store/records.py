"""What the store takes and gives."""

from msgspec import Struct

from dustup.core.roles import Role, Viewer

BEING_RESTORED = -1  # as a game's head, while its rows are neither the old ones nor the new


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


class Reader(Struct, frozen=True):
    """Whose history it is. `keys` is None for a GM."""

    keys: frozenset[str] | None
    private_from: int = 0
    shared: tuple[str, ...] = ()
    revealed: frozenset[str] = frozenset()  # others' keys, whose news is not this reader's


class Query(Struct, frozen=True):
    """Which history. Gives the latest `limit` entries, or with `forward` the earliest."""

    thread: str | None = None
    kinds: tuple[str, ...] = ()
    refs: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    rows: tuple[int, ...] = ()
    private: bool = False  # only private entries
    search: str = ""
    former_names: tuple[tuple[str, str], ...] = ()  # (present, former): a search finds both
    not_by: str = ""  # a seat, whose own doings are left out
    before: str = ""  # an entry's id
    after: str = ""
    from_place: int = 0
    standing: bool = False  # only entries that no undo has crossed out
    forward: bool = False
    limit: int | None = 50
