"""Settling a table's columns: what is missing, doubled, misspelt or only for the GM."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from dustup.core.checks import shown
from dustup.core.commands import MAX_LIST
from dustup.core.names import listed
from dustup.core.records.fields import Field
from dustup.core.records.values import Unreadable, flag, is_nothing, key, plain, whole
from dustup.core.scenario import CharacterRecord
from dustup.errors import BadInput
from dustup.scenario.questions import Doubt, Questions
from dustup.scenario.spreadsheets import qualifiers
from dustup.scenario.spreadsheets.grid import letters
from dustup.scenario.spreadsheets.headers import (
    RATING,
    Column,
    is_joined,
    is_list,
    is_slip,
    keys,
    looks_like,
    unqualified,
)
from dustup.scenario.spreadsheets.layout import Block

_TICKS = ("x", "×", "✓", "✔", "y", "yes")
_SMALL = re.compile(r"\+?0?(1?[0-9]|2[0-5])([.,]0{1,2})?")


@dataclass
class Findings:
    errors: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    questions: Questions = field(default_factory=Questions)

    def asked(self, block: Block, column: Column, effect: str, advice: str) -> Column:
        """The column as it is if the GM says that players may see it, or else as the GM's own."""
        ratings = block.table.hints.ratings
        name = ratings.field if ratings and column.field == RATING else column.field
        place, cells = block.sheet.cell(block.header, column.at), block.cells(column.at)
        doubt = Doubt(block.table.name, name, column.header, place, effect, cells)
        is_shown = self.questions.shows(doubt, advice, self.notices)
        return column if is_shown else Column(column.at, column.header, "extra")


def settle(block: Block, rated: set[str], findings: Findings) -> list[Column]:
    """Every column that holds anything, none of them unknown. `rated` are the ratings in use."""
    sheet = block.sheet
    width = max(map(len, sheet.rows[block.header : block.end]))
    headed = {column.at for column in block.columns}
    unheaded = [Column(at, "", "") for at in range(width) if at not in headed and block.cells(at)]
    if sum(not column.field for column in (*block.columns, *unheaded)) > MAX_LIST:
        raise BadInput(f"{sheet}: over {MAX_LIST} columns are unknown to us: remove some.")
    columns, kept = [], []
    missing = dict.fromkeys(block.missing, "")
    for column in (*block.columns, *unheaded):
        place, header = sheet.cell(block.header, column.at), shown(column.header)
        if cause := _prose_for_choice(block, column):
            findings.errors.append(f"{place}: {cause}.")
            continue
        if notice := _other_things(block, column):
            findings.notices.append(notice)
            columns.append(Column(column.at, column.header, "extra"))
            continue
        if column.field:
            if plainer := _plainer_header(block, column):
                effect = "each player sees their own"
                column = findings.asked(block, column, effect, f"head it '{plainer}'")
            columns.append(column)
            continue
        meant, spelling = looks_like(block.table, column.header)
        slip = is_slip(column.header, spelling, needed=meant in missing)
        if bare := unqualified(block.table, column.at, column.header).field:
            cause = _why_not_read(block, column)
            if cause and bare in missing:
                missing[bare] = f"{place}: {cause}"
            elif cause:
                findings.notices.append(f"{place}: {cause}")
        elif slip and meant in missing:
            missing[meant] = f"{place}: '{header}' is not a column: did you mean '{spelling}'?"
        elif _is_rating(block, column, rated, misspelt=meant not in ("", *block.fields)):
            columns.append(_as_rating(block, column, rated, findings))
            continue
        elif slip and (is_list(block.table, meant) or meant not in block.fields):
            hint = f"did you mean '{spelling}'?"
            findings.notices.append(f"{place}: '{header}' is not a column that we know: {hint}")
        name = column.header or f"Column {letters(column.at)}"
        kept.append(f"'{shown(name)}'")
        columns.append(Column(column.at, name, "extra"))
    for name, message in missing.items():
        findings.errors.append(message or _no_column(block, name))
    if kept:
        findings.notices.append(f"{sheet}: kept for the GM's eyes only: {listed(kept)}.")
    columns.sort(key=_order)
    return _without_doubles(block, columns, findings)


def _no_column(block: Block, name: str) -> str:
    place, heading = f"{block.sheet}, row {block.header + 1}", block.table.fields[name].heading
    ticked = [
        f"'{shown(column.header)}'"
        for column in block.columns
        if not column.field and (cells := block.cells(column.at))
        if all(cell.lower() in _TICKS for cell in cells)
    ]
    if block.table.is_cast and name == block.table.key and len(ticked) > 1:
        return (
            f"{place}: there is no '{heading}' column, and {listed(ticked[:3])} look like "
            f"characters with a column each. Give each character a row, with its name under "
            f"'{heading}' and who plays it under 'Player'."
        )
    return f"{place}: there is no '{heading}' column: add one."


def _why_not_read(block: Block, column: Column) -> str:
    """For a header that is one of ours, or nearly. It is "" if no change to it would help."""
    table, (bare, said) = block.table, qualifiers.split(column.header)
    alone = unqualified(table, column.at, bare)
    adds_up = is_joined(table, alone.field) or is_list(table, alone.field)
    if not said or (alone.field in block.fields and (alone.second_choice or not adds_up)):
        return ""
    if block.sheet.rows[block.header][column.at :][:1] != [bare]:
        return says_more(column.header)
    return (
        f"'{shown(column.header)}' is for the GM's eyes only, as the heading above it says. "
        "If it is not, move it out from under that heading."
    )


