"""When servers were running, and how far their calendar has been set since."""

from itertools import pairwise
from typing import NamedTuple

import sqlalchemy as sa

from dustup.store.checksums import sound_rows
from dustup.store.database import insert
from dustup.store.schema import notes, outbox, uptime

_LOCK = 0x64757375
_NOTE = {"game": "", "seat": "", "name": "clock jumps"}
_IS_NOTE = [notes.c[name] == value for name, value in _NOTE.items()]


class Jumps(NamedTuple):
    times: int = 0
    total: int = 0  # milliseconds


def lock(connection: sa.Connection) -> None:
    """One process at a time, so that each jump is followed once. SQLite has only one writer."""
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK)))


def jumps(connection: sa.Connection) -> Jumps:
    found = sound_rows(connection, notes, *_IS_NOTE)
    return Jumps(*map(int, found[0]["value"].split())) if found else Jumps()


def spans(connection: sa.Connection) -> list[tuple[int, int]]:
    return sorted((row["since"], row["until"]) for row in sound_rows(connection, uptime))


def last(connection: sa.Connection, now: int) -> int | None:
    """When a server last ran. A mark after `now` that only a restore made is dropped."""
    connection.execute(
        uptime.delete().where(uptime.c.since > now, uptime.c.since == uptime.c.until)
    )
    return max((until for _, until in spans(connection)), default=None)


def beat(connection: sa.Connection, now: int, grace: int) -> list[tuple[int, int]]:
    """Record that a server is running. Gives the spans of more than `grace` when none was."""
    known = spans(connection)
    if not known or now - known[-1][1] > grace:
        known.append((now, now))
    if now >= known[-1][1]:
        connection.execute(uptime.delete().where(uptime.c.since == known[-1][0]))
        connection.execute(uptime.insert().values(since=known[-1][0], until=now))
    return [(one[1], two[0]) for one, two in pairwise(known) if one[1] < two[0]]


def move(connection: sa.Connection, by: int, so_far: Jumps) -> None:
    """Move the times of day that the server keeps, as the calendar has moved."""
    moved = [{"since": since + by, "until": until + by} for since, until in spans(connection)]
    connection.execute(uptime.delete())
    insert(connection, uptime, moved)
    connection.execute(outbox.update().values(due=outbox.c.due + by, created=outbox.c.created + by))
    connection.execute(notes.delete().where(*_IS_NOTE))
    connection.execute(notes.insert().values(**_NOTE, value=f"{so_far.times} {so_far.total}"))
