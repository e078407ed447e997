"""Whether a game is small enough to copy, replay or print in a few hundredths of a second."""

from collections.abc import Collection

import sqlalchemy as sa

from dustup.store.database import Database
from dustup.store.schema import games, log, pictures

FEW_ROWS, FEW_LOG_BYTES, FEW_PICTURE_BYTES = 300, 128 << 10, 1 << 20


def is_small(database: Database, chosen: Collection[str] | None = None) -> bool:
    """These games together, or all of them."""
    measures = (
        (games.c.id, games.c.head, FEW_ROWS),
        (log.c.game, sa.func.length(log.c.body), FEW_LOG_BYTES),
        (pictures.c.game, pictures.c.size, FEW_PICTURE_BYTES),
    )
    with database.read() as connection:
        for game, size, most in measures:
            select = sa.select(sa.func.sum(size))
            total = connection.scalar(select if chosen is None else select.where(game.in_(chosen)))
            if (total or 0) > most:
                return False
    return True
