"""The copy that is kept before a game is renamed, written over or deleted."""

import asyncio
from datetime import UTC, datetime
from pathlib import Path

from dustup.backup.copies import Unsound, back_up, back_up_unchecked
from dustup.core.names import plain_letters
from dustup.core.system import Systems
from dustup.errors import BadInput
from dustup.host.clocks import wall_clock
from dustup.host.host import Host
from dustup.store import Store
from dustup.store.copies.backups import remove_unfinished
from dustup.store.records import GameRecord


def kept_folder(store: Store) -> Path:
    folder = store.local_path("kept")
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{folder}: no copy can be kept here: {error.strerror}.") from None
    return folder


async def keep_copy(host: Host, game: GameRecord, before: str) -> None:
    """`before` is a word for what is about to happen. No kept copy is ever written over."""
    stem = _stem(game, before, host.runtime.clock())
    folder = await asyncio.to_thread(kept_folder, host.store)
    try:
        await host.jobs.start(_write, host.systems, host.store, game.id, folder, stem)
    finally:
        await asyncio.to_thread(remove_unfinished, folder, stem)


def keep_copy_here(systems: Systems, store: Store, game: GameRecord, before: str) -> Path:
    """As `keep_copy`, for a process that serves nobody."""
    return _write(systems, store, game.id, kept_folder(store), _stem(game, before, wall_clock()))


def _stem(game: GameRecord, before: str, now: int) -> str:
    title = "-".join(plain_letters(game.title, "_", " ").split())[:40] or game.system
    when = datetime.fromtimestamp(now // 1000, UTC)
    return f"{title}-{game.id}-before-{before}-{when:%Y%m%d-%H%M%S}"


def _write(systems: Systems, store: Store, game: str, folder: Path, stem: str) -> Path:
    path, number = folder / f"{stem}.db", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}.db"
    try:
        back_up(systems, store, path, game)
    except Unsound:  # a damaged game is the very one to be written over
        back_up_unchecked(store, path, game)
    return path
