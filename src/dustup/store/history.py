"""History on disk. Every page, count, search and archive is one query, filtered by audience."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
import sqlalchemy as sa

from dustup.engine.log import Item
from dustup.rules.core.history import Told
from dustup.store.records import Query, Reader
from dustup.store.schema import history, readers

PARTS = 1 << 20  # a place is row * PARTS + part
_decode = msgspec.json.Decoder(Item).decode
_ADD, _ADD_READERS = history.insert(), readers.insert()


def _searchable(text: str) -> str:
    return text.casefold().replace("\0", "")


def add(connection: sa.Connection, game: str, items: Iterable[Item]) -> None:
    rows, audiences = [], []
    for item in items:
        entry, place = item.entry, item.seq * PARTS + item.part
        rows.append(
            {
                "game": game,
                "place": place,
                "id": item.id,
                "thread": entry.thread,
                "kind": entry.kind,
                "ref": entry.ref,
                "gm": entry.gm,
                "private": entry.private,
                "undone": False,
                "words": _searchable(f"{entry.author} {entry.text}"),
                "body": msgspec.json.encode(item),
            }
        )
        audiences += [{"game": game, "reader": key, "place": place} for key in set(entry.to)]
    if rows:
        connection.execute(_ADD, rows)
    if audiences:
        connection.execute(_ADD_READERS, audiences)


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
    select = sa.select(history.c.place, history.c.undone, history.c.body)
    select = select.where(*_conditions(game, reader, query, head)).limit(query.limit)
    if reader.keys is not None and query.thread is None and not (query.refs or query.ids):
        # One reader's entries are few among all, so walk that reader's index.
        joined = select.join_from(
            readers, history, (readers.c.game == game) & (readers.c.place == history.c.place)
        )
        selects = [joined.where(readers.c.reader == key) for key in reader.keys]
        order = readers.c.place
    else:
        selects, order = [select.where(_audience(game, reader))], history.c.place
    found = {
        row.place: row
        for each in selects
        for row in connection.execute(each.order_by(order if query.forward else order.desc()))
    }
    places = sorted(sorted(found, reverse=not query.forward)[: query.limit])
    gm = reader.keys is None
    return [_decode(found[at].body).told(gm=gm, undone=found[at].undone) for at in places]


def count(connection: sa.Connection, game: str, reader: Reader, query: Query) -> int:
    """How many entries there are, up to the query's limit."""
    conditions = (*_conditions(game, reader, query, None), _audience(game, reader))
    found = sa.select(history.c.place).where(*conditions).limit(query.limit).subquery()
    return connection.scalar(sa.select(sa.func.count()).select_from(found)) or 0


def _audience(game: str, reader: Reader) -> Any:
    if reader.keys is None:
        return history.c.gm
    return sa.exists().where(
        readers.c.game == game,
        readers.c.reader.in_(sorted(reader.keys)),
        readers.c.place == history.c.place,
    )


def _conditions(game: str, reader: Reader, query: Query, head: int | None) -> list[Any]:
    def plain(texts: Iterable[str]) -> list[str]:
        return [text.replace("\0", "") for text in texts]  # PostgreSQL refuses NUL

    def place_of(entry: str) -> Any:
        other = history.alias()
        select = sa.select(other.c.place).where(other.c.game == game)
        return select.where(other.c.id.in_(plain([entry]))).limit(1).scalar_subquery()

    column = history.c
    where: list[Any] = [column.game == game]
    if head is not None:
        where.append(column.place < (head + 1) * PARTS)
    if reader.private_from:
        own = column.place >= reader.private_from * PARTS
        where.append(~column.private | own | column.id.in_(reader.shared))
    if query.thread is not None:
        where.append(column.thread == plain([query.thread])[0])
    for field, wanted in (
        (column.kind, query.kinds),
        (column.ref, query.refs),
        (column.id, query.ids),
    ):
        if wanted:
            where.append(field.in_(plain(wanted)))
    if query.rows:
        where.append(column.place.between(min(query.rows) * PARTS, (max(query.rows) + 1) * PARTS))
        where.append((column.place // PARTS).in_(query.rows))
    if query.private:
        where.append(column.private)
    where += [
        column.words.contains(word, autoescape=True)
        for word in _searchable(query.search).split()[:10]
    ]
    if query.before:
        where.append(column.place < place_of(query.before))
    if query.after:
        where.append(column.place > place_of(query.after))
    return where
