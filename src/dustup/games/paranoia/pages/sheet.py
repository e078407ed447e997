"""A player's own sheet, their portrait, and their plans for being away."""

from collections.abc import Iterator
from datetime import UTC, date, datetime
from typing import Any
from urllib.parse import urlencode

from starlette.datastructures import UploadFile
from starlette.responses import Response

from dustup.core.search import Document, document
from dustup.core.views import View
from dustup.errors import BadInput
from dustup.games.paranoia.rules.model.commands import MAX_DAYS
from dustup.games.paranoia.rules.model.state import DAY
from dustup.games.paranoia.rules.views.ids import ids_by_name
from dustup.games.paranoia.rules.views.types import GmView, PlayerView, SheetView, Summary
from dustup.web.http import receipts
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.pictures import keep_posted

_WIDEST_ZONE = 15 * 60  # minutes from UTC


def own_ids(visit: SeatVisit) -> dict[str, str]:
    """A GM's view has the ids already."""
    character = visit.seat.character
    return ids_by_name(visit.state, character) if character else {}


def sheet(visit: SeatVisit) -> Page:
    return Page("paranoia/sheet.html", {"ids_by_name": own_ids(visit)}, long=True)


def _written(summary: Summary, sheet: SheetView) -> list[object]:
    things = [each.name for each in sheet.weapons] + [each.name for each in sheet.specialties]
    standing = [sheet.standing.text, sheet.standing.gm_text] if sheet.standing else []
    return [
        *(summary.name, sheet.public, sheet.secret, summary.fields, sheet.skills, *standing),
        *(*things, sheet.armour.name if sheet.armour else ""),
        {each.name: each.text for each in sheet.gear},
    ]


def documents(view: View) -> Iterator[Document]:
    """The sheets that a search looks through: a player's own, and for a GM everyone's."""
    if isinstance(view, PlayerView):
        yield document("My sheet", "sheet", *_written(view.you, view.sheet))
        for face in view.cast:
            if face.name != view.you.name:
                yield document(face.name, "sheet#cast", face.name, face.public, face.fields)
    elif isinstance(view, GmView):
        for name, each in view.dossiers.items():
            own = _written(view.characters[name], each.sheet)
            link = f"character?id={each.id}"
            yield document(name, link, *own, each.player, each.gm_notes, each.extra)


async def away(visit: SeatVisit) -> Page | Response:
    """People plan by the calendar, and the rules count days from now."""
    try:
        first, last = (date.fromisoformat(visit.text(name)) for name in ("first", "last"))
        # The clocks may change before the absence, or during it.
        zone = int(visit.text("zone") or 0)
        zone_after = int(visit.text("zone_after") or zone)
    except ValueError:
        raise BadInput("Give the first and last days away, each like 2031-07-24.") from None
    now = visit.host.runtime.clock()

    def days_until(day: date, zone: int) -> float:
        midnight = datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp() * 1000
        return (midnight - max(-_WIDEST_ZONE, min(zone, _WIDEST_ZONE)) * 60_000 - now) / DAY

    start, end = max(0, days_until(first, zone)), days_until(last, zone_after) + 1
    if end <= start:
        raise BadInput("The last day away is already past, or comes before the first.")
    if end > MAX_DAYS:
        raise BadInput(f"An absence must end within {MAX_DAYS} days.")
    command = {"do": "away", "starts_in": start, "days": end - start}
    back = "sheet"
    if name := visit.text("as"):  # a GM books for someone else
        command["as"], back = name, "character?" + urlencode({"id": visit.text("id")})
    return await _send(visit, command, back)


async def portrait(visit: SeatVisit) -> Page | Response:
    upload = visit.form.get("picture")
    if not (isinstance(upload, UploadFile) and upload.filename):
        raise BadInput("Choose a picture first.")
    command = {"do": "choose_portrait", "picture": await keep_posted(visit, upload)}
    return await _send(visit, command, "sheet")


async def _send(visit: SeatVisit, command: dict[str, Any], back: str) -> Page | Response:
    answer = await visit.site.command(visit.seat, command)
    if answer.status != 200:
        refusal = {"answer": answer.data, "back": visit.base + back, "typed": []}
        return Page("refused.html", refusal, answer.status)
    return receipts.for_next_page(visit, visit.redirect(back), await receipts.word(visit, command))
