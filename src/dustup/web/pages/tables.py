"""Any table of a game, to sort and to edit many rows at once. A save is one correction."""

import asyncio
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from starlette.exceptions import HTTPException
from starlette.responses import Response

from dustup.core.names import fold, listed
from dustup.core.records.fields import noun_of
from dustup.core.refusal import Refusal
from dustup.engine import baselines
from dustup.errors import BadInput
from dustup.scenario.attachments import missing_pictures
from dustup.scenario.editing import EditableTable, RowEdit, digest
from dustup.scenario.writing import to_data
from dustup.web.http import receipts
from dustup.web.http.routes import Page
from dustup.web.http.visit import SeatVisit
from dustup.web.pages.printouts import to_reprint

ROWS = 100  # on one page
NEW_ROWS = 5


def _name(visit: SeatVisit) -> str:
    tables = list(visit.site.importers[visit.system.name].tables)
    if (name := visit.query.get("of", "characters")) not in tables:
        raise HTTPException(404, f"This game's tables are {listed(tables)}.")
    return name


def _back(visit: SeatVisit) -> str:
    """The page that shows the row which is being edited, and takes its `name`."""
    back = visit.query.get("back", "")
    return back if re.fullmatch("[a-z]+", back) else ""


def _draft(visit: SeatVisit) -> Any:
    return baselines.draft(visit.game.engine)


def _table(visit: SeatVisit, scenario: Any) -> EditableTable:
    return EditableTable(visit.site.importers[visit.system.name], scenario, _name(visit))


def _edits(visit: SeatVisit, table: EditableTable) -> list[RowEdit]:
    """Row N sends `row.N`, a box `N.COLUMN` for each column, and their digests in `shown.N`."""
    cells, edits = list(map(str, visit.form.getlist("column"))), []
    for number in (name[4:] for name in visit.form if name.startswith("row.")):
        edit = RowEdit(visit.text(f"row.{number}"), remove=f"remove.{number}" in visit.form)
        for at, (cell, shown) in enumerate(
            zip(cells, visit.text(f"shown.{number}").split(), strict=False)
        ):
            box = f"{number}.{at}"
            if box in visit.form and digest(visit.text(box)) != shown:
                edit.typed[cell], edit.shown[cell] = visit.text(box), shown
                table.include(cell)
        edits += [edit] if edit.typed or edit.remove else []
    return edits


def _drawn(
    visit: SeatVisit, table: EditableTable, edits: Sequence[RowEdit], one: str | None
) -> dict[str, Any]:
    """The game as it stands, under whatever has been typed and not yet saved."""
    sort, page = (visit.query.get(name, "") for name in ("sort", "page"))
    rows = table.sorted(sort.removeprefix("-"), descending=sort.startswith("-"))
    pages = max(1, -(-len(rows) // ROWS))
    number = min(int(page), pages) if re.fullmatch("[1-9][0-9]{0,5}", page) else 1
    pending = {fold(edit.name): edit for edit in edits if edit.name}
    shown = [
        pending.pop(fold(row.name), RowEdit(row.name))
        for row in rows[(number - 1) * ROWS : number * ROWS]
    ]
    shown += [*pending.values(), *(edit for edit in edits if not edit.name)]
    shown += [RowEdit("") for _ in range(NEW_ROWS)]
    if one is not None:  # a row's name, or "" for a new row
        row = table.rows.get(fold(one))
        if one and not (row or edits):
            raise HTTPException(404, "That row has been renamed or removed.")
        shown = list(edits) or [RowEdit(row.name if row else "")]
    lines = []
    for edit in shown:
        row = table.rows.get(fold(edit.name))
        texts = {cell: table.text(row, cell) if row else "" for cell in table.columns}
        digests = {cell: digest(text) for cell, text in texts.items()} | edit.shown
        lines.append((edit, texts | edit.typed, " ".join(digests.values())))
    paging = {"sort": sort, "page": number, "pages": pages}
    return paging | {
        "lines": lines,
        "columns": list(table.columns.values()),
        "unsaved": bool(edits),
    }


def _page(
    visit: SeatVisit,
    table: Callable[[], EditableTable],
    edits: Sequence[RowEdit] = (),
    errors: Sequence[str] = (),
    notes: Sequence[str] = (),
    slips: Sequence[str] = (),
) -> Page:
    context: dict[str, Any] = {"of": _name(visit), "errors": errors, "notes": notes, "slips": slips}
    context |= {"noun": noun_of(_name(visit)), "back": _back(visit), "reason": visit.text("reason")}
    status = 400 if errors else 200
    # After a save, a row may have another name, so its notes are shown with the whole table.
    one = None if notes or slips else visit.query.get("one")
    template = "table.html" if one is None else "table_row.html"
    return Page(
        template, context, status, long=True, more=lambda: _drawn(visit, table(), edits, one)
    )


def table_page(visit: SeatVisit, notes: Sequence[str] = (), slips: Sequence[str] = ()) -> Page:
    return _page(visit, partial(_table, visit, _draft(visit)), notes=notes, slips=slips)


async def save(visit: SeatVisit) -> Page | Response:
    """Sorting and turning the page come here too, without `save`, so that they lose no typing."""
    before = await visit.read(_draft)
    table = await asyncio.to_thread(_table, visit, before)
    edits, notes, slips = _edits(visit, table), [], []
    renames: dict[str, str] = {}
    if "save" not in visit.form:
        return _page(visit, lambda: table, edits)
    try:
        if clashes := table.clashes(edits):
            raise BadInput(*clashes, "Check what you typed, and then save again.")
        if edits:
            scenario, renames = await asyncio.to_thread(table.applied, edits)
            reason = visit.text("reason") or f"Edited the {_name(visit)}"
            notes = await apply(visit, scenario, renames, reason)
            stored = [each.name for each in visit.pictures.listed.values() if not each.owner]
            slips = await asyncio.to_thread(list, missing_pictures(scenario, before, stored))
    except BadInput as error:
        return _page(visit, lambda: table, edits, error.messages)
    except Refusal as refusal:
        return _page(visit, lambda: table, edits, [refusal.message])
    if _back(visit) and not slips:
        name = visit.query.get("one", "")
        name = renames.get(name, name)
        text = f"You saved {name or 'it'}." + " The log says what to print again." * bool(notes)
        return receipts.for_next_page(visit, visit.redirect(_back(visit), name=name), text)
    if notes or slips:
        return await visit.read(lambda visit: table_page(visit, notes, slips))
    kept = {name: visit.query.get(name, "") for name in ("of", "sort", "page")}
    return visit.redirect("table", **kept, saved="yes")


async def apply(visit: SeatVisit, scenario: Any, renames: dict[str, str], reason: str) -> list[str]:
    """All of it or none. Gives what the GM has to do now."""
    changes = await visit.queue.look(lambda game: game.engine.preview(scenario, renames).changes)
    if conflicts := [change.text for change in changes if change.conflict]:
        raise BadInput(
            *(text.replace("is no longer in the file, but ", "") + "." for text in conflicts)
        )
    if changes:
        data = await asyncio.to_thread(to_data, visit.site.importers[scenario.system], scenario)
        command = {"do": "revise", "scenario": data, "renames": renames, "reason": reason}
        if (answer := await visit.site.command(visit.seat, command)).status != 200:
            raise BadInput(answer.data["message"])
    return await asyncio.to_thread(to_reprint, visit, changes)
