"""The rules for a GM's documents: CommonMark, with `<br>` and bare addresses, and no other HTML."""

import re

from markdown_it.rules_inline import StateInline, image

from dustup.prose.rules import as_text, parser

_BREAK = re.compile(r"<br */?>\n?", re.IGNORECASE)
# A closing bracket or a full stop after an address belongs to the sentence.
_BARE = re.compile(
    r"(?<![\w/@.])(?:https?://|www\.)"
    r"(?:[.,:;!?*_~']*+(?:[^\s<>()\[\]|\\\".,:;!?*_~'”’。，]|\([^\s<>()]*+\)|\\[_&#=~-]))++"
)


def _break(state: StateInline, silent: bool) -> bool:
    found = _BREAK.match(state.src, state.pos, state.posMax)
    return found is not None and as_text(state, silent, found.end(), "\n")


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
    r"[*_~|\[\]<!\\&`]|https?://|www\.",
    *("code", "fence", "reference", "escape", "backticks", "image", "autolink", "entity"),
)
DOCUMENTS.inline.ruler.at("image", _image)
DOCUMENTS.inline.ruler.push("break", _break)
DOCUMENTS.inline.ruler.push("bare_address", _bare_address)
