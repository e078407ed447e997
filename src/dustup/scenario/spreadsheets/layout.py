"""Finding the tables in a set of sheets, and which game they are for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise, zip_longest

from dustup.core.records.values import key
from dustup.errors import BadInput
from dustup.scenario.importer import TableSpec
from dustup.scenario.spreadsheets.grid import Sheet
from dustup.scenario.spreadsheets.headers import (
    RATING,
    Column,
    Vocabulary,
    fields_in,
    read_header,
    title_words,
)
from dustup.scenario.spreadsheets.qualifiers import gm_groups

HEADER_WITHIN = 100  # rows from the top
_MAX_BLOCKS = 200


@dataclass(eq=False)
class Block:
    """A header row and the rows under it, read as one kind of table."""

    vocabulary: Vocabulary
    sheet: Sheet
    title: str
    header: int
    end: int
    table: TableSpec
    columns: list[Column] = field(init=False)
    implied: dict[str, str] = field(init=False)

    def __post_init__(self) -> None:
        table = self.table
        self.columns = read_header(table, _header_row(self.vocabulary, self.sheet, self.header))
        self._keep_for_gms()
        self.fields = fields_in(self.columns)
        # In "Spring game - Cast" only the last part is the sheet's own name.
        said = set(title_words(self.title.rpartition(" - ")[2]) or title_words(self.title))
        self.named = bool(said & table.titles)
        self.implied = {} if self._is_mixed(said) else self._implied(said)
        given = self.fields | set(self.implied)
        self.missing = [name for name in (table.key, *table.required) if name not in given]
        self.telling = bool(_telling(table, given))
        self.complete = self.telling and not self.missing

    def _keep_for_gms(self) -> None:
        """A heading such as "GM only" in the row above is part of each header under it."""
        rows, needed = self.sheet.rows, ("name", "first", "last", "gm_notes", *self.table.required)
        groups = gm_groups(rows[self.header - 1], len(rows[self.header])) if self.header else {}
        for index, (at, header, name, _) in enumerate(self.columns):
            if at in groups and name not in (*needed, "extra") and not self._is_setting(name):
                self.columns[index] = Column(at, f"{header} ({groups[at]})", "")

    def _is_setting(self, name: str) -> bool:
        """Whether it is a setting, such as being an NPC, which shows players no words."""
        return name in self.table.fields and self.table.fields[name].holds in ("flag", "whole")

    def _implied(self, said: set[str]) -> dict[str, str]:
        implied = (each for word, each in self.table.hints.implied.items() if word in said)
        return {name: value for name, value in implied if name not in self.fields}

    def _is_mixed(self, said: set[str]) -> bool:
        hints = [table.hints for table in self.vocabulary.tables]
        implied = {each.implied[word] for each in hints for word in said & each.implied.keys()}
        mixed = {"and", "pcs", *(word for each in hints for word in each.mixed.split())}
        return len(implied) > 1 or bool(said & mixed) or "&" in self.title

    @property
    def score(self) -> float:
        hints = self.table.hints
        foreign = {key(each) for each in hints.never_with.split(",") if each}
        if (hints.title_only and not self._is_surely_ours()) or any(
            key(each.header) in foreign for each in self.columns
        ):
            return -1
        return len(self.fields) + 2 * self.complete + 2.5 * self.named

    def _is_surely_ours(self) -> bool:
        """A list with only its title in common, such as who owns what, is the GM's own."""
        if not self.named or self.missing:
            return False
        at = next(each.at for each in self.columns if each.field == self.table.key)
        names = self.cells(at)
        return self.telling or len(set(map(key, names))) == len(names)

    def cells(self, at: int) -> list[str]:
        rows = self.sheet.rows[self.header + 1 : self.end]
        return [row[at] for row in rows if at < len(row) and row[at]]


def _header_row(vocabulary: Vocabulary, sheet: Sheet, at: int) -> list[str]:
    """In a header of two rows, "Name" can stand in the upper one with nothing beneath it."""
    upper = sheet.rows[at - 1] if at else []
    if sum(map(bool, upper)) < 2 or not any(map(vocabulary.is_known, sheet.rows[at])):
        return sheet.rows[at]
    if upper[0] and sheet.rows[at][0] and all(map(vocabulary.is_known, filter(None, upper))):
        return sheet.rows[at]  # the upper row is a whole header, and this may be its first row
    pairs = zip_longest(sheet.rows[at], upper, fillvalue="")
    return [cell or (above if vocabulary.is_known(above) else "") for cell, above in pairs]


def _telling(table: TableSpec, fields: set[str]) -> set[str]:
    return fields & {*table.telling, RATING}


def find_tables(
    vocabulary: Vocabulary, sheets: Sequence[Sheet], system: str
) -> tuple[str, list[Block]]:
    """The system, or "" if nothing tells, and the blocks that belong to it."""
    spans = [(vocabulary, sheet, *span) for sheet in sheets for span in _spans(vocabulary, sheet)]
    if len(spans) > _MAX_BLOCKS:
        raise BadInput(f"{sheets[0].file}: there are over {_MAX_BLOCKS} tables: join some.")
    found = {
        name: _ours(
            [
                max((Block(*span, table) for table in each.tables.values()), key=_score)
                for span in spans
            ]
        )
        for name, each in vocabulary.importers.items()
    }
    if system in found:
        return system, found[system]
    _check_one_game(found)
    fits = {name: _fit(blocks) for name, blocks in found.items()}
    *others, best = sorted(fits, key=fits.__getitem__)
    return "" if others and fits[others[-1]] == fits[best] else best, found[best]


