"""A game's pictures. Who may see one is not decided here.

One that a step replaces or removes is set aside under an id that no page can ask for, until that
step is undone or its owner's allowance needs the room.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from hashlib import sha256

import msgspec
import sqlalchemy as sa
from msgspec import Struct

from dustup.core.pictures import Picture, picture_id
from dustup.errors import BadInput
from dustup.store.checksums import CHECKSUM
from dustup.store.schema import pictures
from dustup.store.transaction import Transaction

# How many pictures, and how many bytes. A shared allowance would tell a player of others' uploads.
GMS_ALLOWANCE = (500, 100 * 2**20)
PLAYERS_ALLOWANCE = (200, 40 * 2**20)

_ASIDE = "~"  # between a picture's id and the step that set it aside
_IS_ASIDE = pictures.c.id.contains(_ASIDE)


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
    return {row.id: Listed(*row) for row in tx.connection.execute(select.where(~_IS_ASIDE))}


def fetch(tx: Transaction, id_: str) -> Picture | None:
    select = sa.select(*pictures.c[Picture.__struct_fields__]).filter_by(game=tx.game, id=id_)
    row = tx.connection.execute(select).first()
    return Picture(*row) if row else None


def by_name(tx: Transaction) -> Callable[[str], Picture | None]:
    """Finds the GMs' pictures. Ask it only for names in what a GM wrote."""
    return lambda name: fetch(tx, picture_id(tx.record.key, name))


def of_gms(tx: Transaction) -> list[Picture]:
    select = sa.select(*pictures.c[Picture.__struct_fields__]).filter_by(game=tx.game, owner="")
    select = select.where(~_IS_ASIDE).order_by(pictures.c.name)
    return [Picture(*row) for row in tx.connection.execute(select)]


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
    _make_room(tx, owner)


def set_aside(tx: Transaction, id_: str, step: int) -> None:
    _move(tx, id_, f"{id_}{_ASIDE}{step}")


def bring_back(tx: Transaction, id_: str, step: int) -> bool:
    """Put back what this step set aside. False if its room has been needed since."""
    return _move(tx, f"{id_}{_ASIDE}{step}", id_)


def _move(tx: Transaction, old: str, new: str) -> bool:
    columns = (column for column in pictures.c if column.name != CHECKSUM)
    row = tx.connection.execute(sa.select(*columns).filter_by(game=tx.game, id=old)).first()
    if row:
        remove(tx, [old, new])
        tx.connection.execute(pictures.insert(), row._asdict() | {"id": new})
    return row is not None


def _make_room(tx: Transaction, owner: str) -> None:
    """Those that were set aside first give way, so that no undo can go past the allowance."""
    select = sa.select(pictures.c.id, pictures.c.size).filter_by(game=tx.game, owner=owner)
    sizes = {row.id: row.size for row in tx.connection.execute(select)}
    count, size = PLAYERS_ALLOWANCE if owner else GMS_ALLOWANCE
    aside = (id_ for id_ in sizes if _ASIDE in id_)
    for id_ in sorted(aside, key=lambda each: int(each.partition(_ASIDE)[2])):
        if len(sizes) > count or sum(sizes.values()) > size:
            remove(tx, [id_])
            del sizes[id_]


def remove(tx: Transaction, ids: Collection[str]) -> None:
    tx.connection.execute(pictures.delete().filter_by(game=tx.game).where(pictures.c.id.in_(ids)))
    tx.count_change()
