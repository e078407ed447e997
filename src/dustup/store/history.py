"""History on disk. Every page, count, search and archive is one query, filtered by audience."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import msgspec
import sqlalchemy as sa

from dustup.core.history import Told
from dustup.engine.log import Item
from dustup.store.database import insert
from dustup.store.records import Query, Reader
from dustup.store.schema import history, readers

PARTS = 1 << 20  # a place is row * PARTS + part
_encode = msgspec.json.encode
_decode = msgspec.json.Decoder(Item).decode


def _searchable(text: str) -> str:
    return text.casefold().replace("\0", "")


def add(connection: sa.Connection, game: str, items: Iterable[Item]) -> None:
    rows, audiences = [], []
    for item in items:
        entry, place = item.entry, item.seq * PARTS + item.part
        where = {"game": game, "place": place}
        rows.append(
            where
            | {"id": item.id, "thread": entry.thread, "kind": entry.kind, "ref": entry.ref}
            | {"gm": entry.gm, "private": entry.private, "undone": False}
            | {"words": _searchable(f"{entry.author} {entry.text}"), "body": _encode(item)}
        )
        audiences += [where | {"reader": reader} for reader in set(entry.to)]
    insert(connection, history, rows)
    insert(connection, readers, audiences)


def cross_out(connection: sa.Connection, game: str, rows: Sequence[int]) -> None:
    start = sa.bindparam("start", type_=sa.BigInteger)
    span = history.c.place >= start, history.c.place < start + PARTS
    update = history.update().where(history.c.game == game, *span).values(undone=True)
    connection.execute(update, [{"start": seq * PARTS} for seq in rows])


def items(connection: sa.Connection, game: str, after: int, head: int) -> list[Item]:
    """Everything told of the rows that follow `after`, up to `head`."""
    span = history.c.place.between((after + 1) * PARTS, (head + 1) * PARTS - 1)
    select = sa.select(history.c.body).where(history.c.game == game, span)
    return [_decode(body) for body in connection.scalars(select.order_by(history.c.place))]


def find(
    connection: sa.Connection, game: str, reader: Reader, query: Query, head: int | None = None
) -> list[Told]:
    """The entries, oldest first."""
    values = _values(game, reader, query, head)
    runs = [values]
    if reader.keys is not None and not values.keys() & {"thread", "refs", "ids"}:
        # One reader's entries are few among all, so walk each reader's own index.
        runs = [values | {"reader": key} for key in values["readers"]]
    select = _select(frozenset(runs[0]))
    found = {row[0]: row for each in runs for row in connection.execute(select, each)}
    places = sorted(sorted(found, reverse=not query.forward)[: query.limit])
    gm = reader.keys is None
    return [_decode(found[at][2]).told(gm=gm, undone=found[at][1]) for at in places]


def count(connection: sa.Connection, game: str, reader: Reader, query: Query) -> int:
    """How many entries there are, up to the query's limit."""
    values = _values(game, reader, query, None)
    return connection.scalar(_count(frozenset(values)), values) or 0


def _values(game: str, reader: Reader, query: Query, head: int | None) -> dict[str, Any]:
    """The query's parameters. Which of them are there decides the statement."""

    def plain(text: str) -> str:
        return text.replace("\0", "")  # PostgreSQL refuses NUL

    rows, words = query.rows, _searchable(query.search).split()[:10]
    values = {
        "game": game,
        "readers": reader.keys and sorted(reader.keys),
        "end": head is not None and (head + 1) * PARTS,
        "own_from": reader.private_from * PARTS,
        "shared": list(reader.shared),
        "kinds": [plain(kind) for kind in query.kinds],
        "refs": [plain(ref) for ref in query.refs],
        "ids": [plain(each) for each in query.ids],
        "rows": list(rows),
        "rows_from": rows and min(rows) * PARTS,
        "rows_to": rows and (max(rows) + 1) * PARTS,
        "private": query.private,
        "before": plain(query.before),
        "after": plain(query.after),
        "forward": query.forward,
        "from_place": query.from_place,
        "standing": query.standing,
    } | {f"word{n}": re.sub(r"[/%_]", r"/\g<0>", word) for n, word in enumerate(words)}
    values = {name: value for name, value in values.items() if value}
    if reader.keys is None:
        values["gm"] = True
    if query.thread is not None:
        values["thread"] = plain(query.thread)
    if query.limit is not None:
        values["limit"] = query.limit
    return values


@lru_cache(maxsize=256)
def _select(given: frozenset[str]) -> sa.Select[Any, Any, Any]:
    """Building a statement costs more than running it, so each shape is built once."""
    column, value = history.c, sa.bindparam

    def readable(entries: Any) -> Any:
        if "gm" in given:
            return entries.c.gm
        who = readers.alias().c
        here = who.game == value("game"), who.place == entries.c.place
        return sa.exists().where(*here, who.reader.in_(value("readers")))

    def place_of(name: str) -> Any:
        other = history.alias()
        found = other.c.game == value("game"), other.c.id == value(name), readable(other)
        # A GM can meet one id twice, in the same words told to two groups at once: skip nothing.
        furthest = sa.func.max if name == "before" else sa.func.min
        return sa.select(furthest(other.c.place + 0)).where(*found).scalar_subquery()

    select = sa.select(column.place, column.undone, column.body)
    place: sa.ColumnElement[int] = column.place
    if "reader" in given:
        heard = readers.c.game == value("game"), readers.c.place == column.place
        select, place = select.where(*heard, readers.c.reader == value("reader")), readers.c.place
    else:
        select = select.where(readable(history))
    own = ~column.private | (column.place >= value("own_from"))
    conditions = {
        "game": column.game == value("game"),
        "end": place < value("end"),
        "own_from": own | column.id.in_(value("shared")) if "shared" in given else own,
        "thread": column.thread == value("thread"),
        "kinds": column.kind.in_(value("kinds")),
        "refs": column.ref.in_(value("refs")),
        "ids": column.id.in_(value("ids")),
        "rows": (place // PARTS).in_(value("rows")),
        "rows_from": place.between(value("rows_from"), value("rows_to")),
        "private": column.private,
        "from_place": place >= value("from_place"),
        "standing": ~column.undone,
        "before": place < place_of("before"),
        "after": place > place_of("after"),
    } | {name: column.words.contains(value(name), escape="/") for name in given if "word" in name}
    select = select.where(*(each for name, each in conditions.items() if name in given))
    if given & {"refs", "ids"}:
        place = place + 0  # or SQLite would rather walk the whole game in order than sort a few
    select = select.order_by(place if "forward" in given else place.desc())
    return select.limit(value("limit", type_=sa.Integer)) if "limit" in given else select


@lru_cache(maxsize=64)
def _count(given: frozenset[str]) -> sa.Select[Any]:
    found = _select(given).with_only_columns(history.c.place).subquery()
    return sa.select(sa.func.count()).select_from(found)
