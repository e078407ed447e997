"""Prose as HTML that can neither run, load from elsewhere, nor pass for a result.

A post has no fixed-width type or rule across the page, as the game's own words do. Put the HTML in
an element of class `prose`, which prose.css styles.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import compress
from operator import add
from typing import NamedTuple

from markupsafe import Markup

from dustup.prose.direction import has_rtl, is_rtl, runs, words_of
from dustup.prose.parsing import parse
from dustup.prose.tree import (
    Block,
    Code,
    Divider,
    FindPicture,
    Heading,
    InDocument,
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
_TAGS = {"italic": "em", "bold": "strong", "struck": "s", "code": "code"}
_DIRECTIONS = ' dir="ltr"', ' dir="rtl"'
_Rtl = bool | None  # None throughout a text that has no such script, which saves looking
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
    is_document = isinstance(find_picture, InDocument)
    drawn = kept(text, under, frozenset(), is_document)
    sources = [find_picture(name) or "" for name in drawn.names] if find_picture else []
    if not any(sources):
        return Markup(drawn.pieces[0])
    drawn = kept(text, under, frozenset(compress(drawn.names, sources)), is_document)
    addresses = (escape(sources[gap]) for gap in drawn.gaps)
    return Markup("".join(map(add, drawn.pieces, addresses)) + drawn.pieces[-1])


def card_text(text: str) -> Markup:
    """A card's text is a document that has no pictures."""
    return prose(text, InDocument(lambda name: None), 3)


def directed(text: str, *, labelled: bool = False) -> Markup:
    """Text that is not formatted, such as a title or a message, with each line in its own order.

    If it is `labelled`, as in "Ada writes: ...", the label is the game's and stays as it is.
    """
    if not has_rtl(text):
        return Markup.escape(text)
    if labelled and ": " in text:
        label, words = text.split(": ", 1)
        return Markup("{}: {}").format(label, directed(words))
    return Markup("\n").join(
        Markup('<bdi dir="{}">{}</bdi>').format("rtl" if is_rtl(line) else "ltr", line)
        for line in text.split("\n")
    )


def _draw(text: str, under: int, shown: frozenset[str], is_document: bool) -> _Drawn:
    names: list[str] = []

    def gap(name: str) -> str | None:
        names.append(name)
        return f"{_GAP}{len(names) - 1}{_GAP}" if name in shown else None

    blocks = parse(text, gap, document=is_document)
    parts = _blocks(blocks, under, False if has_rtl(text) else None).split(_GAP)
    return _Drawn(tuple(parts[::2]), tuple(map(int, parts[1::2])), tuple(names))


_CACHES = [(longest, lru_cache(maxsize=texts)(_draw)) for longest, texts in KEPT]


def _blocks(blocks: list[Block], under: int, around: _Rtl = False) -> str:
    return "\n".join([_block(block, under, around) for block in blocks])


def _direction(node: object, around: _Rtl) -> tuple[_Rtl, str]:
    """Which way it runs, and the attribute that says so if what is around it does not."""
    rtl = None if around is None else is_rtl(words_of(node), around)
    return rtl, "" if rtl == around else _DIRECTIONS[bool(rtl)]


def _block(block: Block, under: int, around: _Rtl) -> str:
    if isinstance(block, Paragraph):
        return "\n".join(
            f"<p{'' if rtl == around else _DIRECTIONS[bool(rtl)]}>{_inline(content)}</p>"
            for rtl, content in _runs(block, around)
        )
    rtl, turned = _direction(block, around)
    match block:
        case Heading(level, content):
            tag = f"h{min(level + under, 6)}"
            return f'<{tag} class="level-{level}"{turned}>{_inline(content)}</{tag}>'
        case Code():
            return f'<pre dir="ltr" tabindex="0"><code>{escape(words_of(block))}</code></pre>'
        case Divider():
            return "<hr>"
        case Quote():
            return f"<blockquote{turned}>{_blocks(block.blocks, under, rtl)}</blockquote>"
        case Items(numbered=True):
            # The numbers are text, so that no browser counts for itself.
            items = (
                f"<li><span>{item.marker}</span> <div>{_item(item, under, rtl)}</div></li>"
                for item in block.items
            )
            return f'<ol class="numbered"{turned}>' + "\n".join(items) + "</ol>"
        case Items():
            items = (f"<li>{_item(item, under, rtl)}</li>" for item in block.items)
            return f"<ul{turned}>" + "\n".join(items) + "</ul>"
        case TextTable():
            rows = "\n".join(_row(block, row, "td", rtl) for row in block.rows)
            return (
                f'<div class="table" tabindex="0"{turned}><table>'
                f"<thead>{_row(block, block.header, 'th', rtl)}</thead>\n"
                f"<tbody>{rows}</tbody></table></div>"
            )


def _runs(paragraph: Paragraph, around: _Rtl) -> Sequence[tuple[_Rtl, list[Inline]]]:
    return [(None, paragraph.content)] if around is None else runs(paragraph.content, around)


def _item(item: Item, under: int, around: _Rtl) -> str:
    match item.blocks:
        case [Paragraph() as only] if all(rtl == around for rtl, _ in _runs(only, around)):
            return _inline(only.content)
    return _blocks(item.blocks, under, around)


def _row(table: TextTable, row: list[list[Inline]], tag: str, around: _Rtl) -> str:
    cells = []
    for alignment, cell in zip(table.alignments, row, strict=True):
        aligned = "" if alignment == "start" else f' class="align-{alignment}"'
        cells.append(f"<{tag}{aligned}{_direction(cell, around)[1]}>{_inline(cell)}</{tag}>")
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
