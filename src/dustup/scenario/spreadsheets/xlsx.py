"""Writing a workbook, with help in each header."""

import io
from typing import Any

import xlsxwriter

from dustup.errors import BadInput
from dustup.scenario.schema import Field, Scenario, tables_of
from dustup.scenario.spreadsheets.grid import letters
from dustup.scenario.spreadsheets.tabulate import Cells, tabulate

_CELL_LIMIT = 32_767
_HELP = {
    "player": "Who plays this character.",
    "public": "Everyone can read this.",
    "secret": "Only this player and the GMs can read this.",
    "gm_notes": "Only the GMs can read this.",
    "ov": "Offense Value. On a card it is a bonus, or a burden if negative.",
    "dv": "Defense Value. On a card it is a bonus, or a burden if negative.",
    "traits": "A list, such as: Astral; Fringe",
    "immune": "A list of traits, abilities or cards.",
    "cards": "Names from the Cards sheet, Gang Up or Surprise. For example: Crowbar; 2x Flare",
    "temporary": "yes for a spare character, lent to a player who is out.",
    "foe_ov": "0 or less: added to the beater's OV.",
    "foe_dv": "0 or less: added to the victim's DV.",
    "against": "A trait. The card then counts only against an opponent who has it.",
    "attached": "Conditions and abilities that travel with this equipment.",
    "automatic": "Does it count when surprised? If empty, only weapons and armour do.",
    "uses": "If empty, 1 for a whammy or a kill card, and no limit for the rest.",
    "stealable": "no if it can be neither looted nor given.",
    "inflicts": "A condition from this sheet.",
    "cures": "A condition from this sheet.",
    "skills": "For example: Violence 8; Stealth 6",
    "weapons": "Names from the Weapons sheet.",
    "armour": "One name from the Armour sheet.",
    "perversity": "If empty, 25, or 0 for an NPC.",
    "clones": "If empty, 6, or 1 for an NPC.",
    "damage": "Least step, boost and greatest step, such as W3K.",
    "type": "Such as energy or impact. Armour with no type counts against all.",
    "skill": "If empty, Violence.",
    "ap": "yes if it pierces armour.",
    "hardened": "yes if it resists piercing.",
}


def write_xlsx(scenario: Scenario, play: Cells | None = None) -> bytes:
    file = io.BytesIO()
    tables = tables_of(scenario.system)
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, cells in tabulate(scenario, play).items():
            _sheet(book, book.add_worksheet(name.title()), cells, tables.get(name, {}))
    return file.getvalue()


def _sheet(book: Any, sheet: Any, cells: Cells, fields: dict[str, Field]) -> None:
    head = book.add_format({"bold": True, "bg_color": "#E8E4DA", "bottom": 1})
    number = book.add_format({"valign": "top", "align": "left"})
    # These keep 007 and =1+1 as text when the cell is typed in, too.
    blank = book.add_format({"valign": "top", "text_wrap": True, "num_format": "@"})
    text = book.add_format({"valign": "top", "text_wrap": True, "quote_prefix": True})
    sheet.freeze_panes(1, 1)
    sheet.set_column(0, len(cells[0]) - 1, 24)
    for at, (name, field) in enumerate(list(fields.items())[:-1]):
        narrow = field.holds in ("whole", "flag", "choice")
        width = 12 if narrow else 24 if field.holds == "name" else 36
        sheet.set_column(at, at, width, number if narrow else blank)
        if name in _HELP:
            sheet.data_validation(0, at, 0, at, {"validate": "any", "input_message": _HELP[name]})
        if choices := field.choices or (("yes", "no") if field.holds == "flag" else ()):
            menu = {"validate": "list", "source": list(choices), "error_type": "warning"}
            sheet.data_validation(1, at, len(cells) + 500, at, menu)
    for row, line in enumerate(cells):
        for at, cell in enumerate(line):
            if isinstance(cell, int):
                sheet.write_number(row, at, cell, number)
            elif len(cell) > _CELL_LIMIT:
                place = f"Sheet '{sheet.name}', cell {letters(at)}{row + 1}"
                raise BadInput(f"{place} would be too long for a workbook: export to CSV instead.")
            elif cell.startswith("<r>") and cell.endswith("</r>"):
                # XlsxWriter would take this for its own markup, and copy it in unescaped.
                sheet.write_rich_string(row, at, cell[0], cell[1], cell[2:], text)
            elif cell:
                sheet.write_string(row, at, cell, text if row else head)
