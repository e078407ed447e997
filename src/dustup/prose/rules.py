"""What we add to markdown-it for posts and documents alike: limits, tables, spoilers, pictures."""

import re
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter

MAX_DEPTH = 12  # of tokens, where a list counts twice; deeper marks stay as typed
MAX_COLUMNS = 40
WEB = r"(?i:https?|mailto):[^\s<>]++"

_INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]
_LONGEST_RUN = 12  # of marks that could be emphasis
_RUN = re.compile(r"\*++|_++|~++|\|++|=++")
_TARGET = re.compile(r"\]\(\S*+")
_RULER = re.compile(r"\|?(?: *+:?-++:? *+(?:\||$))++ *+$")
_CELL = re.compile(r"((?:\\.|(?<= )\|\|[^|\s][^|]*+\|\||[^|\\]++|\\)*+)\|")
_PICTURE = re.compile(r"!\[([^\[\]\n]*+)\]\(((?:[^()\n]++|\([^()\n]*+\))++)\)")
_FACE = re.compile(r"([*_])(?:(?!\1)[!-/:-@\[\]-`{-~]){1,9}+\1")  # such as *_*
_PAIRED = {ord("~"): "s", ord("|"): "spoiler", ord("="): "strong"}
_UNSPACED = "\u2e80"  # from here on, scripts put no spaces between words


@dataclass
class Budget:
    """A step is a block, a line or a mark. When they are spent, the rest stays as typed."""

    steps: int

    def spend(self, steps: int = 1) -> bool:
        self.steps -= steps
        return self.steps >= 0


def parser(signs: str, *enabled: str) -> MarkdownIt:
    """`signs` is a pattern for wherever an inline rule may start. Parse with a `budget` in env."""
    next_sign = re.compile(signs).search

    def words(state: StateInline, silent: bool) -> bool:
        budget, end = state.env["budget"], state.posMax
        if budget.steps >= 0 and (sign := next_sign(state.src, state.pos, end)):
            end = sign.start()
        if end == state.pos:
            # The library goes through a link's address letter by letter.
            target = _TARGET.match(state.src, end)
            budget.spend(1 + silent + (len(target[0]) // 40 if target else 0))
            return False
        return as_text(state, silent, end)

    md = MarkdownIt("zero", {"maxNesting": 2 * MAX_DEPTH})
    md.enable(["blockquote", "hr", "list", "heading", "lheading", "emphasis", "link", *enabled])
    md.enable("table").block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    md.block.ruler.before("table", "limits", _limits, {"alt": _INTERRUPTS})
    md.inline.ruler.at("text", words)
    md.inline.ruler.after("text", "marks", _marks)
    md.inline.ruler.before("link", "picture", _picture)
    md.inline.ruler2.after("balance_pairs", "paired", _pair)
    md.inline.ruler2.disable("fragments_join")
    # The tree decides what an address is good for, and needs it as it was typed.
    vars(md).update(normalizeLink=str, normalizeLinkText=str, validateLink=lambda _: True)
    return md


def as_text(state: StateInline, silent: bool, end: int, text: str | None = None) -> bool:
    """Take the source up to `end` as these words, or as it was typed."""
    if not silent:
        state.append_pending(state.src[state.pos : end] if text is None else text)
    state.pos = end
    return True


def line_at(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _limits(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """markdown-it's own limit on depth drops the text, and it has none on time."""
    if state.env["budget"].spend(1 if silent else 2):
        return not silent and state.level >= MAX_DEPTH and paragraph(state, start, end, silent)
    if not silent:
        first = state.bMarks[start] + state.tShift[start]
        state.push("as_typed", "", 0).content = state.src[first : state.eMarks[end - 1]]
        state.line = end
    return True


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The library's rule discards spare cells, and cuts a spoiler into cells."""
    if start + 1 >= end or "|" not in (ruler := line_at(state, start + 1)):
        return False
    if ruler.count("|") > MAX_COLUMNS or not _RULER.match(ruler) or state.is_code_block(start):
        return False
    if "|" not in line_at(state, start) or state.sCount[start + 1] < state.blkIndent:
        return False
    if silent:
        return True
    rulers = _cells(ruler, MAX_COLUMNS)
    width, lines, at = len(rulers), [line_at(state, start)], start + 2
    while at < end and state.sCount[at] >= state.blkIndent and "|" in line_at(state, at):
        if not state.env["budget"].spend(1 + width // 3):
            break
        lines.append(line_at(state, at))
        at += 1
    state.env["budget"].spend(width // 3)
    rows = [(_cells(line, width) + [""] * width)[:width] for line in lines]
    state.push("table", "", 0).meta = {"rulers": rulers, "rows": rows}
    state.line = at
    return True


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


def _picture(state: StateInline, silent: bool) -> bool:
    """Unlike the library's rule, it takes a name with spaces, as files have."""
    if not (found := _PICTURE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        name, _, caption = found[2].partition(' "')
        token = state.push("image", "img", 0)
        name = name.strip().removeprefix("<").removesuffix(">")
        token.attrs = {"src": name, "title": caption.removesuffix('"')}
        token.content, token.markup = found[1], found[0]
    state.pos = found.end()
    return True


def _marks(state: StateInline, silent: bool) -> bool:
    """Strikeout, spoilers, highlights and a post's emphasis count only where words start or end."""
    text, start = state.src, state.pos
    if not (run := _RUN.match(text, start, state.posMax)):
        return False
    marks, end = run[0], run.end()
    is_emphasis = marks[0] in "*_"
    if is_emphasis and state.env["document"] and len(marks) <= _LONGEST_RUN and not silent:
        state.env["budget"].spend(len(marks) // 2)
        return False
    if silent or (len(marks) > 3 if is_emphasis else len(marks) != 2):
        return as_text(state, silent, end)
    if face := _FACE.match(text, start, state.posMax):
        return as_text(state, silent, face.end())
    before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
    outside = text[max(0, start - 8) : start].rstrip("*_~|")[-1:] or " "
    opens = _opens(before, after) or _opens(outside, after)
    closes = not before.isspace() and not (after.isalnum() and after < _UNSPACED)
    for mark in marks if is_emphasis else [marks]:
        state.push("text", "", 0).content = mark
        state.delimiters.append(
            Delimiter(ord(mark[0]), 0, len(state.tokens) - 1, -1, opens, closes)
        )
    state.pos = end
    return True


def _opens(before: str, after: str) -> bool:
    """Marks open at the start of a word, and so never inside a sum or a name."""
    if before.isspace() or before in "([{\"'“‘„«‹—–" or before >= _UNSPACED:
        return not after.isspace()
    return not before.isalnum() and before not in ")]}" and after.isalpha()


def _pair(state: StateInline) -> None:
    within_links = (meta["delimiters"] for meta in state.tokens_meta if meta)
    for delimiters in state.delimiters, *within_links:
        for opening in delimiters:
            if opening.end >= 0 and (name := _PAIRED.get(opening.marker)):
                first, last = (state.tokens[e.token] for e in (opening, delimiters[opening.end]))
                first.type, first.nesting, first.markup = f"{name}_open", 1, first.content
                last.type, last.nesting, last.markup = f"{name}_close", -1, last.content
