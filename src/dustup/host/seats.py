"""Starting games, and handing out and taking back seats."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from dustup.core.codes import ALPHABET
from dustup.core.pictures import Picture
from dustup.core.roles import Role
from dustup.core.system import System, Systems
from dustup.engine.game import Engine
from dustup.engine.log import FORMAT
from dustup.engine.parse import parse_command
from dustup.engine.recorder import NOBODY
from dustup.host.runtime import system_dice, wall_clock
from dustup.store import Store
from dustup.store.pictures import create_with
from dustup.store.records import GameRecord, Query, Reader, Seat
from dustup.store.transaction import Transaction

CODE_LENGTH = 10


def new_seat(game: str, number: int, role: Role, name: str, character: str = "") -> Seat:
    code = "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))
    token = secrets.token_hex(16)
    return Seat(secrets.token_hex(6), game, number, role, character, name, token, code)


def blank_scenario(system: System, title: str = "") -> Any:
    return system.scenario_type(system=system.name, title=title, characters=())


def new_game(
    systems: Systems,
    store: Store,
    scenario: Any,
    *,
    now: int | None = None,
    key: str = "",
    practice: bool = False,
    wait: bool = False,
    opening: Sequence[Any] = (),
    pictures: Sequence[Picture] = (),
) -> str:
    """Store a new game with all its seats, and give its id. `opening` has its first commands."""
    system, now = systems[scenario.system], wall_clock() if now is None else now
    engine = Engine(system, key or secrets.token_hex(16), system_dice, tuple)
    engine.open(scenario, now)
    for command in [*[{"do": "hold"}] * wait, *[{"do": "practice"}] * practice, *opening]:
        engine.apply(parse_command(system, command), NOBODY, now)
    game = secrets.token_hex(4)
    record = GameRecord(game, system.name, "", engine.state.key, FORMAT, now)
    with create_with(store, record, pictures) as tx:
        tx.append(engine.take(), engine.deadline(), engine.state.title.get())
        staff = [new_seat(game, n, each.role, each.name) for n, each in enumerate(system.staff)]
        tx.keep_seats(staff + seats_wanted(engine, game, staff))
    return game


def seats_wanted(engine: Engine, game: str, seats: Sequence[Seat]) -> list[Seat]:
    """New seats for characters who never had one, and the seats of those who were renamed."""
    latest = {seat.character: seat for seat in seats}
    wanted: list[Seat] = []
    for member in engine.system.cast(engine.state):
        seat = latest.get(member.id)
        if seat is None and member.seated:
            number = len(seats) + len(wanted)
            wanted.append(new_seat(game, number, Role.PLAYER, member.name, member.id))
        elif seat and seat.name != member.name:
            wanted.append(replace(seat, name=member.name))
    return wanted


def add_staff(tx: Transaction, role: Role, name: str) -> Seat:
    seat = new_seat(tx.game, _next_number(tx), role, name)
    tx.keep_seats([seat])
    return seat


def revoke(tx: Transaction, seat: Seat) -> None:
    tx.keep_seats([replace(seat, revoked=True)])


def hand_over(tx: Transaction, seat: Seat, *, with_private: bool) -> Seat:
    """A new seat in place of this one, whose link, code and open pages stop working."""
    heir = new_seat(tx.game, _next_number(tx), seat.role, seat.name, seat.character)
    if with_private:
        heir = replace(heir, private_from=seat.private_from, shared=seat.shared)
    else:
        heir = replace(heir, private_from=tx.record.head + 1)
    tx.keep_seats([replace(seat, revoked=True), heir])
    return heir


def share(tx: Transaction, seat: Seat, entries: Sequence[str]) -> None:
    """Choose which of an earlier player's private entries this seat can read, in any wording."""
    ids = tuple(each for each in entries if each.isalnum())
    theirs = Reader(frozenset([seat.character]))
    ticked = tx.history(theirs, Query(ids=ids, limit=None)) if ids else []
    refs = tuple({told.ref for told in ticked if told.ref})
    wordings = tx.history(theirs, Query(refs=refs, limit=None)) if refs else []
    shared = dict.fromkeys([*ids, *(told.id for told in wordings)])
    tx.keep_seats([replace(seat, shared=tuple(shared))])


def newcomers(engine: Engine, seats: Iterable[Seat]) -> list[Seat]:
    """The seats of new players of whom the rules have yet to be told."""
    told = engine.progress.reseated
    heirs = (seat for seat in seats if seat.private_from and seat.character and not seat.revoked)
    return [seat for seat in heirs if seat.private_from != told.get(seat.character)]


def _next_number(tx: Transaction) -> int:
    return max(seat.number for seat in tx.seats()) + 1
