"""The GM's page for the print kit."""

import asyncio
from typing import Any

from starlette.responses import Response

from dustup.errors import BadInput
from dustup.games.edge.rules.views.print_kit import HANDOUTS, SIGNS, STREET, kit
from dustup.printing.address import read_address
from dustup.printing.text import MissingGlyphs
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


async def make_kit(visit: SeatVisit) -> Page | Response:
    only, view = visit.text("only") or None, await visit.ask(kit)
    seats = await visit.queue.look(
        lambda game: {seat.character: seat for seat in game.seats.values() if not seat.revoked}
    )

    def typeset(**options: Any) -> bytes:
        # typst is large, and many servers never print.
        from dustup.games.edge.printing.kit import render

        pdf = render(view, seats, address, only=only, **options)
        visit.host.store.note("printed", "yes", visit.seat.game)
        if only is None:
            visit.host.store.note("printed_for", address, visit.seat.game)
        return pdf

    try:
        address, name = read_address(visit.text("url")), f"{view.title} - {only or 'kit'}.pdf"
        return await printouts.make(visit, "print", name, "application/pdf", typeset)
    except BadInput as error:
        return await print_page(visit, error)
