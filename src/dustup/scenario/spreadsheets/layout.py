"""Finding the tables in a pile of sheets, and which game they are for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from dustup.errors import BadInput
from dustup.scenario.schema import SCENARIOS, tables_of
from dustup.scenario.spreadsheets import words
from dustup.scenario.spreadsheets.grid import Sheet
from dustup.scenario.spreadsheets.headers import (
    Column,
    Table,
    fields_in,
    is_known,
    key,
    read_header,
)

HEADER_WITHIN = 100  # rows from the top
_MAX_BLOCKS = 200


@dataclass(eq=False)
class Block:
    """A header row and the rows under it, read as one kind of table."""

    sheet: Sheet
    title: str
    header: int
    end: int
    table: Table
    columns: list[Column] = field(init=False)
    implied: dict[str, str] = field(init=False)

    def __post_init__(self) -> None:
        self.columns = read_header(self.table, _header_row(self.sheet, self.header))
        self.fields = fields_in(self.columns)
        wanted = tables_of(self.table[0])[self.table[1]]
        # In "Spring game - Cast" only the last part is the sheet's own name.
        said = title_words(self.title.rpartition(" - ")[2]) or title_words(self.title)
        self.named = not set(said).isdisjoint(words.TITLES[self.table].split())
        implied = [words.IMPLIED[word] for word in said if word in words.IMPLIED]
        mixed = len(set(implied)) > 1 or {"and", "pcs", "cards"} & set(said) or "&" in self.title
        self.implied = {
            name: value
            for name, value in implied
            if name in wanted and name not in self.fields and not mixed
        }
        given = self.fields | set(self.implied)
        self.missing = [name for name in wanted if wanted[name].required and name not in given]
        self.telling = bool(given & words.TELLING[self.table])
        self.complete = self.telling and not self.missing

    @property
    def score(self) -> float:
        return len(self.fields) + 2 * self.complete + 2.5 * self.named

    def cells(self, at: int) -> list[str]:
        rows = self.sheet.rows[self.header + 1 : self.end]
        return [row[at] for row in rows if at < len(row) and row[at]]


def _header_row(sheet: Sheet, at: int) -> list[str]:
    """In a header of two rows, "Name" can stand in the upper one with nothing beneath it."""
    upper = sheet.rows[at - 1] if at else []
    if sum(map(bool, upper)) < 2 or not any(map(is_known, sheet.rows[at])):
        return sheet.rows[at]
    pairs = zip_longest(sheet.rows[at], upper, fillvalue="")
    return [cell or (above if is_known(above) else "") for cell, above in pairs]


def title_words(title: str) -> list[str]:
    return [
        key(word) for word in re.findall(r"[^\W\d_]+", re.sub("([a-z])([A-Z])", r"\1 \2", title))
    ]


def is_named_as_a_table(title: str) -> bool:
    said = set(title_words(title))
    return any(said.intersection(titles.split()) for titles in words.TITLES.values())


def find_tables(sheets: Sequence[Sheet], system: str | None) -> tuple[str, list[Block]]:
    """The system, or "" if nothing tells, and the blocks that belong to it."""
    spans = [(sheet, *span) for sheet in sheets for span in _spans(sheet)]
    if len(spans) > _MAX_BLOCKS:
        raise BadInput(f"{sheets[0].file}: there are over {_MAX_BLOCKS} tables: join some.")
    found = {
        each: _ours(
            [
                max((Block(*span, (each, table)) for table in tables_of(each)), key=_score)
                for span in spans
            ]
        )
        for each in SCENARIOS
    }
    casts = [[b for b in blocks if _is_cast(b) and b.complete] for blocks in found.values()]
    if system:
        return system, found[system]
    if all(casts) and not {b.sheet for b in casts[0]} & {b.sheet for b in casts[1]}:
        cause = f"this is an Edge cast, but {casts[1][0].sheet} is a Paranoia one"
        raise BadInput(f"{casts[0][0].sheet}: {cause}: keep one game to a file or folder.")
    edge, paranoia = (
        (sum(block.score for block in blocks if block.telling), sum(map(_score, blocks)))
        for blocks in found.values()
    )
    # Paranoia would take OV and DV for skills.
    columns = (column for block in found["edge"] if _is_cast(block) for column in block.columns)
    if edge > paranoia or any(c.field in ("ov", "dv") and not c.second_choice for c in columns):
        return "edge", found["edge"]
    return ("paranoia" if paranoia > edge else ""), found["paranoia"]


def _score(block: Block) -> float:
    return block.score


def _is_cast(block: Block) -> bool:
    return block.table[1] == "characters"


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
        and not (block.table[1] == "armour" and not block.named and block.table in named)
    ] or [block for block in blocks if block.telling and _is_cast(block)]


def _holds_ours(block: Block) -> bool:
    signs = {"kind": "(?i)weapon|armo|gear|item|condition|abilit|whamm", "damage": r"(?i)\w\d+\w"}
    return all(
        any(re.match(signs[column.field], cell) for cell in block.cells(column.at))
        for column in block.columns
        if column.field in signs
    )


def _spans(sheet: Sheet) -> Iterator[tuple[str, int, int]]:
    """Each table's title, header row and end. Several can be stacked, with a gap between."""
    rows = sheet.rows
    strengths = [_strength(_header_row(sheet, at)) for at in range(min(len(rows), HEADER_WITHIN))]
    if not any(strengths):
        return
    sure = (at for at, strength in enumerate(strengths) if strength > 2)
    first = next(sure, strengths.index(max(strengths)))
    starts = [(_caption(rows, first) if not is_named_as_a_table(sheet.title) else "", first, first)]
    for at in range(first + 2, len(rows)):
        caption = _caption(rows, at)
        after_gap = caption or not any(rows[at - 1])
        if after_gap and _is_all_headers(rows[at]) and _strength(rows[at]) > 2:
            starts.append((caption, at, at - bool(caption)))
            if len(starts) > _MAX_BLOCKS:
                break
    for (caption, header, _), (*_, end) in pairwise([*starts, ("", 0, len(rows))]):
        yield caption if len(starts) > 1 and caption else sheet.title, header, end


def _caption(rows: list[list[str]], header: int) -> str:
    """A lone cell such as "Cards", just above a header and after a gap."""
    above = [cell for cell in rows[header - 1] if cell] if header else []
    alone = len(above) == 1 and (header < 2 or not any(rows[header - 2]))
    return above[0] if alone and is_named_as_a_table(above[0][:100]) else ""


def _is_all_headers(row: list[str]) -> bool:
    cells = [cell for cell in row if cell]
    return 2 * sum(map(is_known, cells)) > len(cells) and not any(map(str.isdigit, cells))


def _strength(row: list[str]) -> int:
    """How much like a header a row is. Above 2, it has a name and a telling column."""
    if not any(map(is_known, row)):
        return 0
    best = 0
    for table, telling in words.TELLING.items():
        fields = fields_in(read_header(table, row))
        if "name" in fields and fields & telling:
            return 3
        best = max(best, min(2, len(fields) if "name" in fields else 2 * len(fields & telling) - 2))
    return best
