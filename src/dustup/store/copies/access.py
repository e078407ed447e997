"""Who gets into a game, which a restore must not take back in time."""

import secrets
from collections.abc import Iterable, Sequence

import msgspec
import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import replace

from dustup.core.codes import ALPHABET, keyed_id
from dustup.core.roles import Role
from dustup.store.checksums import sound_rows
from dustup.store.database import insert
from dustup.store.records import GameRecord, Seat
from dustup.store.schema import notes
from dustup.store.transaction import Transaction

CODE_LENGTH = 10
_ADDRESSES = "email", "discord"
_MAIL_CHOICES = *_ADDRESSES, "notices off", "notices declined"


def new_seat(game: str, number: int, role: Role, name: str, character: str = "") -> Seat:
    code = "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))
    token = secrets.token_hex(16)
    return Seat(secrets.token_hex(6), game, number, role, character, name, token, code)


def with_new_link(seat: Seat, number: int) -> Seat:
    """Another seat for the same person."""
    heir = new_seat(seat.game, number, seat.role, seat.name, seat.character)
    return replace(heir, private_from=seat.private_from, shared=seat.shared)


def renew_links(tx: Transaction) -> None:
    """Every link and code of the game stops working, and each seat gets another."""
    seats = tx.seats()
    old, first = [seat for seat in seats if not seat.revoked], seats[-1].number + 1
    heirs = [with_new_link(seat, number) for number, seat in enumerate(old, first)]
    tx.keep_seats([*(replace(seat, revoked=True) for seat in old), *heirs])


class Access(Struct, frozen=True):
    """What this server last knew of a game. As a server's note, it outlasts the game."""

    seats: dict[str, Seat] = {}  # by id, the oldest first
    mail: dict[str, str] = {}  # by seat, or "" for the game: a digest, so no address is kept


def _note_name(game: GameRecord) -> str:
    return f"access {keyed_id(game.key, 'access', game.id)}"


def _is_note(game: GameRecord) -> sa.ColumnElement[bool]:
    return sa.and_(notes.c.game == "", notes.c.seat == game.id, notes.c.name == _note_name(game))


def _remembered(tx: Transaction) -> Access:
    found = sound_rows(tx.connection, notes, _is_note(tx.record))
    return msgspec.json.decode(found[0]["value"], type=Access) if found else Access()


def _mail_digest(tx: Transaction, owner: str) -> str:
    noted = tx.notes(owner)
    return keyed_id(tx.record.key, "mail", *(noted.get(name, "") for name in _MAIL_CHOICES))


def remember(tx: Transaction) -> None:
    """Call it before a game is deleted or written over."""
    earlier, seats = _remembered(tx), {seat.id: seat for seat in tx.seats()}
    mail = {owner: _mail_digest(tx, owner) for owner in ("", *seats)}
    value = msgspec.json.encode(Access(earlier.seats | seats, earlier.mail | mail)).decode()
    tx.connection.execute(notes.delete().where(_is_note(tx.record)))
    note = {"game": "", "seat": tx.game, "name": _note_name(tx.record), "value": value}
    insert(tx.connection, notes, [note])


def bring_up_to_date(tx: Transaction) -> None:
    """A game has been restored. No revoked seat gets in again, and no heir is shut out."""
    known = _remembered(tx)
    if not known.seats:
        return
    tx.keep_seats(_merged(tx.seats(), known.seats.values(), tx.record.head))
    for owner, digest in known.mail.items():
        if _mail_digest(tx, owner) != digest:  # the address may have been given up since
            for name in _ADDRESSES:
                tx.note(name, "", owner)


def _merged(restored: Sequence[Seat], known: Iterable[Seat], head: int) -> list[Seat]:
    seats, later = {seat.id: seat for seat in restored}, []
    for seat in known:
        if old := seats.get(seat.id):
            seats[seat.id] = replace(old, revoked=old.revoked or seat.revoked, shared=seat.shared)
        else:
            later.append(seat)
    taken = {seat.character for seat in seats.values() if not seat.revoked}
    vacant = {seat.character for seat in restored} - taken
    same_player = {(seat.character, seat.private_from) for seat in restored}
    last = max(seat.number for seat in restored)
    for number, seat in enumerate(later, last + 1):
        if seat.character and seat.character not in vacant:
            continue
        is_new = seat.character and (seat.character, seat.private_from) not in same_player
        since = head + 1 if is_new else seat.private_from
        seats[seat.id] = replace(seat, number=number, private_from=since)
        if not seat.revoked:
            vacant.discard(seat.character)
    return list(seats.values())
