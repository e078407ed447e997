"""A game's pictures. Who may see one is not decided here."""

from collections.abc import Callable, Collection, Mapping, Sequence
from hashlib import sha256

import msgspec
import sqlalchemy as sa
from msgspec import Struct

from dustup.core.pictures import Picture, picture_id
from dustup.errors import BadInput
from dustup.store.schema import pictures
from dustup.store.transaction import Transaction

# How many pictures, and how many bytes. A shared allowance would tell a player of others' uploads.
GMS_ALLOWANCE = (500, 100 * 2**20)
PLAYERS_ALLOWANCE = (200, 40 * 2**20)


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
    for id_, picture in by_id.items():
        about = {"size": len(picture.body), "digest": sha256(picture.body).hexdigest()}
        row = msgspec.structs.asdict(picture) | about | {"game": tx.game, "id": id_, "owner": owner}
        tx.connection.execute(pictures.insert(), row)


def remove(tx: Transaction, ids: Collection[str]) -> None:
    tx.connection.execute(pictures.delete().filter_by(game=tx.game).where(pictures.c.id.in_(ids)))
    tx.count_change()
