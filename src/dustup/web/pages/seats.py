"""Who can get into a game: links, named GMs, and handing a character to a new player."""

from collections.abc import Callable
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.history import WITHDRAWAL
from dustup.core.names import fold
from dustup.host import seats as seating
from dustup.host.game_in_memory import Unseated
from dustup.host.loaded_game import LoadedGame
from dustup.scenario.spreadsheets.delimited import guard
from dustup.store.records import Query, Reader, Seat
from dustup.store.transaction import Transaction
from dustup.web.http.addresses import qr
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.story_entries import story_entries

T = TypeVar("T")
MAX_STAFF = 50


def _current(game: LoadedGame) -> list[Seat]:
    cast = {member.id: n for n, member in enumerate(game.engine.system.cast(game.engine.state))}
    seats = [
        s for s in game.seats.values() if not s.revoked and (not s.character or s.character in cast)
    ]
    return sorted(seats, key=lambda seat: (cast.get(seat.character, -1), seat.role, seat.number))


async def seats(visit: SeatVisit) -> Page:
    context = {"seats": await visit.queue.look(_current), "online": set(visit.queue.listeners)}
    return Page("console/seats.html", context)


async def links(visit: SeatVisit) -> Page:
    seats, cast = await visit.queue.look(
        lambda game: (_current(game), game.engine.system.cast(game.engine.state))
    )
    players, url = {each.id: each.player for each in cast}, visit.site.url(visit.request)
    seats.sort(key=lambda seat: not seat.character)
    rows = [(seat, players.get(seat.character, ""), f"{url}/join/{seat.token}") for seat in seats]
    return Page("console/links.html", {"rows": rows, "cell": guard})


async def one_seat(visit: SeatVisit) -> Page:
    seat = _named(visit, await visit.queue.look(_current))
    link = f"{visit.site.url(visit.request)}/join/{seat.token}"
    earlier = []
    if seat.private_from:
        keys = await visit.queue.look(lambda game: game.reader(seat.id).keys)
        query = Query(private=True, limit=None)
        found = await visit.host.read(seat.game, lambda tx: tx.history(Reader(keys), query))
        own = {entry.id for entry in await visit.host.history(seat, query)} - set(seat.shared)
        theirs = (e for e in found if e.id not in own and e.kind not in ("edit", WITHDRAWAL))
        earlier = story_entries(theirs, found)
    return Page(
        "console/seat.html", {"seat": seat, "link": link, "qr": qr(link), "earlier": earlier}
    )


def _named(visit: SeatVisit, seats: list[Seat]) -> Seat:
    for seat in seats:
        if seat.id == visit.request.path_params["id"] and not seat.revoked:
            return seat
    raise HTTPException(404, "That seat is gone, or has a new link by now. Look under Seats.")


async def _change(visit: SeatVisit, job: Callable[[Transaction, list[Seat]], T]) -> T:
    def locked(tx: Transaction) -> T:
        seats = [seat for seat in tx.seats() if not seat.revoked]
        if visit.seat.id not in {seat.id for seat in seats}:
            raise Unseated  # two GMs cannot revoke each other at once
        return job(tx, seats)

    return await visit.host.reseat(visit.seat.game, locked)


async def _log(visit: SeatVisit, deed: str) -> None:
    await visit.queue.look(lambda game: game.log_for_gms(f"{visit.seat.name} {deed}."))


async def add_staff(visit: SeatVisit) -> Response:
    name = " ".join(visit.text("name").split())
    role = next((s.role for s in visit.system.staff if s.role == visit.text("role")), None)
    if role is None or not (0 < len(name) <= 60 and name.isprintable()):
        raise HTTPException(400, "Choose a role, and a name of up to 60 characters.")

    def add(tx: Transaction, seats: list[Seat]) -> Seat:
        if fold(name) in {fold(seat.name) for seat in seats}:
            raise HTTPException(409, f"There is already a seat called '{name}'.")
        if sum(not seat.character for seat in seats) >= MAX_STAFF:
            raise HTTPException(409, f"A game has at most {MAX_STAFF} staff seats: remove one.")
        return seating.add_staff(tx, role, name)

    return visit.redirect(f"seats/{(await _change(visit, add)).id}")


async def replace(visit: SeatVisit) -> Response:
    keep = visit.text("private") == "keep"
    heir = await _change(
        visit,
        lambda tx, seats: seating.hand_over(tx, _named(visit, seats), with_private=keep),
    )
    if heir.character and not keep:
        await _log(visit, f"handed {heir.name} to a new player")
    else:
        await _log(visit, f"made a new link for {heir.name}")
    if visit.request.path_params["id"] == visit.seat.id:
        visit.base = "/"
        return visit.redirect(f"join/{heir.token}")
    return visit.redirect(f"seats/{heir.id}")


async def remove(visit: SeatVisit) -> Response:
    def revoke(tx: Transaction, seats: list[Seat]) -> None:
        seat = _named(visit, seats)
        if seat.character or seat.id == visit.seat.id:
            raise HTTPException(409, "This seat cannot be removed. Give it a new link instead.")
        seating.revoke(tx, seat)

    await _change(visit, revoke)
    return visit.redirect("seats")


async def share(visit: SeatVisit) -> Response:
    chosen = [entry for entry in visit.form.getlist("entry") if isinstance(entry, str)]

    def tick(tx: Transaction, seats: list[Seat]) -> Seat:
        seating.share(tx, seat := _named(visit, seats), chosen)
        return seat

    seat = await _change(visit, tick)
    await _log(visit, f"chose what {seat.name}'s new player can read: {len(chosen)} ticked")
    return visit.redirect(f"seats/{visit.request.path_params['id']}", saved="1")
