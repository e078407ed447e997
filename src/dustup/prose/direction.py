"""Which way text runs, on pages and on paper.

A line runs the way that most of its words do. Browsers go by the first letter, which is wrong for
every Hebrew sentence that begins with an English name.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from dustup.prose.tree import Inline

_WEIGHTS = {"L": -1, "R": 1, "AL": 1}
_MAYBE_RTL = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U0001efff]")


def has_rtl(text: str) -> bool:
    return not text.isascii() and bool(_MAYBE_RTL.search(text))


def is_rtl(text: str, around: bool = False) -> bool:
    """Text with no letters follows what is `around` it. The first word settles a tie."""
    if not around and not has_rtl(text):
        return False
    weights = [weight for word in text.split() if (weight := _weight(word))]
    return (sum(weights) or weights[0]) > 0 if weights else around


def _weight(word: str) -> int:
    return next(filter(None, map(_WEIGHTS.get, map(unicodedata.bidirectional, word))), 0)


def words_of(node: Any, joint: str = " ") -> str:
    """All that is read in some parsed prose."""
    if isinstance(node, str):
        return node
    if isinstance(node, Struct):
        parts = "content", "blocks", "items", "header", "rows"
        return joint.join(words_of(getattr(node, e), joint) for e in parts if hasattr(node, e))
    return joint.join([words_of(each, joint) for each in node])


def runs(content: list[Inline], around: bool) -> list[tuple[bool, list[Inline]]]:
    """A paragraph, cut between lines that run different ways. True is right to left."""
    if not around and not has_rtl(words_of(content)):
        return [(False, content)]
    found: list[tuple[bool, list[Inline]]] = []
    for line in _lines(content):
        rtl = is_rtl(words_of(line), found[-1][0] if found else around)
        if found and found[-1][0] == rtl:
            found[-1][1].extend(["\n", *line])
        else:
            found.append((rtl, line))
    return found


def _lines(content: list[Inline]) -> Iterator[list[Inline]]:
    line: list[Inline] = []
    for piece in content:
        first, *rest = piece.split("\n") if isinstance(piece, str) else [piece]
        line.append(first)
        for each in rest:
            yield line
            line = [each]
    yield line
