"""From sheets to a scenario."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import astuple

from dustup.core.checks import MAX_ROWS, Path
from dustup.core.names import fold, listed
from dustup.core.records.values import Unreadable, flag, key
from dustup.scenario.attachments import Attachments
from dustup.scenario.build import build, problems_in, refusal
from dustup.scenario.importer import PLAY_HEADING, Importer, TableSpec
from dustup.scenario.spreadsheets.columns import Findings, says_more, settle
from dustup.scenario.spreadsheets.grid import Sheet
from dustup.scenario.spreadsheets.headers import RATING, Column, Vocabulary, unqualified
from dustup.scenario.spreadsheets.layout import HEADER_WITHIN, Block, find_tables, is_sideways
from dustup.scenario.spreadsheets.own_notes import keep_described_portraits, without_notes
from dustup.scenario.spreadsheets.rows import RowReader, SheetRow, splitters
from dustup.scenario.spreadsheets.settings import Settings

_SIDEWAYS = (
    "the headers run down the first column, but must run along a row, with a row for each entry. "
    "Copy the table, and paste it with Paste Special and Transpose."
)


def assemble(
    vocabulary: Vocabulary,
    source: str,
    sheets: Sequence[Sheet],
    findings: Findings,
    attachments: Attachments,
) -> Any:
    settings = Settings(vocabulary, findings)
    filled = {sheet.file for sheet in sheets if any(map(any, sheet.rows))}
    empty = dict.fromkeys(sheet.file for sheet in sheets if sheet.file not in filled)
    findings.notices += [f"{file}: skipped, since it is empty." for file in empty]
    sheets = [sheet for sheet in sheets if _has_data(sheet) and not settings.take(sheet)]
    sideways = {
        sheet: f"{sheet}: {_SIDEWAYS}" for sheet in sheets if is_sideways(vocabulary, sheet)
    }
    sheets = [sheet for sheet in sheets if sheet not in sideways]
    system, blocks = find_tables(vocabulary, sheets, key(settings.data.get("system", "")))
    has_cast = any(block.table.is_cast for block in blocks)
    if not (system and has_cast) and (
        causes := [*sideways.values(), *_qualified(vocabulary, sheets)]
    ):
        raise refusal([*findings.errors, *causes])
    findings.notices += [f"{message} It is skipped." for message in sideways.values()]
    columns = ", or ".join(map(_cast_columns, vocabulary.importers.values()))
    if not has_cast:
        cause = f"there is no table of characters: give one a header row with {columns}"
        raise refusal([*findings.errors, f"{source}: {cause}."])
    if not system:
        cause = f"the columns do not say which game this is: use {columns}"
        raise refusal([*findings.errors, f"{blocks[0].sheet}: {cause}."])
    keep_described_portraits(blocks, findings)
    blocks = without_notes(blocks, partial(_bad_rows, vocabulary.importers[system]), findings)
    _note_sheets(sheets, blocks, findings)
    tables = _read_tables(vocabulary.importers[system], blocks, findings)
    if any(block.table.key in block.missing and not block.table.is_cast for block in blocks):
        raise refusal(findings.errors)  # every reference to its rows would be an error too
    data: dict[str, Any] = {"system": system, **settings.data}
    data |= {name: [row.data for row in rows] for name, rows in tables.items()}

    def place(path: Path) -> str:
        if len(path) > 1 and isinstance(index := path[1], int):
            return tables[str(path[0])][index].place(path[2:])
        homes = (str(block.sheet) for block in blocks if path[:1] == (block.table.name,))
        return settings.places.get(path) or next(homes, source)

    placed = attachments.fill(data, place)
    return build(vocabulary.importers, data, placed, [*findings.errors, *attachments.errors])


def _has_data(sheet: Sheet) -> bool:
    """An export's sheet of where play stands is only for people to read."""
    return next((cell for row in sheet.rows for cell in row if cell), PLAY_HEADING) != PLAY_HEADING


