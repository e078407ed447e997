"""Spreadsheets to download: a blank one, and a game as it stands."""

from collections.abc import Mapping
from typing import Any

from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.names import listed
from dustup.engine import baselines
from dustup.scenario.importer import Importer
from dustup.scenario.writing import fits_a_workbook, template, to_xlsx_zip, write
from dustup.store import Store, pictures
from dustup.web.http.responses import download
from dustup.web.http.visit import SeatVisit, Visit

_MEDIA_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
    "yaml": "application/yaml",
}


def _template(importers: Mapping[str, Importer], system: str) -> bytes:
    return template(importers[system])


async def blank_workbook(visit: Visit) -> Response:
    if (system := visit.query.get("system", "")) not in visit.site.importers:
        raise HTTPException(404, f"There are templates for {listed(list(visit.site.importers))}.")
    body = await visit.host.jobs.start(_template, visit.site.importers, system)
    return download(body, f"{system}.xlsx", _MEDIA_TYPES["xlsx"])


def _exported(
    importers: Mapping[str, Importer],
    store: Store,
    game: str,
    scenario: Any,
    play: Any,
    ending: str,
) -> tuple[str, bytes]:
    """The file's ending, which may not be the one asked for, and its bytes."""
    importer = importers[scenario.system]
    with store.read(game) as tx:
        kept = pictures.of_gms(tx) if ending != "yaml" else []
    if ending == "xlsx" and not fits_a_workbook(scenario):
        return "zip", to_xlsx_zip(importer, scenario, play, kept)
    return ending, write(importer, ending, scenario, play, kept)


async def export(visit: SeatVisit) -> Response:
    if (ending := visit.query.get("as", "xlsx")) not in _MEDIA_TYPES:
        raise HTTPException(404, "A game can be saved as xlsx, zip or yaml.")
    importers, host = visit.site.importers, visit.host
    scenario = await visit.read(lambda visit: baselines.export(visit.game.engine))
    play = importers[scenario.system].play_sheet(visit.view)
    ending, body = await host.jobs.start(
        _exported, importers, host.store, visit.seat.game, scenario, play, ending
    )
    await visit.require_seated()
    return download(body, f"{scenario.title or scenario.system}.{ending}", _MEDIA_TYPES[ending])
