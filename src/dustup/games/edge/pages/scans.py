"""What a scanned tag or card is. Codes can be guessed, so wrong ones are rationed."""

from typing import cast

from starlette.exceptions import HTTPException

from dustup.core.codes import read_code
from dustup.games.edge.rules.views.scans import Scan, scan_card, scan_tag
from dustup.web.http.visit import SeatVisit


def scan_of(visit: SeatVisit, *, fighting: bool) -> Scan | None:
    """Looked up once for each request, however often its stream redraws the page."""
    if not (visit.query.get("tag") or visit.query.get("card")):
        return None
    kept = visit.request.state
    if fighting:
        kept.scan = None  # or Attack would come back afterwards, just where Pass was
    elif not hasattr(kept, "scan"):
        kept.scan = _look_up(visit)
    return cast(Scan | None, kept.scan)


def _look_up(visit: SeatVisit) -> Scan:
    tag = visit.query.get("tag")
    code, read = read_code((tag or visit.query["card"])[:20]), scan_tag if tag else scan_card
    missed, asked = visit.site.missed[visit.seat.id], f"{'tag' if tag else 'card'} {code}"
    if asked in missed:  # no new guess: a browser asks for one page several times
        return read(visit.state, code)
    try:
        visit.site.charge_guess(visit.seat)
    except HTTPException as refused:
        return Scan(code, error=refused.detail)

    scan = read(visit.state, code)
    if scan.error:
        missed.append(asked)
    visit.site.settle_guess(visit.seat, wrong=bool(scan.error))
    return scan
