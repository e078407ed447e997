"""The rules for a GM's documents: CommonMark, with `<br>` and bare addresses, and no other HTML."""

import re

from markdown_it.rules_block import StateBlock, reference
from markdown_it.rules_inline import StateInline, image

from dustup.prose.rules import as_text, line_at, parser

_BREAK = re.compile(r"<br */?>\n?", re.IGNORECASE)
_CALLOUT = re.compile(r"\[!([A-Za-z-]{1,30})\][+-]?(?: ++|$)", re.MULTILINE)
# A closing bracket or a full stop after an address belongs to the sentence.
_BARE = re.compile(
    r"(?<![\w/@.])(?:https?://|www\.)"
    r"(?:[.,:;!?*_~']*+(?:[^\s<>()\[\]|\\\".,:;!?*_~'”’。，]|\([^\s<>()]*+\)|\\[_&#=~-]))++"
)


def _break(state: StateInline, silent: bool) -> bool:
    found = _BREAK.match(state.src, state.pos, state.posMax)
    return found is not None and as_text(state, silent, found.end(), "\n")


def _callout(state: StateInline, silent: bool) -> bool:
    """As in Obsidian, "[!warning] Hot" shows its title, or else its kind."""
    if state.pos or not (found := _CALLOUT.match(state.src, 0, state.posMax)):
        return False
    has_title = state.src[found.end() : found.end() + 1].strip()
    return as_text(state, silent, found.end(), "" if has_title else found[1].capitalize())


def _reference(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A footnote of one word would be taken for a link's address, and be lost."""
    return not line_at(state, start).startswith("[^") and reference(state, start, end, silent)


def _bare_address(state: StateInline, silent: bool) -> bool:
    if silent or state.linkLevel or not (found := _BARE.match(state.src, state.pos, state.posMax)):
        return False
    typed = found[0].replace("\\", "")
    state.push("link_open", "a", 1).attrs = {
        "href": f"https://{typed}" if typed.startswith("www.") else typed
    }
    state.append_pending(typed)
    state.push("link_close", "a", -1)
    state.pos = found.end()
    return True


def _image(state: StateInline, silent: bool) -> bool:
    """It notes what was typed, which is shown if the picture is missing."""
    start = state.pos
    if (found := image(state, silent)) and not silent:
        state.tokens[-1].markup = state.src[start : state.pos]
    return found


DOCUMENTS = parser(
    r"[*_~|\[\]<!\\&`]|==|https?://|www\.",
    *("code", "fence", "reference", "escape", "backticks", "image", "autolink", "entity"),
)
DOCUMENTS.block.ruler.at("reference", _reference)
DOCUMENTS.inline.ruler.push("callout", _callout)
DOCUMENTS.inline.ruler.at("image", _image)
DOCUMENTS.inline.ruler.push("break", _break)
DOCUMENTS.inline.ruler.push("bare_address", _bare_address)
