"""The GM's cast and cards, and corrections to them."""

from functools import partial
from typing import Any, cast

from msgspec import Struct
from starlette.exceptions import HTTPException

from dustup.core.actions import Action, optional
from dustup.core.codes import read_code
from dustup.core.handouts.library import keys_for, library
from dustup.core.names import did_you_mean, fold, listed, searchable
from dustup.core.records.cells import written
from dustup.core.records.commands import editable
from dustup.core.records.fields import fields_of
from dustup.core.records.forms import add_boxes, edit_form
from dustup.core.references.reading import with_references
from dustup.games.edge.rules.model.cards import BUILT_IN, rules_of
from dustup.games.edge.rules.model.scenario import CardRecord, EdgeCharacterRecord, HouseRules
from dustup.games.edge.rules.views.types import CopyView, GmSummary, GmView
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.handouts.editor import row_of
from dustup.web.presence import players_present

_ADD_CHARACTER = Action("add_character", "Add a character", fields=add_boxes(EdgeCharacterRecord))
_DEAL_TO = optional("to", "name", "Deal a copy to")
_ADD_CARD = Action("add_card", "Add a card", fields=(*add_boxes(CardRecord), _DEAL_TO))
_IN_THE_HEADING = "name", "kind", "ov", "dv", "foe_ov", "foe_dv"
CARD_SECTIONS = {
    "In a fight": ("ov", "dv", "foe_ov", "foe_dv", "against", "automatic", "effect", "uses"),
    "Played on someone": ("playable", "inflicts", "cures", "lasts", "target_text"),
    "What comes with it": ("traits", "immune", "attached"),
    "Loot and spare copies": ("stealable", "spare", "location"),
}


def find_character(view: GmView, name: str) -> GmSummary:
    """By name or by tag. Links use the tag, which outlasts a change of name."""
    key, code, everyone = fold(name), read_code(name), view.characters.values()
    found = [each for each in everyone if each.tag == name]
    found = found or [each for each in everyone if fold(each.name) == key]
    found = found or [each for each in everyone if each.tag == code]
    if not found and (words := searchable(name[:200])):
        found = [each for each in everyone if searchable(each.name) == words]
        found = found or [each for each in everyone if words in searchable(each.name)]
        if len(found) > 1:
            names = listed([each.name for each in found[:10]], "or")
            raise HTTPException(404, f"Several names match '{name[:60]}': type {names}.")
    if not found:
        hint = did_you_mean(name[:200], view.characters) or "check the spelling."
        raise HTTPException(404, f"Nobody has the name or tag '{name[:60]}': {hint}")
    return found[0]


def _copies(view: GmView) -> list[tuple[str, CopyView]]:
    """Every copy, with its holder as `expect` names them."""
    held = [(each.name, copy) for each in view.characters.values() for copy in each.copies]
    return held + [("street", copy) for copy in view.street_copies]


def _with_holders(view: GmView) -> list[tuple[CardRecord, list[str]]]:
    holders: dict[str, list[str]] = {}
    for holder, copy in _copies(view):
        holders.setdefault(copy.name, []).append(holder)
    unlisted = holders.keys() - {card.name for card in view.cards}
    built_in = [card for card in BUILT_IN.values() if card.name in unlisted]
    return [(card, holders.get(card.name, [])) for card in (*view.cards, *built_in)]


def _edits(do: str, given: dict[str, Any], shown: Any, record: type[Struct]) -> list[Action]:
    """`shown` is a record, or a summary that has each field by its name or among its `fields`."""
    return [
        edit_form(
            do,
            given,
            field,
            getattr(shown, name) if hasattr(shown, name) else shown.fields[field.label],
        )
        for name, field in fields_of(record).items()
        if name in editable(record)
    ]


def cast_list(visit: SeatVisit) -> Page:
    return Page("edge/cast.html", {"add": _ADD_CHARACTER}, long=True)


def character(visit: SeatVisit) -> Page:
    who = find_character(cast(GmView, visit.view), visit.query.get("name", ""))
    if "edit" in visit.query:
        edits = _edits("edit", {"character": who.name}, who, EdgeCharacterRecord)
        return Page("edge/edit_character.html", {"who": who, "edits": edits}, long=True)
    state = visit.state
    has, keys = library(state, who.id).since, keys_for(state, (who.id,))
    handouts = [
        (row_of(each), each.id in has)
        for each in state.handouts.values()
        if each.id in has or keys.intersection(each.to)
    ]
    context = {"who": who, "handouts": handouts, "presence": players_present(visit).get(who.id)}
    read = partial(with_references, state)
    return Page("edge/character.html", context | {"read": read}, long=True)


def check_in(visit: SeatVisit) -> Page:
    """Those who have yet to come are first."""
    present, everyone = players_present(visit), cast(GmView, visit.view).characters.values()
    rows = [(each, present[each.id]) for each in everyone if each.id in present]
    rows.sort(key=lambda row: bool(row[1].here or row[1].last_seen))
    return Page("edge/check_in.html", {"rows": rows}, long=True)


def cards(visit: SeatVisit) -> Page:
    view, number = cast(GmView, visit.view), read_code(visit.query.get("number", "")[:20])
    context = {
        "add": _ADD_CARD,
        "with_holders": _with_holders,  # these grow with the game, so the template calls them
        "copies": _copies,
        "rules_of": rules_of,
        "number": number,
        "edits": _edits("edit_rule", {}, view.house_rules, HouseRules),
    }
    return Page("edge/cards.html", context, long=True)


def card(visit: SeatVisit) -> Page:
    view, name = cast(GmView, visit.view), visit.query.get("name", "")
    found = [each for each in view.cards if fold(each.name) == fold(name)]
    # Another GM may rename it while this page is open.
    found += [each for each in view.cards if name in view.former_names.get(each.name, ())]
    record = next(iter(found), BUILT_IN.get(fold(name)))
    if record is None:
        raise HTTPException(404, f"No card is called '{name[:60]}': pick one from the list.")
    context = {
        "card": record,
        "says": rules_of(record),
        "read": partial(with_references, visit.state),
        "copies": [(holder, copy) for holder, copy in _copies(view) if copy.name == record.name],
        "facts": {
            field.label: written(value)
            for name, field in fields_of(CardRecord).items()
            if field.holds not in ("text", "texts") and name not in _IN_THE_HEADING
            if (value := getattr(record, name)) != field.default
        },
        "listed": bool(found),
    }
    return Page("edge/card.html", context, long=True)
