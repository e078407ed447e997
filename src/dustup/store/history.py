"""History on disk. Every page, count, search and archive is one query, filtered by audience."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import msgspec
import sqlalchemy as sa

from dustup.core.history import GM_WORDS, ROW_REF, WITHDRAWAL, Told
from dustup.core.names import searchable
from dustup.engine.log import Item, Step
from dustup.store.records import Query, Reader
from dustup.store.schema import history, readers

PARTS = 1 << 20  # a place is row * PARTS + part
MAX_FORMER_NAMES = 50  # for one word of a search
_encode = msgspec.json.encode
_decode = msgspec.json.Decoder(Item).decode

_IN_GAME = history.c.game == sa.bindparam("game")
_IN_SPAN = _IN_GAME, history.c.place.between(sa.bindparam("first"), sa.bindparam("last"))
_ITEMS = sa.select(history.c.body).where(*_IN_SPAN).order_by(history.c.place)
_ADDED = sa.select(history.c.thread, history.c.kind).where(*_IN_SPAN)
_WITH_WITHDRAWALS = sa.select(history.c.thread).where(_IN_GAME, history.c.kind == WITHDRAWAL)


def _folded(text: str) -> str:
    return searchable(text.replace("\0", ""))


def words_of(item: Item) -> str:
    """The author, a line break, the text, a tab, and the sender, whom only a GM may search for."""
    entry = item.entry
    author = entry.author or ("GM" if entry.kind == "announcement" else "")
    return f"{_folded(author)}\n{_folded(entry.text)}\t{_folded(item.by)}"


def rows_for(game: str, steps: Iterable[Step]) -> dict[sa.Table, list[dict[str, Any]]]:
    rows, audiences = [], []
    for seat, item in ((step.row.seat, item) for step in steps for item in step.items):
        entry, place = item.entry, item.seq * PARTS + item.part
        where = {"game": game, "place": place}
        rows.append(
            where
            | {"id": item.id, "thread": entry.thread, "kind": entry.kind, "ref": entry.ref}
            | {"gm": entry.gm, "private": entry.private, "undone": False}
            | {"words": words_of(item), "body": _encode(item), "seat": seat}
        )
        audiences += [where | {"reader": reader} for reader in set(entry.to)]
    return {history: rows, readers: audiences}


def cross_out(connection: sa.Connection, game: str, rows: Sequence[int]) -> None:
    """Each run of rows is one statement, since the end of a practice has thousands."""
    start, end = (sa.bindparam(name, type_=sa.BigInteger) for name in ("start", "end"))
    span = history.c.place >= start, history.c.place < end
    update = history.update().where(history.c.game == game, *span).values(undone=True)
    void = set(rows)
    starts = sorted(seq * PARTS for seq in void if seq - 1 not in void)
    ends = sorted((seq + 1) * PARTS for seq in void if seq + 1 not in void)
    connection.execute(update, [{"start": a, "end": b} for a, b in zip(starts, ends, strict=True)])


def items(connection: sa.Connection, game: str, after: int, head: int) -> list[Item]:
    """Everything told of the rows that follow `after`, up to `head`."""
    return [_decode(body) for body in connection.scalars(_ITEMS, _span(game, after, head))]


def _span(game: str, after: int, head: int) -> dict[str, Any]:
    return {"game": game, "first": (after + 1) * PARTS, "last": (head + 1) * PARTS - 1}


def changed_threads(connection: sa.Connection, game: str, after: int, head: int) -> set[str] | None:
    """The threads in which these rows may have shown or hidden an entry, or None for any."""
    added = {tuple(row) for row in connection.execute(_ADDED, _span(game, after, head))}
    threads = {thread for thread, _ in added}
    if ("", WITHDRAWAL) in added:  # it names a row, which can be in any thread
        return None
    if "" in threads:  # an undo is told there, and it can take a withdrawal back
        threads.update(connection.scalars(_WITH_WITHDRAWALS, {"game": game}))
    return threads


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


def refs(connection: sa.Connection, game: str, reader: Reader, query: Query) -> Sequence[str]:
    """The entries' refs, with nothing decoded."""
    values = _values(game, reader, query, None)
    return connection.scalars(_refs(frozenset(values)), values).all()


