"""Tables that trace more finely than by key, so that a step depends on no more than it used."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from dustup.core.state import State, Table

T = TypeVar("T")


class NamingTable(Table[T]):
    """Its values name other things. It notes each such `State.mention`."""

    __slots__ = ("_mentions", "_names")

    def __init__(
        self, state: State, name: str, kind: Any, names: Callable[[T], Iterable[str]]
    ) -> None:
        super().__init__(name, kind, state.trace)
        self._mentions, self._names = state.mentions, names
        state.tables[name] = self

    def __setitem__(self, key: str, value: T) -> None:
        super().__setitem__(key, value)
        for name in self._names(value):
            self._mentions[name].add(self._prefix + key)


class PartedTable(Table[T]):
    """Each row is also traced as a table of its `parts`, so that a step can use one part alone.

    The row's plain key is written only when the row goes. Steps stored by version 1.0
    wrote it for any change, so every reader reads it too.
    """

    __slots__ = ("_mentions", "_name", "_names", "_parts")

    def __init__(
        self,
        state: State,
        name: str,
        kind: Any,
        parts: Callable[[T], Mapping[str, object]],
        names: Callable[[T], Iterable[str]] = lambda _value: (),
    ) -> None:
        super().__init__(name, kind, state.trace)
        self._mentions, self._name, self._names, self._parts = state.mentions, name, names, parts
        state.tables[name] = self

    def _keys(self, key: str, part: str = "") -> tuple[str, str]:
        return self._prefix + key, f"{self._name}:{key}/{part}"

    def for_part(self, key: str, part: str) -> T:
        """The row, for a caller that looks at nothing else in it."""
        self._trace.reads.update(self._keys(key, part))
        return self.rows[key]

    def __getitem__(self, key: str) -> T:
        return self.for_part(key, "")

    def get(self, key: str, part: str = "") -> T | None:
        self._trace.reads.update(self._keys(key, part))
        return self.rows.get(key)

    def __contains__(self, key: str) -> bool:
        return self.get(key) is not None

    def __setitem__(self, key: str, value: T) -> None:
        self.get(key)  # a whole value repeats every part, so it has read them all
        self._wrote(key, "*")  # it may differ in nothing but order or spelling
        self.change_parts(key, value)

    def change_parts(self, key: str, value: T) -> None:
        """For an event that holds only the parts that change."""
        old = self._parts(self.rows[key]) if key in self.rows else {}
        new, missing = self._parts(value), object()
        self._trace.reads.add(self._prefix + key)
        for part in old.keys() | new.keys():
            if old.get(part, missing) != new.get(part, missing):
                self._wrote(key, part)
        for name in self._names(value):
            self._mentions[name].update(self._keys(key))
        self.version += 1
        self.rows[key] = value

    def _wrote(self, key: str, part: str) -> None:
        # The second is for those who went through the whole table.
        self._trace.writes.update((self._keys(key, part)[1], f"{self._prefix}{key} {part}"))

    def discard(self, key: str) -> None:
        self.get(key)
        super().discard(key)
