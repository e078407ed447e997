"""The GM's files: scenes, the cast, the armoury and the treason ledger."""

from typing import cast

from starlette.exceptions import HTTPException

from dustup.core.handouts.library import library
from dustup.core.records.fields import fields_of, tables_of
from dustup.engine.history import Query
from dustup.games.paranoia.pages.scene_lists import scene_list
from dustup.games.paranoia.rules.gm.edits import Title
from dustup.games.paranoia.rules.model.body import Marks
from dustup.games.paranoia.rules.model.scenario import HouseRules, ParanoiaScenario
from dustup.games.paranoia.rules.views.types import GmView
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.handouts.editor import row_of

_TABLES = tables_of(ParanoiaScenario)


def scenes(visit: SeatVisit) -> Page:
    return Page("paranoia/scenes.html", {"listed": scene_list(visit)}, long=True)


def cast_list(visit: SeatVisit) -> Page:
    return Page("paranoia/cast.html", long=True)


def character(visit: SeatVisit) -> Page:
    for name, dossier in cast(GmView, visit.view).dossiers.items():
        if dossier.id == visit.query.get("id"):
            declared = _TABLES["characters"] | fields_of(Marks)
            context = {"name": name, "dossier": dossier, "declared": declared}
            held = library(visit.state, dossier.id).since
            context["handouts"] = [row_of(visit.state.handouts[id_]) for id_ in held]
            return Page("paranoia/character.html", context, long=True)
    raise HTTPException(404, "There is no such character: choose one from the cast.")


def armoury(visit: SeatVisit) -> Page:
    declared = _TABLES | {"house_rules": fields_of(Title) | fields_of(HouseRules)}
    return Page("paranoia/armoury.html", {"declared": declared})


def ledger(visit: SeatVisit) -> Page:
    view = cast(GmView, visit.view)
    refs = {each.ref for each in view.witnessed} | {each.roll_ref for each in view.ledger}
    query = Query(refs=tuple(refs - {""}), standing=True, limit=None)
    rolls = {told.ref: told for told in reversed(visit.history(query))} if query.refs else {}
    return Page("paranoia/ledger.html", {"rolls": rolls}, long=True)
