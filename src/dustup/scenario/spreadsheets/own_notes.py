"""Telling a GM's own notes from the tables and columns of ours that have the same names."""

from collections.abc import Callable

from dustup.core.base.model import TABLES
from dustup.core.checks import shown
from dustup.core.commands import MAX_LINE
from dustup.core.names import listed
from dustup.core.pictures import SUFFIXES
from dustup.scenario.spreadsheets.columns import Findings
from dustup.scenario.spreadsheets.headers import is_slip, looks_like
from dustup.scenario.spreadsheets.layout import Block

_WORDS_IN_A_NAME = 3  # of a picture, when it is written without its ending


def keep_described_portraits(blocks: list[Block], findings: Findings) -> None:
    """A "Portrait" column of descriptions or web addresses names no files, so it is the GM's."""
    for block in (block for block in blocks if block.table.is_cast):
        for index, column in enumerate(block.columns):
            cells = block.cells(column.at) if column.field == "portrait" else []
            too_long = any(len(cell) > MAX_LINE for cell in cells)
            if too_long or 2 * sum(map(_names_no_file, cells)) > len(cells):
                block.columns[index] = column._replace(field="extra")
                block.fields.discard("portrait")
                cause = "this column names no pictures' files, so it is kept for the GM's eyes only"
                findings.notices.append(f"{block.sheet.cell(block.header, column.at)}: {cause}.")


def _names_no_file(cell: str) -> bool:
    is_wordy = len(cell.split()) > _WORDS_IN_A_NAME and not cell.lower().endswith(SUFFIXES)
    return is_wordy or "://" in cell


def without_notes(
    blocks: list[Block], bad_rows: Callable[[list[Block], Block], list[str]], findings: Findings
) -> list[Block]:
    """Leaves out what only looks like fields, groups or handouts.

    `bad_rows` gives an error for each row of one block that is wrong, read among the others.
    """
    blocks = [each for each in blocks if not (each.table.name in TABLES and _is_foreign(each))]
    for block in [each for each in blocks if each.table.name in TABLES and _is_doubtful(each)]:
        errors, rows = bad_rows(blocks, block), block.sheet.rows[block.header + 1 : block.end]
        # A few bad rows in a sheet with our name are slips, and must be reported as errors.
        if errors and (not block.named or 2 * len(errors) > sum(map(any, rows))):
            blocks.remove(block)
            findings.notices.append(f"{errors[0]} Until then it is not read as {block.table.name}.")
        elif block.table.name == "handouts" and "to" in block.fields:
            findings.errors += errors
            _ask_about_readers(block, findings)
    return blocks


def _ask_about_readers(block: Block, findings: Findings) -> None:
    """Until the GM says that this is no list of their own, its handouts are for nobody."""
    steps = [] if block.named else ["name the sheet 'Handouts'"]
    if own := [f"'{shown(header)}'" for header in _unknown(block)]:
        steps.append(f"put 'Extra:' before {listed(own)}")
    effect = "each row is a handout, which the players named in this column will read"
    block.columns = [
        findings.asked(block, column, effect, ", and ".join(steps))
        if column.field == "to" and block.cells(column.at)
        else column
        for column in block.columns
    ]


def _unknown(block: Block) -> list[str]:
    """The headers that are neither ours nor slips for ours."""
    headers = (column.header for column in block.columns if not column.field)
    return [h for h in headers if not is_slip(h, looks_like(block.table, h)[1], needed=True)]


def _is_foreign(block: Block) -> bool:
    has_too_few = bool(block.missing) or len(block.fields) < 2
    return block.sheet.hidden or (has_too_few and not block.telling and bool(_unknown(block)))


def _is_doubtful(block: Block) -> bool:
    return not block.named or bool(_unknown(block))
