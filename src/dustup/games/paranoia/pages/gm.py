"""The GM's files: scenes, the cast, the armoury and the treason ledger."""

from typing import cast

from starlette.exceptions import HTTPException

from dustup.games.paranoia.rules.views.types import GmView
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit


async def scenes(visit: SeatVisit) -> Page:
    return Page("paranoia/scenes.html")


async def cast_list(visit: SeatVisit) -> Page:
    return Page("paranoia/cast.html")


async def character(visit: SeatVisit) -> Page:
    for name, dossier in cast(GmView, visit.view).dossiers.items():
        if dossier.id == visit.query.get("id"):
            return Page("paranoia/character.html", {"name": name, "dossier": dossier})
    raise HTTPException(404, "There is no such character: choose one from the cast.")


async def armoury(visit: SeatVisit) -> Page:
    return Page("paranoia/armoury.html")


async def ledger(visit: SeatVisit) -> Page:
    return Page("paranoia/ledger.html")
