"""Who can get into a game: links, named GMs, and handing a character to a new player."""

from collections.abc import Iterable

from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.history import WITHDRAWAL
from dustup.core.names import fold
from dustup.engine.history import Query, Reader
from dustup.host import seats as seating
from dustup.host.loaded_game import LoadedGame
from dustup.scenario.spreadsheets.delimited import guard
from dustup.store.records import Seat
from dustup.store.transaction import Transaction
from dustup.web.http.addresses import qr
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.joining import seated
from dustup.web.story_entries import story_entries

MAX_STAFF = 50


def _current(game: LoadedGame) -> list[Seat]:
    cast = {member.id: n for n, member in enumerate(game.engine.system.cast(game.engine.state))}
    seats = [
        s for s in game.seats.values() if not s.revoked and (not s.character or s.character in cast)
    ]
    return sorted(seats, key=lambda seat: (cast.get(seat.character, -1), seat.role, seat.number))


def seats(visit: SeatVisit) -> Page:
    context = {"seats": _current(visit.game), "online": set(visit.queue.online())}
    played_by = {each.id: each.player for each in visit.system.cast(visit.state)}
    return Page("console/seats.html", context | {"played_by": played_by})


def links(visit: SeatVisit) -> Page:
    seats, cast = _current(visit.game), visit.system.cast(visit.state)
    players, url = {each.id: each.player for each in cast}, visit.players_url
    seats.sort(key=lambda seat: not seat.character)
    rows = [(seat, players.get(seat.character, ""), f"{url}/join/{seat.token}") for seat in seats]
    return Page("console/links.html", {"rows": rows, "cell": guard})


def one_seat(visit: SeatVisit) -> Page:
    seat = _named(visit, _current(visit.game))
    link = f"{visit.players_url}/join/{seat.token}"
    earlier = []
    if seat.private_from:
        reader, query = visit.game.reader(seat.id), Query(private=True, limit=None)
        found = visit.game.history(Reader(reader.keys), query)
        own = {entry.id for entry in visit.game.history(reader, query)} - set(seat.shared)
        theirs = (e for e in found if e.id not in own and e.kind not in ("edit", WITHDRAWAL))
        earlier = story_entries(theirs, found)
    return Page(
        "console/seat.html", {"seat": seat, "link": link, "qr": qr(link), "earlier": earlier}
    )


def _named(visit: SeatVisit, seats: Iterable[Seat]) -> Seat:
    for seat in seats:
        if seat.id == visit.request.path_params["id"] and not seat.revoked:
            return seat
    raise HTTPException(404, "That link is gone, or has been replaced. Look under Players’ links.")


async def add_staff(visit: SeatVisit) -> Response:
    name = " ".join(visit.text("name").split())
    role = next((s.role for s in visit.system.staff if s.role == visit.text("role")), None)
    if role is None or not (0 < len(name) <= 60 and name.isprintable()):
        raise HTTPException(400, "Choose a role, and a name of up to 60 characters.")

    def add(game: LoadedGame, tx: Transaction) -> Seat:
        seats = [seat for seat in game.seats.values() if not seat.revoked]
        if fold(name) in {fold(seat.name) for seat in seats}:
            raise HTTPException(409, f"Somebody is already called '{name}'.")
        if sum(not seat.character for seat in seats) >= MAX_STAFF:
            raise HTTPException(409, f"A game has at most {MAX_STAFF} staff links: remove one.")
        return seating.add_staff(tx, role, name)

    return visit.redirect(f"seats/{(await visit.change(add)).id}")


async def replace(visit: SeatVisit) -> Response:
    keep = visit.text("private") == "keep"

    def hand_over(game: LoadedGame, tx: Transaction) -> Seat:
        seat = _named(visit, game.seats.values())
        heir = seating.hand_over(tx, game.engine, seat, with_private=keep)
        if heir.character and not keep:
            game.tell_gms(f"{visit.seat.name} handed {heir.name} to a new player.")
        else:
            game.tell_gms(f"{visit.seat.name} made a new link for {heir.name}.")
        return heir

    heir = await visit.change(hand_over)
    if visit.request.path_params["id"] == visit.seat.id:
        return seated(visit, heir)
    return visit.redirect(f"seats/{heir.id}")


async def remove(visit: SeatVisit) -> Response:
    def revoke(game: LoadedGame, tx: Transaction) -> None:
        seat = _named(visit, game.seats.values())
        if seat.character or seat.id == visit.seat.id:
            raise HTTPException(409, "This link cannot be removed. Make a new one instead.")
        seating.revoke(tx, seat)

    await visit.change(revoke)
    return visit.redirect("seats")


async def share(visit: SeatVisit) -> Response:
    chosen = [entry for entry in visit.form.getlist("entry") if isinstance(entry, str)]

    def tick(game: LoadedGame, tx: Transaction) -> None:
        seating.share(tx, game.engine, seat := _named(visit, game.seats.values()), chosen)
        what = f"what {seat.name}'s new player can read: {len(chosen)} ticked"
        game.tell_gms(f"{visit.seat.name} chose {what}.")

    await visit.change(tick)
    return visit.redirect(f"seats/{visit.request.path_params['id']}", saved="1")
