"""Prose as HTML that can neither run, load from elsewhere, nor pass for a result.

Fixed-width type and rules across the page are kept for what the game itself says. Put the HTML in
an element of class `prose`, which prose.css styles.
"""

from functools import lru_cache
from html import escape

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
    Table,
)

MAX_CACHED = 20_000  # characters
_TAGS = {"italic": "em", "bold": "strong", "struck": "s"}


def prose(text: str, find_picture: FindPicture | None = None, under: int = 2) -> Markup:
    """`under` is the level of the page's own heading, above those of the text."""
    if len(text) <= MAX_CACHED and not (find_picture and "![" in text):
        return _cached(text, under)
    return Markup(_blocks(parse(text, find_picture), under))


@lru_cache(maxsize=1024)
def _cached(text: str, under: int) -> Markup:
    return Markup(_blocks(parse(text), under))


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
        case Table():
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


def _row(table: Table, row: list[list[Inline]], tag: str) -> str:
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
