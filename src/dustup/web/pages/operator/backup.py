"""The operator's backups: a download, and how the automatic ones are doing."""

from datetime import UTC, datetime

from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.backup import copies
from dustup.web.http.responses import download
from dustup.web.http.routes import Page
from dustup.web.http.visit import Visit


async def backup_page(visit: Visit) -> Page:
    context = {
        "games": await visit.host.read_games(),
        "rotation": visit.site.options.backups,
    }
    return Page("operator/backup.html", context)


async def backup_file(visit: Visit) -> Response:
    game = visit.text("game") or None
    if game and game not in {record.id for record in await visit.host.read_games()}:
        raise HTTPException(404, "There is no such game on this server.")
    body = await visit.host.jobs.start(copies.download, visit.host.systems, visit.host.store, game)
    when = datetime.fromtimestamp(visit.host.runtime.clock() // 1000, UTC)
    name = f"dustup-{game or 'all'}-{when:%Y%m%d-%H%M%S}.db"
    return download(body, name, "application/vnd.sqlite3")
