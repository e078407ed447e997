"""A correction's pictures follow its command, and a note sees that they do so after a crash."""

import time
from contextlib import suppress

import sqlalchemy as sa

from dustup.errors import BadInput
from dustup.store.large.settling import FORSAKEN
from dustup.store.pictures import keep_many, previewed
from dustup.store.schema import notes
from dustup.store.store import Store

_NOTE = "pictures owed "  # and the preview that holds them


def owe(store: Store, game: str, preview: str, receipt: str) -> None:
    """`receipt` is the key of the command that they wait for, or "" if there is none."""
    store.note(_NOTE + preview, f"{int(time.time())} {receipt}", game)


def forget(store: Store, game: str, preview: str) -> None:
    store.note_if_possible(_NOTE + preview, "", game)


def overdue(store: Store, idle: int) -> list[tuple[str, str]]:
    """The games and previews that have waited `idle` seconds, and whose command was carried out.

    Any whose command was refused, or never came, is forgotten.
    """
    with store.database.read() as connection:
        found = connection.execute(sa.select(notes).where(notes.c.name.startswith(_NOTE))).all()
    due = []
    for note in found:
        since, _, key = note.value.partition(" ")
        preview, age = note.name.removeprefix(_NOTE), abs(time.time() - int(since))
        if age < idle:
            continue
        with store.read(note.game) as tx:
            receipt = tx.receipts([key]).get(key)
        if not key or (receipt and receipt.status == 200):
            due.append((note.game, preview))
        elif receipt or age >= FORSAKEN:
            forget(store, note.game, preview)
    return due


def deliver(store: Store, game: str, preview: str) -> None:
    with suppress(BadInput):  # other pictures have taken the room meanwhile
        keep_many(store, game, previewed.held(store, preview))
    forget(store, game, preview)
