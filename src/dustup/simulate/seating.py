"""Names that are removed and added again, and restores. Access that has ended must stay ended."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from dustup.core.records.fields import fields_of
from dustup.engine.game import Engine
from dustup.host.loaded_game import LoadedGame
from dustup.host.seats import has_left
from dustup.simulate.violation import require
from dustup.store import Store, schema
from dustup.store.copies import transfer
from dustup.store.copies.backups import private_store

RECASTS, RESTORES = 0.01, 0.01  # the chance of each, at each step
_TABLES = schema.games, schema.seats, schema.notes  # all that says who gets in


class Seating:
    def __init__(self, tally: Counter[str], seed: int) -> None:
        self._tally, self._rng = tally, Random(f"seating {seed}")
        self._head = 0  # the last row that was followed
        self._gone: set[str] = set()  # seats whose characters have left
        self._backups: list[dict[str, list[dict[str, Any]]]] = []

    def recast(self, game: LoadedGame) -> Iterator[dict[str, Any]]:
        """Now and then, the GM's commands that add a name twice. Send each before the next."""
        if self._rng.random() >= RECASTS:
            return
        name = f"Understudy {game.engine.progress.head}"
        yield (add := _addition(game.engine, name))
        if _is_cast(game.engine, name):
            remove = {"do": "remove", "table": "characters", "name": name}
            yield self._rng.choice([remove, {"do": "undo"}])
            self._tally["names added again"] += not _is_cast(game.engine, name)
            yield add

    def follow(self, game: LoadedGame) -> None:
        """Only an undo brings a character back to their seat."""
        rows, self._head = game.engine.log.rows[self._head :], game.engine.progress.head
        gone = {seat.id for seat in game.seats.values() if has_left(game.engine, seat)}
        if not any(row.voids for row in rows):
            back = sorted(game.seats[seat].name for seat in self._gone - gone)
            require(not back, "leak", f"an earlier player's link opens the new {', '.join(back)}")
        self._gone = gone

    def restore(self, game: LoadedGame) -> None:
        """Now and then, restore an earlier backup. Play goes on, so it is done to a copy."""
        if self._backups and self._rng.random() >= RESTORES:
            return
        with game.store.database.instant() as source:
            rows = {t.name: [*map(dict, source.execute(t.select()).mappings())] for t in _TABLES}
        if self._backups:
            self._tally["restores"] += 1
            with _holding(rows) as server:
                for _ in range(self._rng.randint(1, 2)):
                    self._restore_on(server, game)
        self._backups.append(rows)

    def _restore_on(self, server: Store, game: LoadedGame) -> None:
        if self._rng.random() < 0.5:
            transfer.delete_if_unchanged(server.database, server.games()[0])
        with _holding(self._rng.choice(self._backups)) as backup:
            transfer.copy_games(backup.database, server.database, [game.id], 0, lambda *_: None)
        with server.read(game.id) as tx:
            cast = {seat.character for seat in tx.seats()}
        for seat in game.seats.values():
            opens = server.seat(token=seat.token) is not None
            if seat.revoked:
                require(not opens, "leak", f"a restore let {seat.name}'s old link in again")
            elif seat.character in cast:
                require(opens, "lost write", f"a restore shut {seat.name} out")


def _is_cast(engine: Engine, name: str) -> bool:
    return any(member.name == name for member in engine.system.cast(engine.state))


def _addition(engine: Engine, name: str) -> dict[str, Any]:
    """Whatever else a character must have is as the first one's."""
    model = engine.system.export(engine.state).characters[0]
    record: type = type(model)
    needed = (each for each in fields_of(record).values() if each.required)
    given = {each.written: getattr(model, each.name) for each in needed}
    return given | {"do": "add_character", "name": name}


@contextmanager
def _holding(rows: dict[str, list[dict[str, Any]]]) -> Iterator[Store]:
    with private_store(None) as store:
        with store.database.write() as connection:
            schema.metadata.create_all(connection)
            for table in _TABLES:
                if rows[table.name]:
                    connection.execute(table.insert(), rows[table.name])
        yield store