def _check_one_game(found: dict[str, list[Block]]) -> None:
    # One game's table of things can have columns that another game's cast has.
    things = {
        each.sheet
        for blocks in found.values()
        for each in blocks
        if not each.table.is_cast and (each.named or each.complete)
    }
    found = {
        name: [each for each in blocks if each.named or each.sheet not in things]
        for name, blocks in found.items()
    }
    casts = {
        f"{'an' if name[0] in 'aeiou' else 'a'} {name.title()}": sheets
        for name, blocks in found.items()
        if (sheets := [each.sheet for each in blocks if each.table.is_cast and each.complete])
    }
    for one, other in combinations(casts, 2):
        if set(casts[one]).isdisjoint(casts[other]):
            cause = f"this is {one} cast, but {casts[other][0]} is {other} one"
            raise BadInput(f"{casts[one][0]}: {cause}: keep one game to a file or folder.")


def _fit(blocks: list[Block]) -> tuple[bool, float, float]:
    # A column that a cast must have counts most, since another game could take it for a rating.
    required = any(
        column.field in block.table.required and not column.second_choice
        for block in blocks
        if block.table.is_cast
        for column in block.columns
    )
    return required, sum(each.score for each in blocks if each.telling), sum(map(_score, blocks))


def _score(block: Block) -> float:
    return block.score


def _ours(blocks: list[Block]) -> list[Block]:
    """Leaves out sign-up lists, budgets and the like, which have a Name column too."""
    sure = [b for b in blocks if (b.named and b.telling) or (b.complete and _holds_ours(b))]
    # "Players" is as often a list of real people.
    blocks = [b for b in blocks if b.telling or "players" not in title_words(b.title)]
    have = {block.table for block in sure if not block.sheet.hidden}
    named = {block.table for block in sure if block.named}
    return [
        block
        for block in blocks
        if (block in sure or (block.named and block.table not in have))
        and not (block.sheet.hidden and block.table in have)
        and not (block.table.hints.title_required and not block.named and block.table in named)
    ] or [block for block in blocks if block.telling and block.table.is_cast]


def _holds_ours(block: Block) -> bool:
    patterns = block.table.hints.patterns
    return all(
        any(re.match(patterns[column.field], cell) for cell in block.cells(column.at))
        for column in block.columns
        if column.field in patterns
    )


def _spans(vocabulary: Vocabulary, sheet: Sheet) -> Iterator[tuple[str, int, int]]:
    """Each table's title, header row and end. Several can be stacked, with a gap between."""
    rows = sheet.rows
    strengths = [
        _strength(vocabulary, _header_row(vocabulary, sheet, at))
        for at in range(min(len(rows), HEADER_WITHIN))
    ]
    if not any(strengths):
        return
    sure = (at for at, strength in enumerate(strengths) if strength > 2)
    first = next(sure, strengths.index(max(strengths)))
    starts = [
        (
            _caption(vocabulary, rows, first) if not vocabulary.names_a_table(sheet.title) else "",
            first,
            first,
        )
    ]
    for at in range(first + 2, len(rows)):
        caption = _caption(vocabulary, rows, at)
        after_gap = caption or not any(rows[at - 1])
        if (
            after_gap
            and _is_all_headers(vocabulary, rows[at])
            and _strength(vocabulary, rows[at]) > 2
        ):
            starts.append((caption, at, at - bool(caption)))
            if len(starts) > _MAX_BLOCKS:
                break
    for (caption, header, _), (*_, end) in pairwise([*starts, ("", 0, len(rows))]):
        yield caption if len(starts) > 1 and caption else sheet.title, header, end


def is_sideways(vocabulary: Vocabulary, sheet: Sheet) -> bool:
    """Whether the headers run down the first column, and not along a row."""
    rows = [row for row in sheet.rows[:HEADER_WITHIN] if any(row)]
    first = min(next(at for at, cell in enumerate(row) if cell) for row in rows) if rows else 0
    column = [row[first] for row in rows]
    column[:1] = [each or "Name" for each in column[:1]]
    return (
        _is_all_headers(vocabulary, column)
        and _strength(vocabulary, column) > 2
        and sum(map(vocabulary.is_known, set(column))) > 2
        and all(_strength(vocabulary, row) <= 2 for row in rows)
    )


def _caption(vocabulary: Vocabulary, rows: list[list[str]], header: int) -> str:
    """A lone cell such as "Characters", just above a header and after a gap."""
    above = [cell for cell in rows[header - 1] if cell] if header else []
    alone = len(above) == 1 and (header < 2 or not any(rows[header - 2]))
    return above[0] if alone and vocabulary.names_a_table(above[0][:100]) else ""


def _is_all_headers(vocabulary: Vocabulary, row: list[str]) -> bool:
    cells = [cell for cell in row if cell]
    return 2 * sum(map(vocabulary.is_known, cells)) > len(cells) and not any(
        map(str.isdigit, cells)
    )


def _strength(vocabulary: Vocabulary, row: list[str]) -> int:
    """How much like a header a row is. Above 2, it has a name and a telling column."""
    if not any(map(vocabulary.is_known, row)):
        return 0
    best = 0
    for table in vocabulary.tables:
        fields = fields_in(read_header(table, row))
        named, telling = table.key in fields, _telling(table, fields)
        if named and telling:
            return 3
        best = max(best, min(2, len(fields) if named else 2 * len(telling) - 2))
    return best