def _patterns(reader: Reader, query: Query) -> dict[str, str]:
    """For LIKE. Word 0 must match `word0`, or else `word0_1` or another of its former names."""

    def literal(text: str) -> str:
        return re.sub(r"[/%_]", r"/\g<0>", text)

    patterns, end = {}, "%" if reader.keys is None else "%\t%"
    for n, word in enumerate(_folded(query.search).split()[:10]):
        patterns[f"word{n}"] = f"%{literal(word)}{end}"
        former = [was for now, was in query.former_names if word in _folded(now)]
        for m, name in enumerate(former[-MAX_FORMER_NAMES:]):
            patterns[f"word{n}_{m}"] = f"{literal(_folded(name))}\n%"
    return patterns


def _values(game: str, reader: Reader, query: Query, head: int | None) -> dict[str, Any]:
    """The query's parameters. Which of them are there decides the statement."""

    def plain(text: str) -> str:
        return text.replace("\0", "")  # PostgreSQL refuses NUL

    rows = query.rows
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
        "not_by": query.not_by,
    } | _patterns(reader, query)
    values = {name: value for name, value in values.items() if value}
    if reader.keys is None:
        values["gm"] = True
    if query.thread is not None:
        values["thread"] = plain(query.thread)
    if query.limit is not None:
        values["limit"] = query.limit
    return values


def _with_same_ref(other: Any, *where: Any) -> sa.ColumnElement[bool]:
    same = other.game == history.c.game, other.ref == history.c.ref
    # A CASE, so that the many entries with no ref are not compared with one another.
    found = sa.exists().where(*same, *where).correlate(history)
    return sa.case((history.c.ref == "", sa.false()), else_=found)


def _withdrawn() -> sa.ColumnElement[bool]:
    """See `WITHDRAWAL`. Adding 0 keeps SQLite to the index of refs."""
    entry, other = history.c, history.alias().c
    later = other.kind == WITHDRAWAL, other.place + 0 > entry.place
    by_ref = (entry.kind != WITHDRAWAL) & _with_same_ref(
        other, *later, ~other.undone | entry.undone
    )
    row = sa.literal(ROW_REF, sa.Text) + sa.cast(entry.place // PARTS, sa.Text)
    by_row = sa.exists().where(other.game == entry.game, other.ref == row).correlate(history)
    return sa.case((sa.or_(*(entry.kind == kind for kind in GM_WORDS)), by_row), else_=by_ref)


def _inherited(shares: bool) -> sa.ColumnElement[bool]:
    """Whether a new player may read a private entry. A later wording goes with the first one."""
    entry, other = history.c, history.alias().c
    own_from = sa.bindparam("own_from", type_=sa.BigInteger)
    own = (entry.place >= own_from) & ~_with_same_ref(other, other.place + 0 < own_from)
    if not shares:
        return own
    shared = sa.bindparam("shared", type_=sa.Text, expanding=True)
    # In stored games, the withdrawals of different notes can have one id.
    ticked = other.id.in_(shared), other.kind != WITHDRAWAL
    reworded = (entry.place >= own_from) & _with_same_ref(other, *ticked)
    return own | entry.id.in_(shared) | reworded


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
    if "gm" not in given:
        select = select.where(~_withdrawn())
    conditions = {
        "game": column.game == value("game"),
        "end": place < value("end"),
        "own_from": ~column.private | _inherited("shared" in given),
        "not_by": column.seat != value("not_by"),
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
    }
    for word in (name for name in given if re.fullmatch(r"word\d", name)):
        names = sorted(name for name in given if name.startswith(word))
        conditions[word] = sa.or_(*(column.words.like(value(name), escape="/") for name in names))
    select = select.where(*(each for name, each in conditions.items() if name in given))
    if given & {"refs", "ids"}:
        place = place + 0  # or SQLite would rather walk the whole game in order than sort a few
    select = select.order_by(place if "forward" in given else place.desc())
    return select.limit(value("limit", type_=sa.Integer)) if "limit" in given else select


@lru_cache(maxsize=64)
def _count(given: frozenset[str]) -> sa.Select[Any]:
    found = _select(given).with_only_columns(history.c.place).subquery()
    return sa.select(sa.func.count()).select_from(found)


@lru_cache(maxsize=16)
def _refs(given: frozenset[str]) -> sa.Select[Any]:
    return _select(given).with_only_columns(history.c.ref)
