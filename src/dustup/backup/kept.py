"""The copy that is kept before a game is renamed, written over or deleted."""

import re
from datetime import UTC, datetime
from pathlib import Path

from dustup.backup.copies import Unsound, back_up, back_up_unchecked
from dustup.core.system import Systems
from dustup.errors import BadInput
from dustup.host.beside import beside
from dustup.store import Store, transfer
from dustup.store.records import GameRecord


def kept_folder(store: Store) -> Path:
    folder = beside(store, "kept")
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{folder}: no copy can be kept here: {error.strerror}.") from None
    return folder


def keep_copy(systems: Systems, store: Store, game: GameRecord, before: str, now: int) -> Path:
    """`before` is a word for what is about to happen. No kept copy is ever written over."""
    title = "-".join(re.findall(r"\w+", game.title))[:40] or game.system
    when = datetime.fromtimestamp(now // 1000, UTC)
    stem = f"{title}-{game.id}-before-{before}-{when:%Y%m%d-%H%M%S}"
    folder, number = kept_folder(store), 1
    path = folder / f"{stem}.db"
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}.db"
    try:
        back_up(systems, store, path, game.id)
    except Unsound:  # a damaged game is the very one to be written over
        back_up_unchecked(store, path, game.id)
    return path


def delete_game(systems: Systems, store: Store, game: GameRecord, now: int) -> Path:
    """Gives the copy."""
    path = keep_copy(systems, store, game, "deleting", now)
    transfer.delete_if_unchanged(store.database, game)
    return path
