"""The pages that say what ending a practice, or a second run, keeps and drops."""

from collections.abc import Sequence
from typing import Any

from dustup.engine.fresh_start import FreshStart, after_practice
from dustup.host.loading import load_engine
from dustup.store.records import Query, Reader
from dustup.store.transaction import Transaction
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit

MOST_LISTED = 200


def told_in(tx: Transaction, rows: Sequence[int]) -> dict[int, list[str]]:
    """What the GMs' history says of each of these rows."""
    told: dict[int, list[str]] = {}
    for entry in tx.history(Reader(None), Query(rows=tuple(rows), limit=None)) if rows else ():
        told.setdefault(entry.row, []).append(entry.text)
    return told


def described(tx: Transaction, start: FreshStart) -> dict[str, Any]:
    played = start.played[-MOST_LISTED:]
    return {"start": start, "played": played, "told": told_in(tx, [*start.lost, *played])}


async def end_practice(visit: SeatVisit) -> Page:
    def read(tx: Transaction) -> dict[str, Any]:
        return described(tx, after_practice(load_engine(visit.host.systems, tx)))

    return Page("fresh_start/practice.html", await visit.host.read(visit.seat.game, read))
