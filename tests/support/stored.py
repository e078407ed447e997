"""Small stored games, played through the host with a clock that moves only when told."""

import time
from contextlib import contextmanager
from itertools import count

import msgspec
import sqlalchemy as sa

from dustup.engine.history import Query
from dustup.engine.parse import parse_command
from dustup.games.registry import GAMES
from dustup.host.answers import Request
from dustup.host.loaded_game import LoadedGame
from dustup.host.loading import read_game
from dustup.host.new_games import new_game
from dustup.host.runtime import Runtime
from dustup.host.seats import hand_over
from dustup.host.watches import Watch
from dustup.store import schema, uptime, versions
from tests.support.importing import from_data

MINUTE = 60_000
HOUR = 60 * MINUTE
DAWN = 1_700_000_000_000

EDGE = {
    "system": "edge",
    "title": "Nuit à Київ",
    "cards": [{"name": "Wallet", "kind": "gear"}],
    "characters": [
        {"name": "Ada", "ov": 5, "dv": 5},
        {"name": "Bo", "ov": 1, "dv": 1, "cards": ["Wallet"]},
    ],
}
PARANOIA = {"system": "paranoia", "characters": [{"name": n} for n in ("Ada", "Bo", "Cy")]}


class Stored:
    """One process's hold on one game. Seats go by name."""

    def __init__(self, store, game, now=DAWN, wrong_by=0):
        self.store, self.now = store, now
        self.wrong_by = wrong_by  # the calendar, which leaves `now` as it is
        self.id = (
            game
            if isinstance(game, str)
            else new_game(GAMES.systems, store, from_data(game), now=now + wrong_by)
        )
        self.live = LoadedGame(
            Runtime(
                GAMES.systems, store, lambda: self.now + self.wrong_by, steady=lambda: self.now
            ),
            self.id,
        )
        self.live.runtime.heartbeat()
        self.live.refresh()
        self.system = self.live.engine.system

    def again(self, down_for=0, store=None, wrong_by=0):
        """The same game in a server that has just started."""
        return Stored(store or self.store, self.id, self.now + down_for, wrong_by)

    def wait(self, milliseconds):
        """Time passes with the server running."""
        runtime = self.live.runtime
        self.now += milliseconds
        grace, runtime.grace = runtime.grace, 10**15
        runtime.heartbeat()
        runtime.grace = grace
        self.live.refresh()

    def set_calendar(self, wrong_by):
        self.wrong_by = wrong_by
        self.wait(0)

    def seat(self, name):
        with self.store.read(self.id) as tx:
            return [seat for seat in tx.seats() if seat.name == name][-1]

    def request(self, seat, do, key="", **fields):
        if do != "adjust":  # which has a `by` of its own
            fields = {"as" if name == "by" else name: value for name, value in fields.items()}
        command = parse_command(self.system, {"do": do, **fields})
        return Request(self.seat(seat).id, command, key)

    def send(self, seat, do, key="", **fields):
        return self.live.run([self.request(seat, do, key, **fields)])[0]

    def do(self, seat, do, key="", **fields):
        answer = self.send(seat, do, key, **fields)
        assert answer.status == 200, answer.body

    def hand_over(self, name, *, with_private=False):
        seat, live = self.seat(name), self.live
        return live.commit(lambda tx: hand_over(tx, live.engine, seat, with_private=with_private))

    def watch(self, name):
        """As an open stream, whose `latest` is the seat's view."""
        seat = self.seat(name)
        watch = Watch(seat, lambda: self.live.view(seat.id))
        self.live.refresh()
        self.live.watches.add(watch, self.live.engine)
        return watch

    def changed_watches(self):
        return self.live.watches.update(self.live.engine)

    def pop_bo(self):
        self.do("GM", "attack", by="Ada", victim="Bo")
        self.do("Bo", "pass")
        self.do("Ada", "pass")
        self.do("GM", "finalize", character="Bo")

    def open_round(self):
        self.do("GM", "open_scene", name="Briefing")
        self.do("GM", "open_round")

    def view(self, seat="GM"):
        self.live.refresh()
        return self.live.view(self.seat(seat).id)

    def status(self, name):
        return self.view().characters[name].status

    def told(self, seat, **query):
        self.live.refresh()
        return self.live.history(self.live.reader(self.seat(seat).id), Query(**query))

    def texts(self, seat, **query):
        return [entry.text for entry in self.told(seat, **query)]

    def rows(self):
        return read_game(GAMES.systems, self.store, self.id).log.rows

    def announced(self):
        return self.texts("GM", kinds=("announcement",), limit=None)

    def timers_rung(self):
        return [row.events[0].timer for row in self.rows() if row.kind == "timer"]


def heartbeat(store, now, grace):
    """Some server runs at this time. Gives the downtime so far."""
    with store.database.write() as connection:
        return uptime.beat(connection, now, grace)


def everything(store, *but):
    """Every row of every table."""
    with store.database.read() as connection:
        return {
            name: sorted(map(tuple, connection.execute(sa.select(table))))
            for name, table in schema.metadata.tables.items()
            if name not in but
        }


def tamper(store, statement):
    with store.database.write() as connection:
        assert connection.execute(statement).rowcount


def copy_unmigrated(db, url):
    """Into PostgreSQL, as the earlier release would have stored it there."""
    source = sa.create_engine(f"sqlite:///{db}", poolclass=sa.NullPool)
    target = sa.create_engine(url.replace("://", "+psycopg://", 1), poolclass=sa.NullPool)
    with source.connect() as old, target.begin() as new:
        versions.upgrade(new, versions.revision(old, str(db)))
        (tables := sa.MetaData()).reflect(old)
        for name, table in tables.tables.items():
            rows = [row._asdict() for row in old.execute(sa.select(table))]
            if rows and name != "alembic_version":
                new.execute(table.insert(), rows)


@contextmanager
def full_disk(store, words="", after=0):
    """Writes fail as on a full disk, from the first with these `words` that is `after` so many."""
    writes, failing = count(), False

    def refuse(_connection, _cursor, statement, *_):
        nonlocal failing
        if writes and statement.startswith(("INSERT", "UPDATE", "DELETE")):
            failing |= next(writes) >= after and words in statement
            if failing:
                error = OSError("database or disk is full")
                error.sqlite_errorname = "SQLITE_FULL"
                raise sa.exc.OperationalError(statement, None, error)

    sa.event.listen(store.database.engine, "before_cursor_execute", refuse)
    try:
        yield
    finally:
        writes = None  # removing a listener is not safe while a server's threads run


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def eventually(check, seconds=60):
    give_up = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return result
