"""What a scanned tag or card is. Codes can be guessed, so wrong ones are rationed."""

from typing import cast

from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.codes import read_code
from dustup.core.handouts.rules import CODE_LENGTH
from dustup.games.edge.rules.model.identities import NUMBER_LENGTH, TAG_LENGTH
from dustup.games.edge.rules.views.scans import Scan, scan_card, scan_tag
from dustup.web.http.visit import SeatVisit

_KINDS = {TAG_LENGTH: ("", "tag"), CODE_LENGTH: ("library", "sign"), NUMBER_LENGTH: ("", "card")}
_NO_CODE = (
    f"That is no code: look at it again. A tag's has {TAG_LENGTH} characters, "
    f"a sign's {CODE_LENGTH} and a card's {NUMBER_LENGTH}."
)


def place_of_code(visit: SeatVisit) -> Response | None:
    """Where a typed code leads. Its length says what it is, so this tells nothing about it."""
    code = read_code(visit.query.get("code", ""))
    if visit.streaming or len(code) not in _KINDS:
        return None
    path, kind = _KINDS[len(code)]
    return visit.redirect(path, **{kind: code})


def scan_of(visit: SeatVisit, *, fighting: bool) -> Scan | None:
    """Looked up once for each request, however often its stream redraws the page."""
    if visit.query.get("code"):
        return Scan("", error=_NO_CODE)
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
