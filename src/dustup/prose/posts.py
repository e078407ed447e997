"""The rules that keep a post's numbers and signs as they were typed.

A post has no code either, since fixed-width type is kept for what the game itself says.
"""

import re

from markdown_it.rules_block import StateBlock, lheading
from markdown_it.rules_inline import StateInline, autolink, link

from dustup.prose.rules import WEB, as_text, line_at, parser

ESCAPABLE = r"*_~|\[\]<>#.!()+=`-"
QUOTED = re.compile(r" *+>(?: |$|(?=>|[^\W\d_]|[*\"“]))", re.MULTILINE)  # not >5, >= or >_<
_ITEM = r" *+(?:[-*]|[0-9]{1,9}[.)]) ++(?=\S)"
_NOT_A_MARK = re.compile(
    rf"^(?! *+([-*])(?: *+\1){{2}}(?:\1| )*+$)(?:{QUOTED.pattern}|{_ITEM}){{0,12}}+ *+"
    r"(?:[0-9]{1,9}(?=[.)] *+$)|(?=[>+]|[-*] *+$|#[# ]*+$))",
    re.MULTILINE,
)
_MINUS = re.compile(rf"^(?:(?:{_ITEM}.*+(?:\n|\Z)){{2,}}+|( *+)(?=- ++[0-9]))", re.MULTILINE)
_ESCAPE = re.compile(rf"¯\\_\(ツ\)_/¯|\\++(?P<sign>[{ESCAPABLE}])?")
_LINK = re.compile(r"\[ *+[^\[\]\n]++\]\((?i:https?|mailto):(?:[^\s<>()\\]|\([^\s<>()\\]*+\))++\)")
_ADDRESS = re.compile(f"<{WEB}>")
_UNDERLINE = re.compile(r"={3,}+ *+$")


def with_signs_escaped(text: str) -> str:
    """CommonMark would take `+ 2`, `>5`, a lone `- 2` or a bare `1984.` for a list or a quote."""
    text = _NOT_A_MARK.sub(r"\g<0>\\", text.replace("\t", "    "))
    return _MINUS.sub(lambda found: found[0] if found[1] is None else f"{found[1]}\\", text)


def _escape(state: StateInline, silent: bool) -> bool:
    """Backslashes stay, unless they come before a mark."""
    if not (found := _ESCAPE.match(state.src, state.pos, state.posMax)):
        return False
    shown = found["sign"] and "\\" * ((len(found[0]) - 1) // 2) + found["sign"]
    return as_text(state, silent, found.end(), shown)


def _link(state: StateInline, silent: bool) -> bool:
    """Only one that leads to the web, and that hides no title."""
    return bool(_LINK.match(state.src, state.pos)) and link(state, silent)


def _address(state: StateInline, silent: bool) -> bool:
    return bool(_ADDRESS.match(state.src, state.pos)) and autolink(state, silent)


def _underlined(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Dashes under a line are a divider."""
    is_heading = start + 1 < end and _UNDERLINE.match(line_at(state, start + 1))
    return bool(is_heading) and lheading(state, start, start + 2, silent)


POSTS = parser(r"[*_~|\[\]<!\\¯]", "escape", "autolink")
POSTS.inline.ruler.at("escape", _escape)
POSTS.inline.ruler.at("link", _link)
POSTS.inline.ruler.at("autolink", _address)
POSTS.block.ruler.at("lheading", _underlined)
