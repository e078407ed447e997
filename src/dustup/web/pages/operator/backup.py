"""The operator's backups: a download, and how the automatic ones are doing."""

from datetime import UTC, datetime

from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.aside import jobs
from dustup.backup import copies
from dustup.web.http.responses import download
from dustup.web.http.routes import Page
from dustup.web.http.visit import Visit

COPYING = jobs.Lane("copying")  # for all that the operator copies, restores or deletes


async def backup_page(visit: Visit) -> Page:
    context = {
        "games": await visit.host.read_games(),
        "rotation": visit.site.options.backups,
        "sqlite": visit.host.store.database.sqlite,
    }
    return Page("operator/backup.html", context)


async def backup_file(visit: Visit) -> Response:
    game = visit.text("game") or None
    if game and game not in {record.id for record in await visit.host.read_games()}:
        raise HTTPException(404, "There is no such game on this server.")
    store = visit.host.store
    small = store.small(game) if game else store.small()
    body = await COPYING.run(copies.download, visit.host.systems, store, game, small=small)
    when = datetime.fromtimestamp(visit.host.runtime.clock() // 1000, UTC)
    name = f"dustup-{game or 'all'}-{when:%Y%m%d-%H%M%S}.db"
    return download(body, name, "application/vnd.sqlite3")
