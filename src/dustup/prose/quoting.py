"""The start of someone's words, to reply under."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from dustup.prose.parsing import parse
from dustup.prose.posts import ESCAPABLE, QUOTED
from dustup.prose.tree import Block, Heading, Inline, Items, Link, Paragraph, Span, TextTable

MAX_QUOTED = 300  # characters
_SIGN = re.compile(rf"(\\*+)([*_~|\[<]|(?<=\\)[{ESCAPABLE}])|\\++")


@lru_cache(maxsize=1024)  # a page carries one for each of its posts
def quotation(author: str, text: str) -> str:
    """Markdown that reads as the original did, without what that had itself quoted."""
    own = "\n".join(line for line in text.splitlines() if not QUOTED.match(line))
    lines = islice(_lines(parse(own)), MAX_QUOTED + 2)  # each takes a character at least
    content = [piece for line in lines for piece in (*line, " ")]
    words, room = _typed(content[:-1], MAX_QUOTED)
    name = _escaped(" ".join(author.split()) + ":")
    return f"> **{name}** {words.strip()}{'…' if room < 0 else ''}\n\n"


def _lines(blocks: list[Block]) -> Iterator[list[Inline]]:
    for block in blocks:
        if isinstance(block, Paragraph | Heading):
            yield block.content
        elif isinstance(block, Items):
            for item in block.items:
                yield [item.marker]
                yield from _lines(item.blocks)
        elif isinstance(block, TextTable):
            for row in (block.header, *block.rows):
                yield from row


def _typed(content: list[Inline], room: int) -> tuple[str, int]:
    """As much as fits, and the room left. Marks are closed, so a spoiler that is cut stays one."""
    typed = ""
    for piece in content:
        if room < 0:
            break
        if isinstance(piece, str):
            typed += _escaped(piece[:room].replace("\n", " "))
            room -= len(piece)
        elif isinstance(piece, Span):
            inner, room = _typed(piece.content, room)
            if inner := inner.strip():
                typed += f"{piece.mark}{inner}{piece.mark}"
        elif isinstance(piece, Link):
            inner, room = _typed(piece.content, room)
            typed += inner
    return typed, room


def _escaped(text: str) -> str:
    return _SIGN.sub(lambda found: f"{found[1] * 2}\\{found[2]}" if found[2] else found[0], text)
