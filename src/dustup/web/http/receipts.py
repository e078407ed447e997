"""The line that tells the sender of a command what it did."""

import logging
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote, unquote

from starlette.responses import Response

from dustup.core.names import listed
from dustup.web.http.visit import SeatVisit

_NAME = "receipt"  # of the header that the script reads, and of the cookie that a plain form gets
_LONGEST = 200  # characters, so that any alphabet fits in a cookie
_DEFAULT = "Done. The game has what you sent."
_SHARED = {  # each is filled in from the command
    "pause": "You paused the game.",
    "resume": "You resumed the game.",
    "start": "You started the game.",
    "announce": "You made the announcement.",
    "undo": "You took that back.",
    "withdraw": "You withdrew those words.",
    "open": "You opened the packet.",
    "add_group": "You added the group {name}.",
    "edit_group": "You saved the group.",
    "add_handout": "You added the handout {title}.",
    "edit_handout": "You saved the handout.",
    "add_field": "You saved the column.",
    "edit_field": "You saved the column.",
    "set_field": "You saved {character}'s {field}.",
    "adjust": "You changed {field} by {by}.",
    "release": "You released {handout}{to_whom}.",
}


async def word(visit: SeatVisit, command: dict[str, Any]) -> str:
    """From the sender's own command and view, so it tells no secret. Empty if it has no wording."""
    pages = visit.pages
    try:
        if (who := visit.seat.character) and (own := pages.player_receipt):
            text = await visit.queue.look(lambda game: own(command, game.engine.state, who))
            return text[:_LONGEST]
        if wording := pages.receipts.get(command["do"]):
            await visit.look()
            return wording(command, visit.view)[:_LONGEST]
        to = few(command.get("to") or ())
        named = command | {"to_whom": to and f" to {to}"}
        return _SHARED.get(command["do"], "").format_map(named)[:_LONGEST]
    except Exception:  # the command has acted, and an error would invite sending it again
        logging.getLogger("dustup").exception("No receipt for %s", command["do"])
    return ""


def few(names: str | Sequence[str]) -> str:
    """Many are only counted, since a receipt has two short lines."""
    if isinstance(names, str):
        return names
    return listed(names) if len(names) < 4 else f"{len(names)} people"


def for_script(response: Response, text: str) -> Response:
    response.headers[_NAME] = quote(text)
    return response


def for_next_page(visit: SeatVisit, response: Response, text: str) -> Response:
    visit.set_cookie(response, _NAME, quote(text or _DEFAULT, safe=""), visit.base, 30)
    return response


def waiting(visit: SeatVisit) -> str:
    return unquote(visit.request.cookies.get(_NAME, ""))[:_LONGEST]


def forget(visit: SeatVisit, response: Response) -> None:
    if _NAME in visit.request.cookies:
        visit.set_cookie(response, _NAME, "", visit.base)
