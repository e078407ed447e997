"""From sheets to a scenario."""

from collections.abc import Iterable, Sequence
from typing import Any

from dustup.core.checks import MAX_ROWS, Path
from dustup.core.records.lists import Names
from dustup.games.edge.rules.model.scenario import GANG_UP, SURPRISE
from dustup.scenario.build import build, refusal
from dustup.scenario.schema import SCENARIOS, Scenario, tables_of
from dustup.scenario.spreadsheets.columns import Findings, settle
from dustup.scenario.spreadsheets.grid import Sheet
from dustup.scenario.spreadsheets.headers import key
from dustup.scenario.spreadsheets.layout import Block, find_tables
from dustup.scenario.spreadsheets.rows import Row, RowReader
from dustup.scenario.spreadsheets.settings import Settings

_REFERRED = ("cards", "weapons", "armour")
_COLUMNS = "Name, OV and DV for Edge, or Name and Skills for Paranoia"


def splitters(
    cards: Iterable[str], weapons: Iterable[str], armour: Iterable[str]
) -> dict[str, Names]:
    """How the cells of each field are split into names."""
    cards = [*cards, GANG_UP, SURPRISE]
    return {
        "": Names(),
        **dict.fromkeys(("immune", "inflicts", "cures"), Names(cards)),
        **dict.fromkeys(("cards", "attached"), Names(cards, counted=True)),
        "weapons": Names(weapons, counted=True),
        "armour": Names(armour),
    }


def assemble(source: str, sheets: Sequence[Sheet], findings: Findings) -> Scenario:
    settings = Settings(findings)
    sheets = [sheet for sheet in sheets if any(map(any, sheet.rows)) and not settings.take(sheet)]
    declared = key(settings.data.get("system", ""))
    system, blocks = find_tables(sheets, declared if declared in SCENARIOS else None)
    if not any(block.table[1] == "characters" for block in blocks):
        cause = f"there is no table of characters: give one a header row with {_COLUMNS}"
        raise refusal([*findings.errors, f"{source}: {cause}."])
    if not system:
        cause = f"the columns do not say which game this is: use {_COLUMNS}"
        raise refusal([*findings.errors, f"{blocks[0].sheet}: {cause}."])
    _note_sheets(sheets, blocks, findings)
    tables = _read_tables(system, blocks, findings)
    data: dict[str, Any] = {"system": system, **settings.data}
    data |= {name: [row.data for row in rows] for name, rows in tables.items()}

    def place(path: Path) -> str:
        if len(path) > 1 and isinstance(index := path[1], int):
            return tables[str(path[0])][index].place(path[2:])
        homes = (str(block.sheet) for block in blocks if path[:1] == block.table[1:])
        return settings.places.get(path) or next(homes, source)

    return build(data, place, findings.errors)


def _note_sheets(sheets: Sequence[Sheet], blocks: list[Block], findings: Findings) -> None:
    used = {block.sheet for block in blocks}
    for sheet in sheets:
        if sheet not in used:
            why = "it is hidden" if sheet.hidden else "its columns are not those of a table of ours"
            findings.notices.append(f"{sheet}: skipped, since {why}.")
    for block in blocks:
        said = [f"{name} '{value}'" for name, value in block.implied.items()]
        if said or (not block.named and len(sheets) > 1):
            how = "".join(f", with {each} from its name" for each in said)
            findings.notices.append(f"{block.sheet}: read as {block.table[1]}{how}.")


def _read_tables(system: str, blocks: list[Block], findings: Findings) -> dict[str, list[Row]]:
    def read(name: str, names: dict[str, Names], skills: set[str], findings: Findings) -> list[Row]:
        rows: list[Row] = []
        for block in (block for block in blocks if block.table[1] == name):
            for row in RowReader(block, settle(block, skills, findings), names, findings):
                rows.append(row)
                if len(rows) > MAX_ROWS:
                    cause = f"the {name} table has over {MAX_ROWS:,} rows: make it smaller"
                    raise refusal([f"{block.sheet}: {cause}."])
        return rows

    # Lists can be split only once the names in them are known, and cards refer to each other.
    others = {name: read(name, splitters((), (), ()), set(), Findings()) for name in _REFERRED}
    known = [[row.data["name"] for row in others[name]] for name in _REFERRED]
    names = splitters(*known)
    skills = {key(row.data.get("skill", "")) for row in others["weapons"]}
    return {name: read(name, names, skills, findings) for name in tables_of(system)}
