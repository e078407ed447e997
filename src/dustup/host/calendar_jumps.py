"""Following a calendar that has been set, so that no countdown changes."""

import logging
from collections.abc import Sequence

import sqlalchemy as sa

from dustup.core.system import Systems
from dustup.engine import wrong_dates
from dustup.host.loading import load_engine
from dustup.store.schema import games
from dustup.store.transaction import Transaction

BY_HAND = 300_000  # milliseconds by which someone who sets a clock may miss


def overstated(downtime: Sequence[tuple[int, int]], by: int) -> tuple[tuple[int, int], int] | None:
    """The latest downtime that a start with a date too late by this much can have made."""
    for since, until in reversed(downtime):
        if 0 < by <= until - since + BY_HAND:
            return (since, until), min(by, until - since)
    return None


def move_games(
    systems: Systems,
    connection: sa.Connection,
    by: int,
    now: int,
    too_long: tuple[tuple[int, int], int] | None,
) -> None:
    """`now` and `too_long`, which is from `overstated`, are by the calendar as it has been set."""
    # In the order of their ids, as a restore locks them.
    for game in sorted(connection.scalars(sa.select(games.c.id)).all()):
        tx = Transaction(connection, game, lock=True)
        try:
            engine = load_engine(systems, tx)
        except sa.exc.SQLAlchemyError:
            raise
        except Exception as error:  # one damaged game must not hold the others back
            logging.getLogger("dustup").error("Game %s cannot be read: %s", game, error)
            continue
        wrong_dates.follow(engine, by, now)
        if too_long and not engine.system.downtime_pauses:
            wrong_dates.give_back(engine, *too_long, now)
        tx.append(engine)
