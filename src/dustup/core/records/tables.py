"""Adding, changing, renaming and removing the rows of a running game's tables."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import replace

from dustup.core.events import Event
from dustup.core.names import fold, listed
from dustup.core.records.checks import references
from dustup.core.records.commands import Add, Edit
from dustup.core.records.editor import Editor
from dustup.core.records.fields import noun_of, tables_of
from dustup.core.records.renames import referring_anew, renamed
from dustup.core.refusal import Refusal, UnknownName
from dustup.core.scenario import Change, Record
from dustup.core.state import State

S = TypeVar("S", bound=State)


class Records(ABC, Generic[S]):
    """Works on a copy of the state, and gathers the `events` that would do the same to the game.

    Each game says how its tables are kept. Tables are named as in its scenario.
    """

    scenario_type: ClassVar[Any]

    def __init__(self, state: S, evolve: Callable[[S, Event], None]) -> None:
        self.before = state
        self.state = state.fork()
        self.events: list[Event] = []
        self.changes: list[Change] = []  # for the GM to read
        self.used: set[str] = set()  # the keys that were read in a `part` that changed something
        self.following = False  # rows are being written only because another has been renamed
        self._evolve = evolve

    @abstractmethod
    def get(self, table: str, key: str) -> Any:
        """The row with this folded name, or None."""

    @abstractmethod
    def rows(self, table: str) -> list[Any]: ...

    @abstractmethod
    def write(self, table: str, old: Any, new: Any) -> None:
        """Add a row, if `old` is None, or change anything but its name."""

    @abstractmethod
    def relabel(self, table: str, names: dict[str, str]) -> None:
        """Emit a `Renaming`, and change these rows' names and whatever play has noted of them."""

    @abstractmethod
    def drop(self, table: str, row: Any) -> None: ...

    @abstractmethod
    def check_renaming(self, table: str, row: Any, name: str) -> None:
        """Refuse it, if the rules do not allow it now."""

    @abstractmethod
    def in_play(self, table: str, row: Any) -> str:
        """What in play depends on this row, such as "Bo holds it", or "" if nothing does."""

    def renaming_waits(self, table: str, row: Any) -> str:
        """Why this row must keep its name for the moment, or "" if it need not."""
        return ""

    def has(self, table: str, key: str) -> bool:
        """A game overrides this where it can tell without reading the row itself."""
        return self.get(table, key) is not None

    def named(self, table: str, name: str) -> Any:
        """The row that a GM means by this name, or `UnknownName`."""
        return self._existing(table, name)

    def editor(self, command: Add | Edit) -> Editor:
        """Reads and checks the values that this command gives."""
        return Editor({})

    def add(self, command: Add, row: Any) -> None:
        """Emit all that this command leads to. The row is checked, and its name is free."""
        self.write(command.table, None, row)

    def report(self, command: Edit, change: str) -> list[Event]:
        """An edit's `events`, with any that put `change` into the history."""
        return self.events

    def emit(self, *events: Event) -> None:
        for event in events:
            self._evolve(self.state, event)
            self.events.append(event)

    @contextmanager
    def part(self) -> Iterator[None]:
        """One part of a merge. What it reads is `used` only if it comes to some event."""
        count = len(self.events)
        with self.state.untraced_reads() as reads:
            yield
        if len(self.events) > count:
            self.used |= reads

    def say(
        self,
        text: str,
        *,
        conflict: bool = False,
        note: bool = False,
        details: tuple[str, ...] = (),
    ) -> None:
        self.changes.append(Change(text, conflict, note, details))

    def edit(self, table: str, old: Record, new: Record) -> None:
        """Change any of a row's fields, its name included."""
        under_old_name = replace(new, name=old.name)
        if under_old_name != old or new.name == old.name:
            self.write(table, old, under_old_name)
        if new.name != old.name:
            self.rename(table, {fold(old.name): new.name})

    def rename(self, table: str, names: dict[str, str]) -> None:
        """All at once, so that two rows can change places. The old names are folded."""
        for key, name in names.items():
            twice = sum(fold(other) == fold(name) for other in names.values()) > 1
            if twice or (fold(name) not in names and self.get(table, fold(name))):
                message = f"The name '{name}' is already taken: choose another."
                raise Refusal("name_taken", "", message)
            self.check_renaming(table, self.get(table, key), name)
        self.before.read_mentions(*names, *map(fold, names.values()))
        with self.state.untraced_reads():
            tables = {each: self.rows(each) for each in tables_of(self.scenario_type)}
            wanted = renamed(referring_anew(tables, table, names), table, names)
        self.relabel(table, names)
        with self.state.untraced_reads():
            pairs = ((each, row) for each, rows in wanted.items() for row in rows)
            changed = [(each, row) for each, row in pairs if self.get(each, fold(row.name)) != row]
        self.following = True
        for each, row in changed:
            self.write(each, self.get(each, fold(row.name)), row)
        self.following = False

    def remove(self, table: str, name: str) -> Record:
        row = self._existing(table, name)
        if why := self.needed(table, [row]).get(fold(name)):
            raise Refusal("in_use", "", f"{row.name} cannot be removed, because {why}.")
        self.drop(table, row)
        return row

    def needed(self, table: str, rows: Collection[Record]) -> dict[str, str]:
        """Why each of these rows must stay, by folded name, if all the others go."""
        if not rows:
            return {}
        found = {fold(row.name): why for row in rows if (why := self.in_play(table, row))}
        going = {fold(row.name) for row in rows} - found.keys()
        self.before.read_mentions(*going)
        with self.state.untraced_reads():
            naming = [(each, row) for each in self._naming(table) for row in self.rows(each)]
        while True:  # a row that stays keeps the rows that it names, and so on
            users: dict[str, list[str]] = {}
            for each, row in naming:
                if each != table or fold(row.name) not in going:
                    for field, _, name in references(row):
                        if field.refers == table and fold(name) in going:
                            users.setdefault(fold(name), []).append(row.name)
            if not users:
                return found
            for key, names in users.items():
                found[key] = f"it is still listed for {some(names)}"
            going -= users.keys()

    def _existing(self, table: str, name: str) -> Record:
        row: Record | None = self.get(table, fold(name))
        if row is None:
            raise UnknownName(noun_of(table), name, (each.name for each in self.rows(table)))
        return row

    def _naming(self, table: str) -> list[str]:
        """The tables that have a field for the names of this one's rows."""
        tables: Mapping[str, Any] = tables_of(self.scenario_type)
        return [t for t, fields in tables.items() if any(table in f.kinds for f in fields.values())]


def some(names: Collection[str]) -> str:
    """Gives "Ada and Bo", or "Ada, Bo, Cy and 9 others"."""
    unique = list(dict.fromkeys(names))
    return listed(unique if len(unique) < 5 else [*unique[:3], f"{len(unique) - 3} others"])
