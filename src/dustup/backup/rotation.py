"""Automatic copies of a database, to dustup's own folder or to one that may come and go."""

import asyncio
import logging
import re
import threading
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from functools import partial
from hashlib import blake2s
from pathlib import Path

from filelock import FileLock

from dustup.backup.copies import Unsound, back_up, back_up_unchecked
from dustup.backup.room import make_room
from dustup.core.system import Systems
from dustup.errors import BadInput
from dustup.host.host import Host
from dustup.jobs.pool import JobFailed
from dustup.store import Store, StoreDown
from dustup.store.copies.backups import remove_unfinished
from dustup.store.records import GameRecord

EVERY = 60.0  # seconds
LAST_COPY = 1.0  # seconds that a stopping server waits for one more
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


def usual_folder(store: Store) -> Path:
    return store.local_path("copies")


class Rotation:
    def __init__(
        self, store: Store, folder: Path | None, every: float = EVERY, demos: Collection[str] = ()
    ) -> None:
        """With no `folder` they go to the usual one, once there is a game besides the `demos`."""
        self.folder, self.usual = folder or usual_folder(store), folder is None
        self._demos = demos
        self.latest: Path | None = None
        self.copied_at: int | None = None
        self.trouble = ""
        self._store = store
        self._every = every
        # Two databases can share a folder, and an empty one never pushes out a lost one's copies.
        self._prefix = f"dustup-{blake2s(store.lasting_name().encode()).hexdigest()[:6]}-"
        self._copied: object = None  # the games as they stood for the latest copy
        self._copying = asyncio.Lock()

    async def run(self, host: Host) -> None:
        try:
            while True:
                began = time.monotonic()
                await self.copy(host)
                await asyncio.sleep(max(self._every, 20 * (time.monotonic() - began)))
        finally:
            if host.closing and not self._copy_in_haste(host):
                logger.warning("%s may lack the latest play: run 'dustup backup'.", self.folder)

    async def copy(self, host: Host) -> None:
        """Make a copy if anything has changed. Trouble is reported, never raised.

        Only a worker touches the folder, since a stick can hang.
        """
        async with self._copying:
            try:
                games, now = await host.read_games(), host.runtime.clock()
                if self._has_nothing_to_keep(games):
                    self._copied, self.trouble = games, ""
                    return
                path = await host.jobs.start(self._job(host.systems, games, now))
            except (BadInput, StoreDown, OSError) as error:
                if not self.trouble or (_HARM in str(error) and _HARM not in self.trouble):
                    logger.warning("Automatic backups are failing, but play goes on. %s", error)
                self.trouble = str(error)
                if isinstance(error, JobFailed):
                    with suppress(JobFailed):
                        await host.jobs.start(remove_unfinished, self.folder, self._prefix)
                return
            if self.trouble:
                logger.warning("Automatic backups are working again.")
            if games != self._copied or path != self.latest:
                self.latest, self._copied, self.copied_at = path, games, now
            self.trouble = ""

    async def is_up_to_date(self, host: Host) -> bool:
        return not self.trouble and self._copied == await host.read_games()

    def _has_nothing_to_keep(self, games: Sequence[GameRecord]) -> bool:
        return self.usual and all(game.id in self._demos for game in games)

    def _job(self, systems: Systems, games: object, now: int) -> Callable[[], Path]:
        current = self.latest if games == self._copied else None
        return partial(_add_copy, systems, self._store, self.folder, self._prefix, now, current)

    def _copy_in_haste(self, host: Host) -> bool:
        """A stopping server has no time for a worker to start. Gives whether the copy was made."""
        made = threading.Event()

        def copy() -> None:
            with suppress(BadInput, StoreDown, OSError):
                if not self._has_nothing_to_keep(games := self._store.games()):
                    self._job(host.systems, games, host.runtime.clock())()
                made.set()

        copying = threading.Thread(target=copy, name="last copy", daemon=True)
        copying.start()
        copying.join(LAST_COPY)
        return made.is_set()


def _add_copy(
    systems: Systems, store: Store, folder: Path, prefix: str, now: int, current: Path | None
) -> Path:
    """Gives the latest copy, which is `current` if that is still there."""
    # No other is made here: with the stick unplugged, it would be on the laptop's own disk.
    if folder == usual_folder(store):
        folder.mkdir(0o700, parents=True, exist_ok=True)
    if not folder.is_dir():
        raise BadInput(f"{folder}: there is no such folder. Plug it in, or make it.")
    if current and current.exists():
        return current
    with ExitStack() as held:  # several processes can serve one database
        with suppress(
            OSError, NotImplementedError
        ):  # a stick may have room where this disk has none
            held.enter_context(FileLock(store.local_path("copying")))
        return _write_and_thin(systems, store, folder, prefix, now)


def _write_and_thin(systems: Systems, store: Store, folder: Path, prefix: str, now: int) -> Path:
    remove_unfinished(folder, prefix)
    ours = *_copies(folder, prefix + _EARLIER).values(), *_copies(folder, prefix).values()
    make_room(store, folder, sorted(ours))
    stamp = datetime.fromtimestamp(now // 1000, UTC).strftime(_STAMP)
    path = folder / f"{prefix}{stamp}.db"
    try:
        back_up(systems, store, path)
    except Unsound as error:
        raise BadInput(_salvage(store, folder, prefix, error)) from None
    # After a wrong date, the last name must still be the latest copy's.
    for ahead, copy in _copies(folder, prefix).items():
        if ahead > stamp:
            copy.replace(folder / f"{prefix}{_EARLIER}{ahead}.db")
    for copies in (_copies(folder, prefix), _copies(folder, prefix + _EARLIER)):
        for old in copies.keys() - worth_keeping(copies):
            copies[old].unlink()
    return path


def _copies(folder: Path, prefix: str) -> dict[str, Path]:
    ours = re.compile(rf"{prefix}(\d{{8}}-\d{{6}})\.db")
    return {m[1]: each for each in folder.iterdir() if (m := ours.fullmatch(each.name))}


def _salvage(store: Store, folder: Path, prefix: str, error: Unsound) -> str:
    """One damaged game must not leave the others without a copy. Gives what to say."""
    words = f"The database is damaged. {error.messages[0]}"
    if copies := _copies(folder, prefix):
        words += f" The sound copies are kept, and the latest is {copies[max(copies)].name}."
    if error.sound_games:
        path = folder / f"{prefix}{_DAMAGED}.db"
        back_up_unchecked(store, path)
        words += f" The games that are still sound can be restored from {path.name}."
    return words
