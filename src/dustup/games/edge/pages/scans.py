"""What a scanned tag or card is. Codes can be guessed, so wrong ones are rationed."""

from dataclasses import dataclass
from typing import cast

from starlette.exceptions import HTTPException

from dustup.core.codes import read_code
from dustup.games.edge.rules.model.state import EdgeState
from dustup.games.edge.rules.views.player import card_face, tag_face
from dustup.games.edge.rules.views.types import CardView
from dustup.host.loaded_game import LoadedGame
from dustup.web.http.visit import SeatVisit


@dataclass(frozen=True)
class Scan:
    """Only what is printed on the front of the paper."""

    code: str
    name: str = ""  # on a tag
    card: CardView | None = None
    error: str = ""


async def scan_of(visit: SeatVisit, *, fighting: bool) -> Scan | None:
    """Looked up once for each request, however often its stream redraws the page."""
    if not (visit.query.get("tag") or visit.query.get("card")):
        return None
    kept = visit.request.state
    if fighting:
        kept.scan = None  # or Attack would come back afterwards, just where Pass was
    elif not hasattr(kept, "scan"):
        kept.scan = await _look_up(visit)
    return cast(Scan | None, kept.scan)


async def _look_up(visit: SeatVisit) -> Scan:
    tag = visit.query.get("tag")
    code, read = read_code((tag or visit.query["card"])[:20]), _tag if tag else _card
    try:
        visit.site.charge_guess(visit.seat)
    except HTTPException as refused:
        return Scan(code, error=refused.detail)

    def job(game: LoadedGame) -> Scan:
        return read(cast(EdgeState, game.engine.state), code)

    scan = await visit.queue.look(job)
    if not scan.error:
        visit.site.wrong_tags.give_back(visit.seat.id)
    return scan


def _tag(state: EdgeState, code: str) -> Scan:
    if name := tag_face(state, code):
        return Scan(code, name=name)
    return Scan(code, error=f"Nobody has the tag '{code}': look at it again.")


def _card(state: EdgeState, number: str) -> Scan:
    if face := card_face(state, number):
        return Scan(number, card=face)
    return Scan(number, error=f"No card in play has the number '{number}': look at it again.")
