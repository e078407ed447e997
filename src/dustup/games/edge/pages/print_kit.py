"""The GM's page for the print kit."""

import asyncio
from functools import partial
from typing import Any

from starlette.responses import Response

from dustup.errors import BadInput
from dustup.games.edge.rules.views.print_kit import HANDOUTS, SIGNS, STREET, Kit, kit
from dustup.printing.address import read_address
from dustup.printing.text import MissingGlyphs
from dustup.store import Store
from dustup.store.records import Seat
from dustup.web.http.addresses import is_loopback
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages import printouts


async def print_page(visit: SeatVisit, problem: BadInput | None = None) -> Page:
    cast = await visit.ask(visit.system.cast)
    notes = await asyncio.to_thread(visit.host.store.notes, visit.seat.game)
    served = visit.site.url(visit.request)
    context = {
        "cast": cast,
        "others": (STREET, SIGNS, HANDOUTS),
        "served": served,
        "unreachable": is_loopback(served),
        "printed_for": notes.get("printed_for", ""),
        "problems": problem.messages if problem else (),
        "offer_anyway": isinstance(problem, MissingGlyphs),
    }
    return Page("edge/print.html", context, 400 if problem else 200)


def _typeset(
    store: Store,
    game: str,
    view: Kit,
    seats: dict[str, Seat],
    address: str,
    only: str | None,
    **options: Any,
) -> bytes:
    from dustup.games.edge.printing.kit import render  # typst is large, and only a worker needs it

    pdf = render(view, seats, address, only=only, **options)
    if only is None:
        store.note("printed_for", address, game)
    return pdf


async def make_kit(visit: SeatVisit) -> Page | Response:
    only, view = visit.text("only") or None, await visit.ask(kit)
    seats = await visit.queue.look(
        lambda game: {seat.character: seat for seat in game.seats.values() if not seat.revoked}
    )
    try:
        address, name = read_address(visit.text("url")), f"{view.title} - {only or 'kit'}.pdf"
        typeset = partial(_typeset, visit.host.store, visit.seat.game, view, seats, address, only)
        return await printouts.make(visit, "print", name, "application/pdf", typeset)
    except BadInput as error:
        return await print_page(visit, error)
