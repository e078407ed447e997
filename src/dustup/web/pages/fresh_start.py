"""The pages that say what ending a practice, or a second run, keeps and drops."""

from collections.abc import Sequence
from typing import Any

from dustup.aside import jobs
from dustup.core.system import Systems
from dustup.engine.fresh_start import FreshStart, after_practice
from dustup.host.loading import load_engine
from dustup.store import Store
from dustup.store.records import Query, Reader
from dustup.store.transaction import Transaction
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit

MOST_LISTED = 200
FRESH_STARTS = jobs.Lane("fresh starts")


def told_in(tx: Transaction, rows: Sequence[int]) -> dict[int, list[str]]:
    """What the GMs' history says of each of these rows."""
    told: dict[int, list[str]] = {}
    for entry in tx.history(Reader(None), Query(rows=tuple(rows), limit=None)) if rows else ():
        told.setdefault(entry.row, []).append(entry.text)
    return told


def described(tx: Transaction, start: FreshStart) -> dict[str, Any]:
    """For a page, which has no use for the state."""
    played = start.played[-MOST_LISTED:]
    shown = {name: value for name, value in start._asdict().items() if name != "state"}
    return {"start": shown, "played": played, "told": told_in(tx, [*start.lost, *played])}


def _after_practice(systems: Systems, store: Store, game: str) -> dict[str, Any]:
    with store.read(game) as tx:
        return described(tx, after_practice(load_engine(systems, tx)))


async def end_practice(visit: SeatVisit) -> Page:
    store, game = visit.host.store, visit.seat.game
    context = await FRESH_STARTS.run(
        _after_practice, visit.host.systems, store, game, small=store.small(game)
    )
    return Page("fresh_start/practice.html", context, long=True)
