"""Automatic copies of a SQLite database, to a folder that may come and go."""

import asyncio
import logging
import re
import threading
import time
from collections.abc import Iterable
from datetime import UTC, datetime
from hashlib import blake2s
from pathlib import Path

from dustup.aside import jobs
from dustup.backup.copies import Unsound, back_up, back_up_unchecked
from dustup.core.system import Systems
from dustup.errors import BadInput
from dustup.host.host import Host
from dustup.store import Store, StoreDown
from dustup.store.backups import UNFINISHED

EVERY = 60.0  # seconds
LAST_COPY = 1.0  # seconds that a stopping server waits for one more
_PATIENCE = 30.0  # seconds that someone waits for a copy that they asked for
_STAMP = "%Y%m%d-%H%M%S"
# The latest 10 copies stay, and the last of each of 12 hours and of 14 days that have any.
_KEPT = {len("YYYYMMDD-HHMMSS"): 10, len("YYYYMMDD-HH"): 12, len("YYYYMMDD"): 14}
_EARLIER, _DAMAGED = "-earlier-", "-damaged"  # these sort before any date
_HARM = "is damaged"

logger = logging.getLogger("dustup")


def worth_keeping(stamps: Iterable[str]) -> set[str]:
    kept: set[str] = set()
    for length, most in _KEPT.items():
        last_of_each = {stamp[:length]: stamp for stamp in sorted(stamps)}
        kept.update(list(last_of_each.values())[-most:])
    return kept


class Rotation:
    def __init__(self, store: Store, folder: Path, every: float = EVERY) -> None:
        if not store.database.sqlite:
            raise BadInput("--backups is for SQLite. With PostgreSQL, schedule 'dustup backup'.")
        self.folder = folder
        self.latest: Path | None = None
        self.copied_at: int | None = None
        self.trouble = ""
        self._store = store
        self._every = every
        # Two databases can share a folder, and an empty one never pushes out a lost one's copies.
        self._prefix = f"dustup-{blake2s(store.operator_token().encode()).hexdigest()[:6]}-"
        self._copied: object = None  # the games as they stood for the latest copy
        self._copying = threading.Lock()
        self._stopping = False

    async def run(self, host: Host) -> None:
        stop = threading.Event()

        def work() -> None:
            while not stop.is_set():
                began = time.monotonic()
                self.turn(host.systems, host.runtime.clock())
                stop.wait(max(self._every, 20 * (time.monotonic() - began)))
            self.turn(host.systems, host.runtime.clock())

        # A thread of its own: a stick that hangs must hold up neither play nor Ctrl-C.
        copying = threading.Thread(target=work, name="backups", daemon=True)
        copying.start()
        try:
            await asyncio.Event().wait()
        finally:
            self._stopping = True
            stop.set()
            copying.join(LAST_COPY)
            if copying.is_alive() or self.trouble:
                logger.warning("%s may lack the latest play: run 'dustup backup'.", self.folder)

    def catch_up(self, systems: Systems, now: int) -> bool:
        """Whether the folder now has the games as they stand. It blocks, but not for good."""
        copying = threading.Thread(target=self.turn, args=(systems, now), daemon=True)
        copying.start()
        copying.join(_PATIENCE)
        return not (copying.is_alive() or self.trouble)

    def turn(self, systems: Systems, now: int) -> None:
        """Make a copy if anything has changed. Trouble is reported, never raised."""
        try:
            with self._copying:
                self._copy(systems, now)
        except (BadInput, StoreDown, OSError) as error:
            if not self.trouble or (_HARM in str(error) and _HARM not in self.trouble):
                logger.warning("Automatic backups are failing, but play goes on. %s", error)
            self.trouble = str(error)
        else:
            if self.trouble:
                logger.warning("Automatic backups are working again.")
            self.trouble = ""

    def _copy(self, systems: Systems, now: int) -> None:
        # Never made here: with the stick unplugged, it would be on the laptop's own disk.
        if not self.folder.is_dir():
            raise BadInput(f"{self.folder}: there is no such folder. Plug it in, or make it.")
        games = self._store.games()
        if self.latest and self._copied == games and self.latest.exists():
            return
        for leftover in self.folder.glob(f".{self._prefix}*{UNFINISHED}*"):
            leftover.unlink()
        stamp = datetime.fromtimestamp(now // 1000, UTC).strftime(_STAMP)
        path = self.folder / f"{self._prefix}{stamp}.db"
        try:
            # The last copy of all has no time for a worker to start.
            small = self._stopping or self._store.small()
            jobs.run(back_up, systems, self._store, path, small=small)
        except Unsound as error:
            raise BadInput(self._salvage(error)) from None
        self.latest, self._copied, self.copied_at = path, games, now
        # After a wrong date, the last name must still be the latest copy's.
        for ahead, copy in self._copies().items():
            if ahead > stamp:
                copy.replace(self.folder / f"{self._prefix}{_EARLIER}{ahead}.db")
        for copies in (self._copies(), self._copies(_EARLIER)):
            for old in copies.keys() - worth_keeping(copies):
                copies[old].unlink()

    def _copies(self, mark: str = "") -> dict[str, Path]:
        ours = re.compile(rf"{self._prefix}{mark}(\d{{8}}-\d{{6}})\.db")
        return {m[1]: each for each in self.folder.iterdir() if (m := ours.fullmatch(each.name))}

    def _salvage(self, error: Unsound) -> str:
        """One damaged game must not leave the others without a copy. Gives what to say."""
        words = f"The database is damaged. {error.messages[0]}"
        if copies := self._copies():
            words += f" The sound copies are kept, and the latest is {copies[max(copies)].name}."
        if error.sound_games:
            path = self.folder / f"{self._prefix}{_DAMAGED}.db"
            jobs.run(back_up_unchecked, self._store, path, small=self._store.small())
            words += f" The games that are still sound can be restored from {path.name}."
        return words
