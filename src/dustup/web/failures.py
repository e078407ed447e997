"""Turns every failure into a message: JSON for programs, a page for people."""

import errno
import logging

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from dustup.core.refusal import Refusal
from dustup.errors import BadInput
from dustup.host import answers
from dustup.host.loading import Unreadable
from dustup.host.seats import Unseated
from dustup.jobs.pool import JobFailed
from dustup.store import StoreDown
from dustup.store.failures import DiskFull
from dustup.store.transaction import NoSuchGame
from dustup.web.http.responses import json_response
from dustup.web.http.routes import Page
from dustup.web.http.templating import render
from dustup.web.http.visit import Visit
from dustup.web.pages.joining import sign_in_page

EXPECTED = (HTTPException, Unseated, NoSuchGame, StoreDown, BadInput, Refusal, ClientDisconnect)
NO_TEMPORARY_ROOM = (
    "The disk that has this server's temporary folder is full, so nothing was changed. "
    "Its operator must free some space."
)


def _cause(error: Exception) -> tuple[int, str]:
    match error:
        case HTTPException(status_code=404, detail="Not Found"):
            return 404, "There is nothing at this address."
        case HTTPException(status_code=405, headers={"Allow": allowed}):
            return 405, f"Use {', '.join(sorted(allowed.split(', ')))} here."
        case HTTPException():
            return error.status_code, error.detail
        case Unseated():
            return 401, "You are not signed in to this seat. Use your link or code, or ask a GM."
        case NoSuchGame():
            return 404, "This game has just been deleted."
        case DiskFull():
            return 503, answers.NO_ROOM.data["message"]
        case OSError(errno=errno.ENOSPC | errno.EDQUOT):
            return 507, NO_TEMPORARY_ROOM
        case FileNotFoundError(strerror=str(cause)) if "No usable temporary" in cause:
            return 507, NO_TEMPORARY_ROOM  # `tempfile` could write in none of its folders
        case StoreDown():
            return 503, answers.UNSAVED.data["message"]
        case Unreadable() | JobFailed():
            return 503, str(error)
        case Refusal():
            return 409, str(error)
        case BadInput() | ClientDisconnect():
            return 400, str(error)
    return 500, "dustup failed on this request. Tell the operator."


async def explain(request: Request, error: Exception) -> Response:
    status, message = _cause(error)
    if status == 500 and isinstance(error, OSError):  # uvicorn logs only what no handler names
        logging.getLogger("dustup").error("A request failed", exc_info=error)
    path, accept = request.scope["path"], request.headers.get("accept", "")
    if path.startswith(("/api/", "/healthz")) or "application/json" in accept:
        response = json_response(answers.failure(status, message).body, status)
        if status == 401:
            response.headers["WWW-Authenticate"] = "Bearer"
    else:
        visit = Visit(request, "public", "/")
        page = Page("failure.html", {"message": message}, status)
        response = render(visit, sign_in_page(visit, message, 401) if status == 401 else page)
    response.headers.update(getattr(error, "headers", None) or {})
    if not isinstance(error, EXPECTED):
        response.headers["Connection"] = "close"  # uvicorn logs the error, and then hangs up
    return response
