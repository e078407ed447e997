"""A store whose next commit can be made to fail, and dice that can be put back."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Literal

import sqlalchemy as sa

from dustup.store import Store, StoreDown
from dustup.store.transaction import Transaction

Fault = Literal["failed commit", "doubtful commit", "full disk"]


class FaultyStore(Store):
    def __init__(self, path: str) -> None:
        super().__init__(path)
        self.fault: Fault | None = None
        self.struck: Fault | None = None
        # No power is cut here, so waiting for the disk would only make the run longer.
        self.database.close()
        sa.event.listen(
            self.database.engine, "connect", lambda made, _: made.execute("PRAGMA synchronous=OFF")
        )
        self._blank = Path(path).read_bytes()

    def empty(self) -> None:
        """Make the file as it was when it was new."""
        self.database.close()
        self.fault = self.struck = None
        path = Path(self.database.name)
        for each in path.parent.glob(f"{path.name}*"):
            each.unlink()
        path.write_bytes(self._blank)

    @contextmanager
    def lock(self, game: str) -> Iterator[Transaction]:
        fault, self.fault = self.fault, None
        try:
            with super().lock(game) as tx:
                if fault == "full disk":  # SQLite's own error, at the first new page it needs
                    tx.connection.exec_driver_sql("PRAGMA max_page_count=1")
                yield tx
                if fault == "full disk":  # always, since the room in a page turns on random ids
                    tx.connection.exec_driver_sql("CREATE TABLE filler AS SELECT zeroblob(9999999)")
                if fault == "failed commit":
                    raise StoreDown("the commit failed")
            if fault == "doubtful commit":
                raise StoreDown("the commit went through, but its answer was lost")
        except StoreDown:
            self.struck = fault
            raise
        finally:
            if fault == "full disk":
                self.database.close()  # the limit ends with the connection


class ScriptDice:
    """The dice that a script with this seed gets, as long as unsaved rolls are put back."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._saved = self._random.getstate()
        self._rolled = False

    def __call__(self, sides: int) -> int:
        self._rolled = True
        return self._random.randint(1, sides)

    def settle(self, *, saved: bool) -> None:
        if self._rolled and saved:
            self._saved = self._random.getstate()
        elif self._rolled:
            self._random.setstate(self._saved)
        self._rolled = False
