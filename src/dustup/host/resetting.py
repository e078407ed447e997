"""Following a calendar that has been set, so that no countdown changes."""

import logging

import sqlalchemy as sa

from dustup.core.system import Systems
from dustup.host.loading import load_engine
from dustup.store.schema import games
from dustup.store.transaction import Transaction


def move_games(systems: Systems, connection: sa.Connection, by: int) -> None:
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
        engine.move_clock(by)
        tx.append(engine.take(), engine.deadline(), engine.state.title.get())
