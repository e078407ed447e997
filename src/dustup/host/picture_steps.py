"""A GM's change to the pictures is a step in the log, and undoing it puts the bytes back."""

from collections.abc import Mapping, Sequence

from dustup.core.commands import Command
from dustup.core.history import GMS, Entry, as_news
from dustup.core.pictures import Picture
from dustup.core.records.tables import some
from dustup.engine.game import Engine
from dustup.engine.log import PictureChanged
from dustup.engine.recorder import Sender
from dustup.store import pictures
from dustup.store.records import is_printed
from dustup.store.transaction import Transaction


def changes(
    key: str, had: Mapping[str, pictures.Listed], new: Sequence[Picture]
) -> list[PictureChanged]:
    return [
        PictureChanged(id_, picture.name, "replaced" if id_ in had else "added")
        for id_, picture in pictures.changed(key, had, new).items()
    ]


def in_words(change: PictureChanged) -> str:
    return f"The picture '{change.name}' is {change.how}"


def keep(
    engine: Engine,
    tx: Transaction,
    new: Sequence[Picture],
    gm: Sender,
    now: int,
    command: Command | None = None,
) -> None:
    """Add or replace the GMs' pictures, in one step with `command`. Raises `BadInput`."""
    engine.advance(now)  # so that the next row is this step's
    events, step = changes(tx.record.key, pictures.catalogue(tx), new), engine.progress.head + 1
    for event in events:
        pictures.set_aside(tx, event.id, step)
    pictures.keep(tx, new)
    entries = [Entry(" ".join(f"{in_words(each)}." for each in events), kind="gm")] * bool(events)
    if events and is_printed(tx.notes("")):
        names = some([f"'{each.name}'" for each in events])
        text = f"If you have printed anything that shows {names}, print it again."
        entries.append(as_news(Entry(text, kind="gm"), [GMS]))
    if command:
        engine.apply(command, gm, now, events, entries)
    elif events:
        engine.state.trace.reset()
        engine.record(events, now, sender=gm, entries=entries)


def remove(engine: Engine, tx: Transaction, old: pictures.Listed, gm: Sender, now: int) -> None:
    entry = Entry(f"{gm.name} removes the picture '{old.name}'.", kind="gm")
    engine.state.trace.reset()
    engine.record([PictureChanged(old.id, old.name, "removed")], now, sender=gm, entries=[entry])
    pictures.set_aside(tx, old.id, engine.progress.head)


def pictures_back(engine: Engine, tx: Transaction, stored: int) -> None:
    """Follow the undos among the rows after `stored`. The end of a practice keeps the pictures."""
    undos = (row for row in engine.log.rows[stored:] if row.voids and row.command["do"] != "start")
    lost: dict[str, str] = {}
    for step in sorted((seq for row in undos for seq in row.voids), reverse=True):
        for event in engine.log[step].events:
            if not isinstance(event, PictureChanged):
                continue
            lost.pop(event.id, None)
            if event.how == "added":
                pictures.remove(tx, [event.id])
            elif not pictures.bring_back(tx, event.id, step):
                lost[event.id] = f"'{event.name}'"
    if lost:
        text = f"There was no room to keep the earlier {some(lost.values())}: upload it again."
        entries = [as_news(Entry(text, kind="gm"), [GMS])]
        engine.record([], engine.progress.clock.wall, kind="fixed", entries=entries)
