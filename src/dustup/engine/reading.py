"""Reading a part of a log. Rows come one at a time, so that a long log is never in memory."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from dustup.core.events import Event
from dustup.engine.log import Outcome, Row, Undone

FIRST_STRIDE, LONGEST_STRIDE = 16, 256  # rows, when reading backwards


class Past:
    """The rows that a recorder's owner has taken from it."""

    def read(
        self, after: int, until: int, holding: Sequence[str] = (), shape: type = Row
    ) -> Iterator[Any]:
        """The rows that follow `after`, up to `until`.

        The rest are hints, to save work: a row need not be more than a `shape`, and it may be left
        out unless one of its values, such as a tag or an id, is among `holding`.
        """
        raise NotImplementedError


class InMemory(Past):
    def __init__(self, rows: Callable[[], Sequence[Row[Event]]]) -> None:
        self._rows = rows

    def read(
        self, after: int, until: int, holding: Sequence[str] = (), shape: type = Row
    ) -> Iterator[Any]:
        return iter(self._rows()[after:until])


def tags(*kinds: type[Event]) -> list[str]:
    return [str(kind.__struct_config__.tag) for kind in kinds]


class Log:
    """The first `kept` rows of a past, and then `later`."""

    def __init__(self, past: Past, kept: int, later: Sequence[Outcome[Event]] = ()) -> None:
        self._past, self._kept, self._later = past, kept, later
        self.head = later[-1].seq if later else kept

    def _read(
        self, after: int, until: int | None, holding: Sequence[str], shape: type
    ) -> Iterator[Any]:
        until = self.head if until is None else until
        if after < min(until, self._kept):
            yield from self._past.read(after, min(until, self._kept), holding, shape)
        yield from (row for row in self._later if after < row.seq <= until)

    def rows(
        self, after: int = 0, until: int | None = None, holding: Sequence[str] = ()
    ) -> Iterator[Row[Event]]:
        """Undone ones too. See `Past.read`."""
        return self._read(after, until, holding, Row)

    def outcomes(self, after: int, until: int) -> Iterator[Outcome[Event]]:
        return self._read(after, until, (), Outcome)

    def voids(self, after: int, until: int | None = None) -> set[int]:
        """What the undos among these rows took back, which is always earlier than they are."""
        undos = self._read(after, until, tags(Undone), Outcome)
        return {seq for row in undos if row.kind == "fixed" for seq in row.voids}

    def standing(self, after: int = 0, holding: Sequence[str] = ()) -> Iterator[Row[Event]]:
        """The rows that no undo has taken back."""
        void = self.voids(after)
        return (row for row in self.rows(after, None, holding) if row.seq not in void)

    def backwards(self) -> Iterator[Row[Event]]:
        until, stride = self.head, FIRST_STRIDE
        while until:
            after = max(0, until - stride)
            yield from reversed(list(self.rows(after, until)))
            until, stride = after, min(2 * stride, LONGEST_STRIDE)

    def standing_backwards(self) -> Iterator[Row[Event]]:
        void: set[int] = set()
        for row in self.backwards():
            void.update(row.voids)
            if row.seq not in void:
                yield row
