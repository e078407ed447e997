"""The GM's files: scenes, the cast, the armoury and the treason ledger."""

from typing import cast

from starlette.exceptions import HTTPException

from dustup.core.roles import Role
from dustup.games.paranoia.rules.views.types import GmView
from dustup.web.http.routes import Page, seat_door
from dustup.web.http.visit import SeatVisit


@seat_door("scenes", Role.GM, system="paranoia", live=True, nav=(10, "Scenes"))
async def scenes(visit: SeatVisit) -> Page:
    return Page("paranoia/scenes.html")


@seat_door("cast", Role.GM, system="paranoia", live=True, nav=(15, "Cast"))
async def cast_list(visit: SeatVisit) -> Page:
    return Page("paranoia/cast.html")


@seat_door("character", Role.GM, system="paranoia", live=True)
async def character(visit: SeatVisit) -> Page:
    for name, dossier in cast(GmView, visit.view).dossiers.items():
        if dossier.id == visit.query.get("id"):
            return Page("paranoia/character.html", {"name": name, "dossier": dossier})
    raise HTTPException(404, "There is no such character: choose one from the cast.")


@seat_door("armoury", Role.GM, system="paranoia", live=True, nav=(20, "Armoury"))
async def armoury(visit: SeatVisit) -> Page:
    return Page("paranoia/armoury.html")


@seat_door("ledger", Role.GM, system="paranoia", live=True, nav=(25, "Treason"))
async def ledger(visit: SeatVisit) -> Page:
    return Page("paranoia/ledger.html")