def says_more(header: str) -> str:
    bare = shown(qualifiers.split(header)[0])
    return (
        f"'{shown(header)}' may not mean the same as '{bare}', so it is not read as that. "
        f"If it does, head it '{bare}' alone."
    )


def _prose_for_choice(block: Block, column: Column) -> str:
    """Sentences under a header that takes one word: the header is wrong, and not each row."""
    fields = block.table.fields
    if column.field not in fields or fields[column.field].required:
        return ""
    choices, cells = fields[column.field].choices, block.cells(column.at)
    if not choices or 2 * sum(len(cell.split()) > 2 for cell in cells) <= len(cells):
        return ""
    free = [
        each.heading for name, each in fields.items() if each.prose and name not in block.fields
    ]
    hint = f"if they are for players to read, head it '{free[0]}'" if free else "rename it"
    return (
        f"'{shown(column.header)}' can only be {listed(choices, 'or')}, but holds sentences: {hint}"
    )


def _plainer_header(block: Block, column: Column) -> str:
    """If the column may be the GM's own, a header which would say that it is for players."""
    table = block.table
    bare = key(qualifiers.split(column.header)[0]).rstrip("0123456789")
    plainer = {key(each): other for each, other in table.hints.disclosed.items()}.get(bare, "")
    # An export or a template has a column for each of the game's own fields, under our heading.
    ours = {name for name in table.fields if name not in CharacterRecord.__struct_fields__}
    if not plainer or (
        block.fields >= ours and column.header == table.fields[column.field].heading
    ):
        return ""
    return "" if all(map(is_nothing, block.cells(column.at))) else plainer


def _as_rating(block: Block, column: Column, rated: set[str], findings: Findings) -> Column:
    """Players see their own ratings, so one that nothing else names is asked about."""
    column, ratings = column._replace(field=RATING), block.table.hints.ratings
    if not ratings or key(column.header) in rated:
        return column
    effect = f"it is a {ratings.noun}, and each player sees their own"
    advice = f"as a {ratings.noun}, head it '{ratings.noun.title()}: {shown(column.header)}'"
    return findings.asked(block, column, effect, advice)


def _other_things(block: Block, column: Column) -> str:
    """A notice, if a column with an ambiguous header turns out to be the GM's own."""
    if column.field not in block.table.hints.ambiguous:
        return ""
    declared, rows = block.table.fields[column.field], block.sheet.rows
    for at in range(block.header + 1, block.end):
        cell = rows[at][column.at] if column.at < len(rows[at]) else ""
        if rows[at] != rows[block.header] and (wanted := _wanted(declared, column, cell)):
            return (
                f"{block.sheet.cell(at, column.at)}: '{shown(cell)}' is not {wanted}, so the "
                f"'{shown(column.header)}' column is kept for the GM's eyes only, and has no "
                "effect on play. If it should have one, correct this cell."
            )
    return ""


def _wanted(declared: Field, column: Column, cell: str) -> str:
    """What the cell should hold, if it does not."""
    if is_nothing(cell):
        return ""
    if declared.holds == "names":
        longest = max(map(len, re.split(r"[,;\n]", cell)))
        return "a list of names" if longest > declared.longest else ""
    with suppress(Unreadable):
        if declared.holds == "whole" and declared.least <= whole(cell) <= declared.most:
            return ""
        if declared.holds == "flag":
            if key(cell) not in (declared.name, key(column.header)):
                flag(cell)
            return ""
    return "yes or no" if declared.holds == "flag" else f"a whole number from {declared.least} up"


def _order(column: Column) -> tuple[int, int]:
    """As in the sheet, except that "Secret 1" comes before "Secret 2"."""
    number = re.search(r"[0-9]{1,3}$", column.header) if column.field != "extra" else None
    return int(number[0]) if number else 0, column.at


def _is_rating(block: Block, column: Column, rated: set[str], misspelt: bool) -> bool:
    word, hints = key(column.header), block.table.hints
    if not hints.ratings or not word or word in keys(hints.ratings.never):
        return False
    # Players see their own ratings, so a header that says more than a name is not guessed at.
    said = set(qualifiers.split(column.header)[1]) - keys(hints.ratings.usual)
    unclear = qualifiers.mentions_gms(column.header) or not all(map(qualifiers.is_harmless, said))
    if unclear and word not in rated:
        return False
    cells = [cell for cell in block.cells(column.at) if not is_nothing(cell)]
    ratings = sum(bool(_SMALL.fullmatch(plain(cell))) for cell in cells)
    # One slip among the ratings must be reported, and not turn the column into notes.
    return word in rated or (not misspelt and 2 * ratings > len(cells))


def _without_doubles(block: Block, columns: list[Column], findings: Findings) -> list[Column]:
    first: dict[str, Column] = {}
    extras: Counter[str] = Counter()
    settled = []
    for column in columns:
        if column.field == "extra":
            extras[column.header] += 1
            if extras[column.header] > 1:
                column = column._replace(header=f"{column.header} ({letters(column.at)})")
        elif column.field != RATING and not (
            is_joined(block.table, column.field) or is_list(block.table, column.field)
        ):
            other = first.setdefault(column.field, column)
            if other is not column:
                if block.cells(column.at) not in ([], block.cells(other.at)):
                    findings.errors.append(_doubled(block, other, column))
                continue
        settled.append(column)
    return settled


def _doubled(block: Block, first: Column, second: Column) -> str:
    both = f"'{shown(first.header)}' in column {letters(first.at)} and '{shown(second.header)}'"
    place = block.sheet.cell(block.header, second.at)
    return f"{place}: {both} could each be the {first.field}: rename or remove one."