def _bad_rows(importer: Importer, blocks: list[Block], block: Block) -> list[str]:
    """The first error in each row of this block, other than in the files that it names."""
    table = block.table
    if block.missing:
        cause = f"there is no '{table.fields[table.key].heading}' column: add one."
        return [f"{block.sheet}: {cause}"] * (block.end - block.header)
    others = [each for each in blocks if each.table is not table and not each.missing]
    tables = _read_tables(importer, [*others, block], Findings())
    data = {name: [row.data for row in rows] for name, rows in tables.items()}
    rows = tables[table.name]
    errors = {
        int(path[1]): f"{rows[int(path[1])].place(path[2:])}: {message}"
        for path, message in map(astuple, reversed(problems_in(importer, data)))
        if len(path) > 1 and path[0] == table.name
    }
    return [errors[at] for at in sorted(errors)]


def _qualified(vocabulary: Vocabulary, sheets: Sequence[Sheet]) -> list[str]:
    """Messages for the headers that a cast needs, and that their brackets made unknown."""
    casts = [table for table in vocabulary.tables if table.is_cast]
    return [
        f"{sheet.cell(row, at)}: {says_more(cell)}"
        for sheet in sheets
        for row, cells in enumerate(sheet.rows[:HEADER_WITHIN])
        for at, cell in enumerate(cells)
        if ("(" in cell or "[" in cell) and not vocabulary.is_known(cell)
        if any(unqualified(each, at, cell).field in (each.key, *each.telling) for each in casts)
    ]


def _cast_columns(importer: Importer) -> str:
    cast = importer.tables["characters"]
    needed = [cast.key, *(cast.required or cast.telling[:1])]
    return f"{listed([cast.fields[name].heading for name in needed])} for {importer.title}"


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
            findings.notices.append(f"{block.sheet}: read as {block.table.name}{how}.")


def _read_tables(
    importer: Importer, blocks: list[Block], findings: Findings
) -> dict[str, list[SheetRow]]:
    def read(
        table: TableSpec, known: Mapping[str, list[str]], rated: set[str], findings: Findings
    ) -> list[SheetRow]:
        rows: list[SheetRow] = []
        names = splitters(importer, table, importer.with_built_in(known))
        for block in (block for block in blocks if block.table is table):
            for row in RowReader(block, settle(block, rated, findings), names, findings):
                rows.append(row)
                if len(rows) > MAX_ROWS:
                    cause = f"the {table.name} table has over {MAX_ROWS:,} rows: make it smaller"
                    raise refusal([f"{block.sheet}: {cause}."])
        return rows

    if fields := importer.tables.get("fields"):
        _claim_columns(blocks, read(fields, {}, set(), Findings()))
    # Lists can be split only once the names in them are known, so some tables are read twice.
    tables = importer.tables.values()
    used = {block.table for block in blocks}
    referred = {kind for table in used for each in table.fields.values() for kind in each.kinds}
    first = {
        table: read(table, {}, set(), Findings()) for table in tables if table.name in referred
    }
    known = {table.name: [row.data[table.key] for row in rows] for table, rows in first.items()}
    ratings = {table.hints.ratings.field for table in tables if table.hints.ratings}
    rated = {
        key(row.data.get(name, ""))
        for table, rows in first.items()
        for name, field in table.fields.items()
        if field.holds == "name" and ratings.intersection(field.kinds)
        for row in rows
    }
    return {table.name: read(table, known, rated, findings) for table in tables}


def _claim_columns(blocks: list[Block], fields: list[SheetRow]) -> None:
    """A column that the table of fields names is the GM's own, and never guessed to be ours."""
    rows = {fold(row.data["name"]): row.data for row in fields}
    for block in (block for block in blocks if block.table.is_cast):
        for index, column in enumerate(block.columns):
            guessed = column.second_choice and column.field not in ("name", *block.table.required)
            row = rows.get(fold(column.header))
            if row and (guessed or column.field in ("", "extra", RATING)):
                block.columns[index] = Column(column.at, column.header, "extra")
                with suppress(Unreadable):
                    if flag(row.get("counter", "no")):  # it is read as 1200, and not as $1,200.00
                        for at in range(block.header, block.end):
                            block.sheet.formatted.pop((at, column.at), None)
