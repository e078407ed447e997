"""The ids that characters have had. Seats and history go by id, so no newcomer may get one."""

from collections.abc import Sequence
from functools import cached_property

from dustup.core.events import Event
from dustup.engine.log import Row


class SpentIds:
    """Whoever has left the cast, by a removal or an undo, is in the `writes` of some row.

    `repeats` is a row that is being made again after a practice. Its characters are not new.
    """

    def __init__(self, rows: Sequence[Row[Event]], cast_table: str, repeats: int = 0) -> None:
        self._rows, self._prefix, self._repeats = rows, cast_table + "/", repeats

    def __contains__(self, id_: object) -> bool:
        return f"{self._prefix}{id_}" in self._keys

    @cached_property
    def _keys(self) -> set[str]:
        keys = {key for row in self._rows for key in row.writes if key.startswith(self._prefix)}
        return keys.difference(self._rows[self._repeats - 1].writes) if self._repeats else keys
