"""The GM's page for the print kit."""

from functools import partial
from typing import Any

from starlette.responses import Response

from dustup.errors import BadInput
from dustup.games.edge.rules.views.print_kit import CAST, HANDOUTS, SET_UP, SIGNS, STREET, Kit, kit
from dustup.printing.address import read_address
from dustup.printing.text import Unprintable
from dustup.store.records import Seat
from dustup.web.http.addresses import is_loopback
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages import printouts


def print_page(visit: SeatVisit, problem: BadInput | None = None) -> Page:
    cast = visit.system.cast(visit.state)
    notes = visit.host.store.notes(visit.seat.game)
    served = visit.site.url(visit.request)
    context = {
        "cast": cast,
        "others": (STREET, SIGNS, HANDOUTS, CAST, SET_UP),
        "served": served,
        "unreachable": is_loopback(served),
        "printed_for": notes.get("printed_for", ""),
        "problems": problem.messages if problem else (),
        "offer_anyway": isinstance(problem, Unprintable),
    }
    return Page("edge/print.html", context, 400 if problem else 200)


def _typeset(
    view: Kit, seats: dict[str, Seat], address: str, only: str | None, **options: Any
) -> bytes:
    from dustup.games.edge.printing.kit import render  # typst is large, and only a worker needs it

    return render(view, seats, address, only=only, **options)


def _kit_and_seats(visit: SeatVisit) -> tuple[Kit, dict[str, Seat]]:
    seats = visit.game.seats.values()
    return kit(visit.state), {seat.character: seat for seat in seats if not seat.revoked}


async def make_kit(visit: SeatVisit) -> Page | Response:
    only, (view, seats) = visit.text("only") or None, await visit.read(_kit_and_seats)
    try:
        address, name = read_address(visit.text("url")), f"{view.title} - {only or 'kit'}.pdf"
        typeset = partial(
            _typeset, view, seats, address, only, one_sided=visit.text("sides") == "one"
        )
        noted = {} if only else {"printed_for": address}
        return await printouts.make(visit, "print", name, "application/pdf", typeset, noted)
    except BadInput as error:
        return await visit.read(partial(print_page, problem=error))
