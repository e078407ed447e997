"""A player's own sheet, and their plans for being away."""

from datetime import UTC, date, datetime
from urllib.parse import urlencode

from starlette.responses import Response

from dustup.errors import BadInput
from dustup.games.paranoia.rules.model.commands import MAX_DAYS
from dustup.games.paranoia.rules.model.state import DAY
from dustup.games.paranoia.rules.views.ids import ids_by_name
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit

_WIDEST_ZONE = 15 * 60  # minutes from UTC


def own_ids(visit: SeatVisit) -> dict[str, str]:
    """A GM's view has the ids already."""
    character = visit.seat.character
    return ids_by_name(visit.state, character) if character else {}


def sheet(visit: SeatVisit) -> Page:
    return Page("paranoia/sheet.html", {"ids_by_name": own_ids(visit)}, long=True)


async def away(visit: SeatVisit) -> Page | Response:
    """People plan by the calendar, and the rules count days from now."""
    try:
        first, last = (date.fromisoformat(visit.text(name)) for name in ("first", "last"))
        zone = max(-_WIDEST_ZONE, min(int(visit.text("zone") or 0), _WIDEST_ZONE))
    except ValueError:
        raise BadInput("Give the first and last days away, each like 2031-07-24.") from None
    now = visit.host.runtime.clock() + zone * 60_000

    def days_until(day: date) -> float:
        return (datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp() * 1000 - now) / DAY

    start, end = max(0, days_until(first)), days_until(last) + 1
    if end <= start:
        raise BadInput("The last day away is already past, or comes before the first.")
    if end > MAX_DAYS:
        raise BadInput(f"An absence must end within {MAX_DAYS} days.")
    command = {"do": "away", "starts_in": start, "days": end - start}
    back = "sheet"
    if name := visit.text("as"):  # a GM books for someone else
        command["as"], back = name, "character?" + urlencode({"id": visit.text("id")})
    answer = await visit.site.command(visit.seat, command)
    if answer.status != 200:
        refusal = {"answer": answer.data, "back": visit.base + back, "typed": []}
        return Page("refused.html", refusal, answer.status)
    return visit.redirect(back)
