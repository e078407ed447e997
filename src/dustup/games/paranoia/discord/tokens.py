"""A game's bot token. It lies in a file beside the database, which no backup holds."""

import os
from contextlib import suppress
from pathlib import Path

from dustup.errors import BadInput
from dustup.store import Store
from dustup.store.private import create_private

VARIABLE = "DUSTUP_DISCORD_TOKEN"


def _file(store: Store, game: str) -> Path:
    return store.local_path(f"discord-{game}")


def of_server() -> str:
    return os.environ.get(VARIABLE, "").strip()


def read(store: Store, game: str) -> str:
    with suppress(OSError, UnicodeError):
        return of_server() or _file(store, game).read_text("ascii")
    return ""


def keep(store: Store, game: str, token: str) -> None:
    path = _file(store, game)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        create_private(path)
        path.write_text(token, "ascii")
    except OSError as error:
        raise BadInput(f"The token cannot be saved in {path}: {error.strerror}.") from None


def forget(store: Store, game: str) -> None:
    with suppress(OSError):
        _file(store, game).unlink()
