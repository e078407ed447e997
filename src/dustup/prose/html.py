"""Prose as HTML that can neither run, load from elsewhere, nor pass for a result.

Fixed-width type and rules across the page are kept for what the game itself says. Put the HTML in
an element of class `prose`, which prose.css styles.
"""

import math
from functools import lru_cache
from html import escape
from itertools import compress
from operator import add
from typing import NamedTuple

from markupsafe import Markup

from dustup.prose.blocks import parse
from dustup.prose.tree import (
    Block,
    Divider,
    FindPicture,
    Heading,
    Inline,
    Item,
    Items,
    Link,
    Paragraph,
    Picture,
    Quote,
    Span,
    TextTable,
)

SHORT = 2_000  # characters; a longer text takes too long to be drawn on the event loop
# (characters, texts): how many are kept of each length, so that long ones cannot fill the memory.
KEPT = (SHORT, 4096), (20_000, 256), (math.inf, 16)
_TAGS = {"italic": "em", "bold": "strong", "struck": "s"}
_GAP = "\0"  # around a picture's number, where its address goes. Parsed text never has it.


class _Drawn(NamedTuple):
    pieces: tuple[str, ...]  # the HTML, cut at each picture's address
    gaps: tuple[int, ...]  # for each cut, the picture's place in `names`
    names: tuple[str, ...]  # of every picture that the text asks for, shown or not


def prose(text: str, find_picture: FindPicture | None = None, under: int = 2) -> Markup:
    """`under` is the level of the page's own heading, above those of the text.

    A text is parsed once for all its readers, though each has addresses of their own for pictures.
    """
    kept = next(cache for longest, cache in _CACHES if len(text) <= longest)
    drawn = kept(text, under, frozenset())
    sources = [find_picture(name) or "" for name in drawn.names] if find_picture else []
    if not any(sources):
        return Markup(drawn.pieces[0])
    drawn = kept(text, under, frozenset(compress(drawn.names, sources)))
    addresses = (escape(sources[gap]) for gap in drawn.gaps)
    return Markup("".join(map(add, drawn.pieces, addresses)) + drawn.pieces[-1])


def _draw(text: str, under: int, shown: frozenset[str]) -> _Drawn:
    names: list[str] = []

    def gap(name: str) -> str | None:
        names.append(name)
        return f"{_GAP}{len(names) - 1}{_GAP}" if name in shown else None

    parts = _blocks(parse(text, gap), under).split(_GAP)
    return _Drawn(tuple(parts[::2]), tuple(map(int, parts[1::2])), tuple(names))


_CACHES = [(longest, lru_cache(maxsize=texts)(_draw)) for longest, texts in KEPT]


def _blocks(blocks: list[Block], under: int) -> str:
    return "\n".join([_block(block, under) for block in blocks])


def _block(block: Block, under: int) -> str:
    match block:
        case Paragraph():
            return f"<p>{_inline(block.content)}</p>"
        case Heading(level, content):
            tag = f"h{min(level + under, 6)}"
            return f'<{tag} class="level-{level}">{_inline(content)}</{tag}>'
        case Divider():
            return "<hr>"
        case Quote():
            return f"<blockquote>{_blocks(block.blocks, under)}</blockquote>"
        case Items(numbered=True):
            # The numbers are text, so that no browser counts for itself.
            items = (
                f"<li><span>{item.marker}</span> <div>{_item(item, under)}</div></li>"
                for item in block.items
            )
            return '<ol class="numbered">' + "\n".join(items) + "</ol>"
        case Items():
            items = (f"<li>{_item(item, under)}</li>" for item in block.items)
            return "<ul>" + "\n".join(items) + "</ul>"
        case TextTable():
            rows = "\n".join(_row(block, row, "td") for row in block.rows)
            return (
                '<div class="table" tabindex="0"><table>'
                f"<thead>{_row(block, block.header, 'th')}</thead>\n"
                f"<tbody>{rows}</tbody></table></div>"
            )


def _item(item: Item, under: int) -> str:
    if len(item.blocks) == 1 and isinstance(only := item.blocks[0], Paragraph):
        return _inline(only.content)
    return _blocks(item.blocks, under)


def _row(table: TextTable, row: list[list[Inline]], tag: str) -> str:
    cells = [
        f"<{tag}>{_inline(cell)}</{tag}>"
        if alignment == "start"
        else f'<{tag} class="align-{alignment}">{_inline(cell)}</{tag}>'
        for alignment, cell in zip(table.alignments, row, strict=True)
    ]
    return f"<tr>{' '.join(cells)}</tr>"


def _inline(content: list[Inline]) -> str:
    return "".join([_piece(each) for each in content])


def _piece(piece: Inline) -> str:
    if isinstance(piece, str):
        return escape(piece, quote=False).replace("\n", "<br>\n")
    match piece:
        case Span(style="spoiler"):
            # Focus reveals it, by tap or by key, so it needs no script.
            return (
                f'<span class="spoiler" tabindex="0"><span>{_inline(piece.content)}</span></span>'
            )
        case Span():
            return f"<{_TAGS[piece.style]}>{_inline(piece.content)}</{_TAGS[piece.style]}>"
        case Link(address, content):
            rel = "noopener noreferrer nofollow"
            return f'<a href="{escape(address)}" rel="{rel}">{_inline(content)}</a>'
        case Picture(source, description):
            return f'<img src="{escape(source)}" alt="{escape(description)}" loading="lazy">'
