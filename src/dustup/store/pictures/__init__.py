"""A game's pictures. Who may see one is not decided here."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import sha256

import msgspec
import sqlalchemy as sa
from msgspec import Struct

from dustup.core.pictures import Picture, picture_id
from dustup.errors import BadInput
from dustup.store.large import settling
from dustup.store.records import GameRecord
from dustup.store.schema import pictures
from dustup.store.store import Store
from dustup.store.transaction import Transaction

# How many pictures, and how many bytes. A shared allowance would tell a player of others' uploads.
GMS_ALLOWANCE = (500, 100 * 2**20)
PLAYERS_ALLOWANCE = (200, 40 * 2**20)
BATCH_BYTES = 2**20


class Listed(Struct, frozen=True):
    """A picture, without its bytes."""

    id: str
    owner: str  # a character's id, or "" for the GMs
    name: str
    width: int
    height: int
    size: int
    digest: str
    source: str

    def is_same_as(self, picture: Picture) -> bool:
        """Whether `picture` was made from this one's file, or from an export of this one."""
        return picture.source in (self.source, self.digest)


def catalogue(tx: Transaction) -> dict[str, Listed]:
    select = sa.select(*pictures.c[Listed.__struct_fields__]).where(pictures.c.game == tx.game)
    return {row.id: Listed(*row) for row in tx.connection.execute(select)}


def fetch(tx: Transaction, id_: str) -> Picture | None:
    select = sa.select(*pictures.c[Picture.__struct_fields__]).filter_by(game=tx.game, id=id_)
    row = tx.connection.execute(select).first()
    return Picture(*row) if row else None


def by_name(tx: Transaction) -> Callable[[str], Picture | None]:
    """Finds the GMs' pictures. Ask it only for names in what a GM wrote."""
    return lambda name: fetch(tx, picture_id(tx.record.key, name))


def of_gms(tx: Transaction) -> list[Picture]:
    select = sa.select(*pictures.c[Picture.__struct_fields__]).filter_by(game=tx.game, owner="")
    return [Picture(*row) for row in tx.connection.execute(select.order_by(pictures.c.name))]


def changed(
    key: str, had: Mapping[str, Listed], new: Sequence[Picture], owner: str = ""
) -> dict[str, Picture]:
    """By id, those of `new` that the game does not have already."""
    by_id = {picture_id(key, each.name, owner): each for each in new}
    return {id_: p for id_, p in by_id.items() if not (id_ in had and had[id_].is_same_as(p))}


def check_room(
    key: str, had: Mapping[str, Listed], new: Sequence[Picture], owner: str = ""
) -> None:
    sizes = {each.id: each.size for each in had.values() if each.owner == owner}
    sizes |= {id_: len(picture.body) for id_, picture in changed(key, had, new, owner).items()}
    count, size = PLAYERS_ALLOWANCE if owner else GMS_ALLOWANCE
    if len(sizes) > count or sum(sizes.values()) > size:
        whose, advice = ("player", "ask a GM to remove") if owner else ("game", "remove")
        most = f"{count:,} pictures or {size // 2**20} MB of them"
        raise BadInput(f"A {whose} can have at most {most}: {advice} some first.")


def keep(tx: Transaction, new: Sequence[Picture], owner: str = "") -> None:
    """Add these, or replace those of the same names. Raises `BadInput` if there is no room."""
    had = catalogue(tx)
    if not (by_id := changed(tx.record.key, had, new, owner)):
        return
    check_room(tx.record.key, had, new, owner)
    remove(tx, by_id)
    _insert(tx.connection, tx.game, by_id, owner)


def _insert(
    connection: sa.Connection, game: str, by_id: Mapping[str, Picture], owner: str = ""
) -> None:
    for id_, picture in by_id.items():
        about = {"size": len(picture.body), "digest": sha256(picture.body).hexdigest()}
        row = msgspec.structs.asdict(picture) | about
        connection.execute(pictures.insert(), row | {"game": game, "id": id_, "owner": owner})


def batches(new: Sequence[Picture]) -> list[list[Picture]]:
    """As many in each as one commit can take without holding others up. There is at least one."""
    made: list[list[Picture]] = [[]]
    for picture in new:
        if made[-1] and sum(len(each.body) for each in (*made[-1], picture)) > BATCH_BYTES:
            made.append([])
        made[-1].append(picture)
    return made


@contextmanager
def create_with(store: Store, record: GameRecord, new: Sequence[Picture]) -> Iterator[Transaction]:
    """As `Store.create`, for a game that is there with all its pictures, or not at all."""
    check_room(record.key, {}, new)
    groups = batches(list(changed(record.key, {}, new).values()))
    # PostgreSQL locks each game by itself, so there a long transaction holds up no other game.
    if len(groups) == 1 or not store.database.sqlite:
        with store.create(record) as tx:
            yield tx
            keep(tx, new)
        return
    with settling.ahead_of(store.database, record.id) as write:
        for group in groups:
            with write() as connection:
                _insert(connection, record.id, changed(record.key, {}, group))
        with store.create(record, write) as tx:
            yield tx
            settling.arrive(tx.connection, record.id)


def keep_many(store: Store, game: str, new: Sequence[Picture]) -> None:
    """As `keep` for the GMs, in short commits. If there is no room for all, none is kept."""
    with store.read(game) as tx:
        key, had = tx.record.key, catalogue(tx)
    check_room(key, had, new)
    # Those that shrink go first, so that there is room at every step.
    by_id = changed(key, had, new)
    order = sorted(by_id, key=lambda i: i not in had or len(by_id[i].body) > had[i].size)
    write = settling.Paced(store.database)
    for batch in filter(None, batches([by_id[id_] for id_ in order])):
        with write() as connection:
            keep(Transaction(connection, game, lock=True), batch)


def remove(tx: Transaction, ids: Collection[str]) -> None:
    tx.connection.execute(pictures.delete().filter_by(game=tx.game).where(pictures.c.id.in_(ids)))
    tx.count_change()
