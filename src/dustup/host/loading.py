"""From stored rows to a game in memory."""

import msgspec

from dustup.core.system import Dice, System, Systems
from dustup.engine.game import Engine
from dustup.engine.history import Item
from dustup.engine.log import FORMAT, row_decoder
from dustup.errors import BadInput
from dustup.host.dice import system_dice
from dustup.store import Store
from dustup.store.records import GameRecord
from dustup.store.transaction import Transaction

_decode_item = msgspec.json.Decoder(Item).decode


class Unreadable(BadInput):
    """A stored game is damaged, or comes from a newer release."""


def system_of(systems: Systems, record: GameRecord) -> System:
    if record.system not in systems:
        cause = f"this release of dustup has no rules called {record.system!r}"
        raise Unreadable(f"Game {record.id}: {cause}. Upgrade dustup.")
    return systems[record.system]


def load_engine(systems: Systems, tx: Transaction, dice: Dice = system_dice) -> Engine:
    record = tx.record
    if record.format > FORMAT:
        raise Unreadable(f"Game {record.id}: a newer release of dustup wrote it. Upgrade dustup.")
    engine = Engine(system_of(systems, record), record.key, dice)
    load_new_rows(engine, tx)
    return engine


def load_new_rows(engine: Engine, tx: Transaction) -> None:
    head = engine.progress.head
    try:
        rows = list(map(row_decoder(engine.system).decode, tx.rows(head)))
        items = list(map(_decode_item, tx.items(head)))
    except (msgspec.DecodeError, UnicodeError, TypeError) as error:
        cause = f"its log is damaged, or a newer release wrote it ({error})"
        raise Unreadable(
            f"Game {tx.game}: {cause}. The operator can restore a sound copy."
        ) from None
    if head + len(rows) != tx.record.head:
        raise Unreadable(f"Game {tx.game}: rows are missing from its log. Restore a backup.")
    engine.load(rows, items)


def require_game(store: Store, game: str) -> None:
    known = [record.id for record in store.games()]
    if game not in known:
        there = f"It has {', '.join(known)}." if known else "It is empty."
        raise BadInput(f"{store.database.name}: there is no game '{game}'. {there}")


def read_game(systems: Systems, store: Store, game: str) -> Engine:
    """A stored game, to look at only. Raises `BadInput` if there is none of this id."""
    require_game(store, game)
    with store.read(game) as tx:
        return load_engine(systems, tx)
