"""The GM's page for the print kit."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from starlette.responses import Response

from dustup.errors import BadInput
from dustup.games.edge.rules.views.print_kit import kit
from dustup.printing.address import read_address
from dustup.printing.text import MissingGlyphs
from dustup.web.http.addresses import is_loopback
from dustup.web.http.responses import download
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit

# One kit at a time, and never on the threads that games run on.
_WORKER = ThreadPoolExecutor(1, "print")


async def print_page(visit: SeatVisit, problem: BadInput | None = None) -> Page:
    cast = await visit.ask(visit.system.cast)
    notes = await asyncio.to_thread(visit.host.store.notes, visit.seat.game)
    served = visit.site.url(visit.request)
    context = {
        "cast": cast,
        "served": served,
        "unreachable": is_loopback(served),
        "printed_for": notes.get("printed_for", ""),
        "problems": problem.messages if problem else (),
        "offer_anyway": isinstance(problem, MissingGlyphs),
    }
    return Page("edge/print.html", context, 400 if problem else 200)


async def make_kit(visit: SeatVisit) -> Page | Response:
    paper, only = visit.text("paper") or "a4", visit.text("only") or None
    view = await visit.ask(kit)
    seats = await visit.queue.look(
        lambda game: {seat.character: seat for seat in game.seats.values() if not seat.revoked}
    )
    loop = asyncio.get_running_loop()

    def typeset() -> bytes:
        # typst is large, and many servers never print.
        from dustup.games.edge.printing.kit import render

        return render(view, seats, address, paper=paper, only=only, anyway="anyway" in visit.form)

    try:
        address = read_address(visit.text("url"))
        pdf = await loop.run_in_executor(_WORKER, typeset)
    except BadInput as error:
        return await print_page(visit, error)
    if only is None:
        await asyncio.to_thread(visit.host.store.note, "printed_for", address, visit.seat.game)
    return download(pdf, f"{view.title} - {only or 'kit'}.pdf", "application/pdf")
