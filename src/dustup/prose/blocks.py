"""Lines made into paragraphs, headings, quotations, lists and tables."""

import re

from dustup.prose.inline import Reading, inline
from dustup.prose.tree import (
    Alignment,
    Block,
    Divider,
    FindPicture,
    Heading,
    Item,
    Items,
    Paragraph,
    Quote,
    TextTable,
)

MAX_DEPTH = 6  # of lists and quotations; deeper marks stay as typed
MAX_COLUMNS = 40
# A step is a line or a mark. Only text that is little but marks runs out of them.
MIN_STEPS = 2000
CHARACTERS_A_STEP = 8

QUOTED = re.compile(r" *+>(?: |$|(?=>|[^\W\d_]|[*\"“]))")  # not >5, >= or >_<
_HEADING = re.compile(r" {0,3}(#{1,6}) ++(?=\S)")
_UNDERLINE = re.compile(r"={3,}+ *+$")
_DIVIDER = re.compile(r" *+([-*_])(?: *+\1){2}(?:\1| )*+$")
_ITEM = re.compile(r"( *+)([-*•]|[0-9]{1,9}[.)]) ++(?=\S)")
_RULER = re.compile(r" *+\|?(?: *+:?-++:? *+(?:\||$))++ *+$")
_CELL = re.compile(r"((?:\\.|(?<= )\|\|[^|\s][^|]*+\|\||[^|])*+)\|")

_Parsed = tuple[list[Block], int]  # and the line that follows them


def parse(text: str, find_picture: FindPicture | None = None) -> list[Block]:
    """The blocks of a text, in time proportional to its length."""
    reading = Reading(max(MIN_STEPS, len(text) // CHARACTERS_A_STEP), find_picture)
    return _blocks(text.replace("\t", "    ").replace("\0", "\ufffd").splitlines(), reading, 0)


def picture_names(text: str) -> list[str]:
    """The pictures that a text asks for, as it names them."""
    names: list[str] = []
    parse(text, names.append)
    return list(dict.fromkeys(names))


def _blocks(lines: list[str], reading: Reading, depth: int) -> list[Block]:
    blocks: list[Block] = []
    words: list[str] = []  # the lines of the paragraph in hand

    def end_paragraph() -> None:
        if words:
            blocks.append(Paragraph(inline("\n".join(words), reading)))
            words.clear()

    at = 0
    while at < len(lines) and reading.steps > 0:
        line = lines[at].strip()
        reading.steps -= bool(line) or not words
        if not line:
            end_paragraph()
        elif len(words) == 1 and _UNDERLINE.match(line):
            blocks.append(Heading(1, inline(words.pop(), reading)))
        elif parsed := _block(lines, at, reading, depth, bool(words)):
            end_paragraph()
            blocks += parsed[0]
            at = parsed[1]
            continue
        else:
            words.append(line)
        at += 1
    words += lines[at:]
    end_paragraph()
    return blocks


def _block(
    lines: list[str], at: int, reading: Reading, depth: int, mid_paragraph: bool
) -> _Parsed | None:
    line = lines[at]
    if _DIVIDER.match(line):
        return [Divider()], at + 1
    if found := _HEADING.match(line):
        title = line[found.end() :].rstrip().removesuffix(f" {found[1]}")
        return [Heading(len(found[1]), inline(title, reading))], at + 1
    if depth < MAX_DEPTH and QUOTED.match(line):
        return _quote(lines, at, reading, depth)
    if depth < MAX_DEPTH and (found := _ITEM.match(line)):
        following = lines[at + 1] if at + 1 < len(lines) else ""
        # On its own, "- 2" is a number, and a sentence may wrap just before "1984."
        minus = found[2] == "-" and line[found.end()].isdigit() and not depth
        wrapped = mid_paragraph and found[2][0].isdigit()
        if not (minus or wrapped) or _ITEM.match(following):
            return _items(lines, at, reading, depth)
    if "|" in line and at + 1 < len(lines) and "|" in lines[at + 1]:
        return _table(lines, at, reading)
    return None


def _continues(line: str) -> bool:
    """Whether a line without a mark of its own carries on the paragraph above it."""
    marked = any(each.match(line) for each in (_ITEM, QUOTED, _HEADING, _DIVIDER))
    return bool(line.strip()) and not marked and not line.startswith(("|", "+"))


def _quote(lines: list[str], at: int, reading: Reading, depth: int) -> _Parsed:
    inner: list[str] = []
    while at < len(lines) and (not inner or len(inner) < reading.steps):
        if found := QUOTED.match(lines[at]):
            inner.append(lines[at][found.end() :])
        elif inner[-1].strip() and _continues(lines[at]):
            inner.append(lines[at])
        else:
            break
        at += 1
    return [Quote(_blocks(inner, reading, depth + 1))], at


def _items(lines: list[str], at: int, reading: Reading, depth: int) -> _Parsed:
    items: list[Item] = []
    numbered = lines[at].lstrip()[0].isdigit()
    while at < len(lines) and (found := _ITEM.match(lines[at])):
        if items and (
            reading.steps <= 0 or found[2][0].isdigit() != numbered or _DIVIDER.match(lines[at])
        ):
            break
        inner = [lines[at][found.end() :]]
        at += 1
        while at < len(lines) and len(inner) < reading.steps:
            line = lines[at]
            indent = len(line) - len(line.lstrip(" "))
            if indent >= len(found[1]) + 2 or not line.strip():
                inner.append(line[min(indent, found.end()) :])
            elif inner[-1].strip() and not _ITEM.match(line) and _continues(line):
                inner.append(line)
            else:
                break
            at += 1
        reading.steps -= 1
        items.append(Item(found[2], _blocks(inner, reading, depth + 1)))
    return [Items(numbered, items)], at


def _table(lines: list[str], at: int, reading: Reading) -> _Parsed | None:
    if not _RULER.match(lines[at + 1]) or lines[at + 1].count("|") > MAX_COLUMNS:
        return None
    alignments = [_alignment(cell) for cell in _cells(lines[at + 1], MAX_COLUMNS)]
    width = len(alignments)
    rows = [lines[at]]
    at += 2
    while at < len(lines) and "|" in lines[at] and reading.steps > width:
        reading.steps -= 1 + width // 2
        rows.append(lines[at])
        at += 1
    reading.steps -= width
    header, *body = (
        [inline(cell, reading) for cell in (_cells(row, width) + [""] * width)[:width]]
        for row in rows
    )
    return [TextTable(alignments, header, body)], at


def _cells(line: str, most: int) -> list[str]:
    """Cells beyond the last column stay in it."""
    line = line.strip().removeprefix("|")
    if line.endswith("|") and not line.endswith("\\|"):
        line = line[:-1]
    cells: list[str] = []
    at = 0
    while len(cells) < most - 1 and (found := _CELL.match(line, at)):
        cells.append(found[1].strip())
        at = found.end()
    return [*cells, line[at:].strip()]


def _alignment(ruler: str) -> Alignment:
    if ruler.endswith(":"):
        return "center" if ruler.startswith(":") else "end"
    return "start"
