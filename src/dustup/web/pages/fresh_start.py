"""The pages that say what ending a practice, or a second run, keeps and drops."""

from collections.abc import Sequence
from typing import Any

from dustup.core.system import Systems
from dustup.engine.fresh_start import FreshStart, after_practice
from dustup.engine.game import Engine
from dustup.host.loading import read_game
from dustup.store import Store
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit

MOST_LISTED = 200


def told_in(engine: Engine, rows: Sequence[int]) -> dict[int, list[str]]:
    """What the GMs' history says of each of these rows that it tells of."""
    items = {row: engine.history.after(row - 1, row) for row in rows}
    told = {row: [item.entry.text for item in items[row] if item.entry.gm] for row in rows}
    return {row: texts for row, texts in told.items() if texts}


def described(engine: Engine, start: FreshStart) -> dict[str, Any]:
    """For a page, which has no use for the state."""
    played = start.played[-MOST_LISTED:]
    shown = {name: value for name, value in start._asdict().items() if name != "state"}
    return {"start": shown, "played": played, "told": told_in(engine, [*start.lost, *played])}


def _after_practice(systems: Systems, store: Store, game: str) -> dict[str, Any]:
    engine = read_game(systems, store, game)
    return described(engine, after_practice(engine))


async def end_practice(visit: SeatVisit) -> Page:
    host = visit.host
    context = await host.jobs.start(_after_practice, host.systems, host.store, visit.seat.game)
    return Page("fresh_start/practice.html", context, long=True)
